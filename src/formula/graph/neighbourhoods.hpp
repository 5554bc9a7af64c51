// The primitives of image filters and running medians.
#pragma once

#include "formula/graph/operations.hpp"

namespace clw::graph {

// What lies beyond the ends of a b c d, by SciPy's names.
enum class Border {
    reflect,  // b a | a b c d | d c
    mirror,   // c b | a b c d | c b
    nearest,  // a a | a b c d | d d
    wrap,     // c d | a b c d | a b
};
// With so many more elements at the ends of an axis that is not empty.
Value bordered(Value x, int axis, int64_t before, int64_t after, Border border);
// For time rules: `length` elements, from number `shift` of the `known` ones on.
Value within_border(Value x, int axis, const Range& known, const Quantity& shift, int64_t length, Border border);

// These take every window that lies wholly within the last two axes.

constexpr int64_t longest_window_side = 65, most_ranked_in_window = 81;
// The key of that rank.
Value ranked_in_windows(Value keys, int64_t height, int64_t width, int64_t rank);
// The sum with the weights [height, width], and then with the weights `across` along the last axis, if there are any.
// All have one real floating type.
Value weighted_windows(Value x, Value weights, Value across = {});

}  // namespace clw::graph
