// Arithmetic on the host. What depends on constants alone is a constant.
#pragma once

#include "formula/graph/graph.hpp"

namespace clw::graph {

// A number that each run gives under this name.
Quantity given(Graph& graph, const std::string& name, Number now);
// One that each run reads from the device, after `index` others.
Quantity reading(Graph& graph, int index, int64_t now);
Quantity length_of(Value x, int axis);
// The product of the lengths.
Quantity size_of(Value x);
// The function may refuse its operands, while planning or at a later run.
Quantity calculate(Arithmetic arithmetic, const Quantities& operands);
// The condition, or the error `message` where it is 0.
Quantity checked(const Quantity& condition, const std::string& message);

// Whether the two are one and the same, in every run.
bool same(const Quantity& a, const Quantity& b);
// For a shape rule.
inline int64_t known_length(const Quantity& length) { return length.is_constant() ? length.whole() : varies; }

// Of whole numbers. Division rounds down.
Quantity operator+(const Quantity& a, const Quantity& b);
Quantity operator-(const Quantity& a, const Quantity& b);
Quantity operator*(const Quantity& a, const Quantity& b);
Quantity operator/(const Quantity& a, const Quantity& b);
inline Quantity operator-(const Quantity& a) { return 0 - a; }
inline Quantity operator%(const Quantity& a, const Quantity& b) { return b.is(1) ? 0 : a - a / b * b; }
Quantity smaller(const Quantity& a, const Quantity& b);
Quantity larger(const Quantity& a, const Quantity& b);

// Truths are 1 and 0.
Quantity less(const Quantity& a, const Quantity& b);
Quantity equal(const Quantity& a, const Quantity& b);
inline Quantity at_most(const Quantity& a, const Quantity& b) { return 1 - less(b, a); }
Quantity both(const Quantity& a, const Quantity& b);
Quantity either(const Quantity& a, const Quantity& b);
Quantity choose(const Quantity& condition, const Quantity& a, const Quantity& b);

}  // namespace clw::graph
