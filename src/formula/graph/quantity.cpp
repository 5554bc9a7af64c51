#include "formula/graph/quantity.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace clw::graph {

Quantity given(Graph& graph, const std::string& name, Number now) {
    Calculation leaf;
    leaf.kind = Calculation::Kind::given;
    leaf.text = name;
    leaf.value = now;
    return graph.add(std::move(leaf));
}

Quantity reading(Graph& graph, int index, int64_t now) {
    Calculation leaf;
    leaf.kind = Calculation::Kind::reading;
    leaf.text = std::to_string(index);
    leaf.value = static_cast<double>(now);
    leaf.pauses = index + 1;
    return graph.add(std::move(leaf));
}

Quantity length_of(Value x, int axis) {
    if (x.shape()[axis] != varies) return x.shape()[axis];
    Calculation length;
    length.kind = Calculation::Kind::length;
    length.array = x;
    length.axis = axis;
    length.value = NAN;
    length.per_block = true;
    return x.graph().add(std::move(length));
}

Quantity size_of(Value x) {
    Quantity size = 1;
    for (int axis = 0; axis < x.rank(); ++axis) size = size * length_of(x, axis);
    return size;
}

Quantity calculate(Arithmetic arithmetic, const Quantities& operands) {
    Calculation step;
    std::array<Number, most_operands> values{};
    for (size_t i = 0; i < operands.size(); ++i) {
        values.at(i) = operands[i].value;
        step.per_block = step.per_block || operands[i].is_per_block();
        step.pauses = std::max(step.pauses, operands[i].pauses());
        if (operands[i].node) step.graph = operands[i].node->graph;
    }
    step.value = step.per_block ? Number(NAN) : arithmetic(values.data());
    if (!step.graph) return Quantity(step.value);
    step.arithmetic = arithmetic;
    step.operands = operands;
    return step.graph->add(step);
}

Quantity checked(const Quantity& condition, const std::string& message) {
    if (condition.value == 0.0) throw Error(CLW_ERROR_FORMULA, message);
    if (condition.is_constant()) return condition;
    Calculation check;
    check.kind = Calculation::Kind::check;
    check.operands = {condition};
    check.text = message;
    check.value = condition.value;
    check.per_block = condition.is_per_block();
    check.pauses = condition.pauses();
    return condition.node->graph->add(std::move(check));
}

bool same(const Quantity& a, const Quantity& b) { return a.node == b.node && (a.node || a.value == b.value); }

Quantity operator+(const Quantity& a, const Quantity& b) {
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    return calculate([](const Number* x) { return x[0] + x[1]; }, {a, b});
}

Quantity operator-(const Quantity& a, const Quantity& b) {
    if (b.is(0)) return a;
    return same(a, b) ? 0 : calculate([](const Number* x) { return x[0] - x[1]; }, {a, b});
}

Quantity operator*(const Quantity& a, const Quantity& b) {
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    return calculate([](const Number* x) -> Number { return x[0].real() * x[1].real(); }, {a, b});
}

Quantity operator/(const Quantity& a, const Quantity& b) {
    if (b.is(1)) return a;
    return calculate([](const Number* x) -> Number { return std::floor(x[0].real() / x[1].real()); }, {a, b});
}

Quantity smaller(const Quantity& a, const Quantity& b) {
    return same(a, b) ? a : calculate([](const Number* x) { return x[x[1].real() < x[0].real() ? 1 : 0]; }, {a, b});
}

Quantity larger(const Quantity& a, const Quantity& b) {
    return same(a, b) ? a : calculate([](const Number* x) { return x[x[1].real() > x[0].real() ? 1 : 0]; }, {a, b});
}

Quantity less(const Quantity& a, const Quantity& b) {
    return same(a, b) ? 0 : calculate([](const Number* x) -> Number { return x[0].real() < x[1].real(); }, {a, b});
}

Quantity equal(const Quantity& a, const Quantity& b) {
    return same(a, b) ? 1 : calculate([](const Number* x) -> Number { return x[0] == x[1]; }, {a, b});
}

Quantity both(const Quantity& a, const Quantity& b) { return same(a, b) ? a : a * b; }

Quantity either(const Quantity& a, const Quantity& b) {
    if (a.is(1) || b.is(0)) return a;
    return b.is(1) || a.is(0) ? b : larger(a, b);
}

Quantity choose(const Quantity& condition, const Quantity& a, const Quantity& b) {
    if (condition.is_constant() || same(a, b)) return condition.is(0) ? b : a;
    return calculate([](const Number* x) { return x[0] != 0.0 ? x[1] : x[2]; }, {condition, a, b});
}

}  // namespace clw::graph
