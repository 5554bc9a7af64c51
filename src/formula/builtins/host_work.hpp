// What the functions that design and apply filters share.
#pragma once

#include "filters/sections.hpp"
#include "formula/builtins/builtins.hpp"

namespace clw::formula {

using Reals = std::vector<filters::Real>;

// Real, of a length that does not vary, and at least of rank 1.
Value coefficients_of(Builder& builder, const Term& term, std::string_view name);
// The same of one number.
Value setting_of(Builder& builder, const Term& term, std::string_view name);

// Work on the host for each filter of a bank, whose axes are the inputs' but for their last, and broadcast. It gets
// that last axis of each input, or its one value, and gives the values of one filter, which have this type. A complex
// one is two reals.
using FilterWork = std::function<Reals(const std::vector<Reals>&)>;
Value for_each_filter(const std::string& name, const Values& inputs, const graph::Type& each, const FilterWork& work);
Reals flattened(const filters::Sections& sections);

// As firwin.
struct WindowedFilter {
    int64_t taps;
    Term cutoff, rate, window;
    bool passes_zero = true, is_scaled = true;
};
Term windowed_filter(Builder& builder, const WindowedFilter& filter);

}  // namespace clw::formula
