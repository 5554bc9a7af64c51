// The functions that are written in C++, because they check their arguments and call a primitive. Their parameters,
// defaults and help are in library/.
#pragma once

#include "formula/language/catalogue.hpp"
#include "formula/language/operators.hpp"
#include "formula/windows.hpp"

namespace clw::formula {

void add_math_functions(Builtins& table);
void add_casts(Builtins& table);
void add_axis_functions(Builtins& table);
void add_histogram(Builtins& table);
void add_order(Builtins& table);
void add_lists(Builtins& table);
void add_images(Builtins& table);
void add_generators(Builtins& table);
void add_shape_functions(Builtins& table);
void add_reductions(Builtins& table);
void add_transforms(Builtins& table);
void add_signal_functions(Builtins& table);
void add_filtering(Builtins& table);
void add_filter_design(Builtins& table);
void add_matrices(Builtins& table);
void add_library_tools(Builtins& table);

inline Builtins all_builtins() {
    Builtins table;
    for (const auto add_area :
         {add_math_functions, add_casts, add_axis_functions, add_histogram, add_order, add_lists, add_images,
          add_generators, add_shape_functions, add_reductions, add_transforms, add_signal_functions, add_filtering,
          add_filter_design, add_matrices, add_library_tools}) {
        add_area(table);
    }
    return table;
}

// With its prefix, a function has SciPy's default axis.
inline bool has_prefix(const Builder& b) { return b.graph.origin()->function.find('.') != std::string::npos; }
// A window or a scale, by its code or by its name, bare or in quotes.
int32_t code_of(Builder& builder, const Term& name, const NamedCodes& codes, const std::string& what);
Window window_of(Builder& builder, const Term& name, const Term& parameter);
// SciPy's name or ours, alone or in a tuple with its parameter.
Window design_window(Builder& builder, const Term& term);
// The element type that a `dtype` argument names, if any.
std::optional<ElementType> dtype_of(const Term& dtype);
// Converted to that type, unless it is None.
Term with_dtype(Builder& builder, const Term& x, const Term& dtype);
// One of the words, in quotes.
std::string word_of(const Term& term, std::string_view name, const std::vector<std::string>& words);

}  // namespace clw::formula
