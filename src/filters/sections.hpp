// Cascades of second-order sections, and the form in which kernels run them.
#pragma once

#include <array>

#include "filters/iir_design.hpp"

namespace clw::filters {

// b0, b1, b2, a0, a1, a2
using Section = std::array<Real, 6>;
using Sections = std::vector<Section>;

// As SciPy pairs them: the poles nearest the unit circle come last, each with its nearest zeros, and the gain is in the
// first. An infinite zero is a delay.
Sections paired(Factored filter);
// Of a ratio of polynomials in 1 / z. a0 is not 0.
Sections sections_of(Polynomial b, Polynomial a);
// The same filter, in an order that keeps rounding errors small, as in a comb, whose neighbouring poles would add up.
Sections balanced(Sections sections);

// The coefficients of `count` sections from `first` on, as formula/primitives/cascade.cpp takes them: those of each
// section, and then a matrix for each power of two of samples.
constexpr int coefficients_of_a_section = 10;
constexpr int powers_of_two = 40;
constexpr int size_of_matrix(int sections) { return 2 * sections * (sections + 1); }
constexpr int size_of_realisation(int sections) {
    return sections * coefficients_of_a_section + powers_of_two * size_of_matrix(sections);
}
std::vector<Real> realisation(const Sections& cascade, int first, int count);

}  // namespace clw::filters
