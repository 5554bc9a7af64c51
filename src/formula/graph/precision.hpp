// Where values that keep the accuracy of double meet work in single. Many cards run double at 1/64 of their speed.
#pragma once

#include "formula/graph/operations.hpp"

namespace clw::graph {

// Doubles as singles of this type, with as little as possible computed in double.
Value narrowed(Value x, ElementType type);

// The median of three elements of x, of those from `from` to `to` along the axis, which is left with length 1.
Value typical(Value x, int axis, const Quantity& from, const Quantity& to);
// x - offset, with no rounding but that to `precision`.
Value less_offset(Value x, Value offset, ElementType precision);

// A transform along one axis, and its length.
struct Transformation {
    FftKind kind;
    int axis;
    Quantity length;
};
// Transforms x in `precision`, one axis after the other. The offset of integers and of more precise values is taken out
// first, also from under a window, and so costs the other bins nothing.
Value transformed(Value x, const std::vector<Transformation>& steps, ElementType precision, bool minds_offset);

}  // namespace clw::graph
