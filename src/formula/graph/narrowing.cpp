#include "fft/host_math.hpp"
#include "formula/graph/precision.hpp"
#include "formula/graph/primitive.hpp"

namespace clw::graph {
namespace {

constexpr int most_narrowed_steps = 6;
constexpr ElementType f32 = ElementType::f32, f64 = ElementType::f64;

ElementType single_of(ElementType type) { return is_complex(type) ? ElementType::c64 : f32; }
Value plainly_narrowed(Value x) { return map(conversion(x.type(), single_of(x.type())), {x}); }

// Whole turns leave a phase in double, and single takes the sine of what is left.
Value half_turns_of(Value radians) {
    const Value turns = multiply(radians, number(radians.graph(), Quantity(Number(0.5 / pi)), f64));
    return map({f32, "2 * (float)($0 - rint($0))"}, {turns});
}

// exp(a + b) is exp(a) (1 + b), where b is what single drops of the argument.
Value exponential_of(Value x) {
    const Value rough = plainly_narrowed(x);
    const Value dropped = map({f32, "(float)($0 - (double)$1)"}, {x, rough});
    return map({f32, "fabs($0) < 200 ? exp($0) * (1 + $1) : exp($0)", {}, true}, {rough, dropped});
}

// A function whose result needs only single, though its argument needs double. Null for any other.
Value narrowed_function(Value x, int steps) {
    const Operation* operation = operation_of(x);
    if (!operation || steps == 0) return {};
    const std::string& expression = operation->expression;
    const Values& inputs = x.node->inputs;
    const ElementType type = single_of(x.type());
    if (expression == "sin($0)" || expression == "cos($0)")
        return map({f32, expression.substr(0, 3) + "pi($0)", {}, true}, {half_turns_of(inputs[0])});
    if (expression == "exp($0)") return exponential_of(inputs[0]);
    if (expression == elementary("phasor", f64, 1, x.type()).expression)
        return map(elementary("phasor", f32, 1, type), inputs);
    if (expression == elementary("exp", f64, 1, x.type()).expression) {
        return map({type, "(float2)($0 * cospi($1), $1 == 0 ? 0 : $0 * sinpi($1))", {}, true},
                   {exponential_of(map({f64, "$0.x"}, inputs)), half_turns_of(map({f64, "$0.y"}, inputs))});
    }
    if (expression == conjugate(x.type()).expression || expression == "$0.x" || expression == "$0.y" ||
        expression == "-$0") {
        const Value inner = narrowed_function(inputs[0], steps - 1);
        if (inner) return map(expression[0] == '(' ? conjugate(type) : Operation{type, expression}, {inner});
    }
    return {};
}

// A sine is at most 1, so its factor can be narrowed alone too.
Value narrowed_within(Value x, int steps) {
    const Node& node = *x.node;
    const ElementType type = single_of(x.type());
    if (const Value source = node.primitive->retyped(node, type)) return labelled_as(node, source);
    if (const Value function = narrowed_function(x, steps)) return labelled_as(node, function);
    if (const Value exact = unconverted(x); exact != x) return convert(exact, type);
    if (steps == 0) return {};
    if (node.inputs.size() == 1 && node.primitive->only_moves(0)) {
        if (const Value inner = narrowed_within(node.inputs[0], steps - 1)) return rebuilt(node, {inner}, node.numbers);
    }
    for (size_t i = 0; i < node.inputs.size() && is_product(x); ++i) {
        const Value other = node.inputs[1 - i];
        const Operation* operation = operation_of(node.inputs[i]);
        const bool is_bounded = operation && operation->expression != "exp($0)";
        if (const Value factor = is_bounded ? narrowed_function(node.inputs[i], steps - 1) : Value()) {
            const Value narrow = narrowed_within(other, steps - 1);
            return labelled_as(node, multiply(factor, narrow ? narrow : plainly_narrowed(other)));
        }
    }
    return {};
}

}  // namespace

// Work that stays in double is costly, and so is done once where it would be repeated.
Value narrowed(Value x, ElementType type) {
    if (const Value cheap = narrowed_within(x, most_narrowed_steps)) return convert(cheap, type);
    Operation operation = conversion(x.type(), type);
    operation.costly = operation_of(x) != nullptr;
    return map(operation, {x});
}

}  // namespace clw::graph
