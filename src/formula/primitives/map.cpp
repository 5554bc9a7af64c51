// An expression of OpenCL C, element by element.
#include <algorithm>

#include "formula/graph/precision.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Map : public ElementWise {
public:
    explicit Map(Operation operation) : operation_(std::move(operation)) {}

    std::string text() const override {
        return fmt::format("{} {}", info(operation_.type).name, operation_.expression);
    }
    Types results(const Node& node) const override { return {{operation_.type, common_shape(node)}}; }
    Block in_block(Timing& timing) const override { return timing.pointwise(); }
    const Operation& operation() const { return operation_; }
    HostWork on_host(const Node& node) const override {
        return unconverted({&node}) != Value{&node} ? same_values : HostWork();
    }
    bool is_costly() const override { return operation_.costly; }

    LoadHook load(Lowering& /*lowering*/, const Node& /*node*/, const Loads& inputs) const override {
        LoadHook hook = clw::apply(operation_, inputs);
        const auto idle_axes = [](const Space& space) { return std::count(space.steps.begin(), space.steps.end(), 0); };
        for (const LoadHook& input : inputs) {
            if (idle_axes(input) < idle_axes(hook)) hook.steps = input.steps;
        }
        return hook;
    }

private:
    Operation operation_;
};

}  // namespace

Value map(const Operation& operation, const Values& inputs) {
    return make<Map>(inputs[0].graph(), inputs, {}, operation);
}

Operation elementary(std::string_view name, ElementType type, int count, ElementType result) {
    std::string arguments = "$0";
    for (int i = 1; i < count; ++i) arguments += fmt::format(", ${}", i);
    const ElementType precision = info(type).part;
    return {result, fmt::format("{}_{}({})", name, info(precision).cl_name, arguments), precision, true};
}

Operation division(ElementType type) {
    if (is_double(type)) return {type, "$0 / $1", {}, true};
    return {type, is_complex(type) ? "(float2)(quotient($0.x, $1), quotient($0.y, $1))" : "quotient($0, $1)",
            ElementType::f32, true};
}

Operation square_root(ElementType type) {
    return is_double(type) ? Operation{type, "sqrt($0)", {}, true}
                           : Operation{type, "root($0)", ElementType::f32, true};
}

Value convert(Value x, ElementType type) {
    if (x.type() == type) return x;
    if (is_whole(x.type()) && is_whole(type)) return map({type, fmt::format("({})$0", info(type).cl_name)}, {x});
    if (const Value floating = is_floating(type) ? floating_form(x) : Value()) return convert(floating, type);
    if (is_double(x.type()) && info(type).part == ElementType::f32) return narrowed(x, type);
    return map(conversion(x.type(), type), {x});
}

const Operation* operation_of(Value x) { return x.node->as<Map>() ? &x.node->as<Map>()->operation() : nullptr; }

Value unconverted(Value x) {
    const Operation* operation = operation_of(x);
    if (!operation || !is_double(x.type())) return x;
    const Value from = x.node->inputs[0];
    const bool converts =
        !is_double(from.type()) && operation->expression == conversion(from.type(), x.type()).expression;
    return converts && is_complex(from.type()) == is_complex(x.type()) ? from : x;
}

bool is_product(Value x) {
    const Values& inputs = x.node->inputs;
    return operation_of(x) && inputs.size() == 2 && is_floating(x.type()) &&
           operation_of(x)->expression == product(inputs[0].type(), inputs[1].type()).expression;
}

Value multiply(Value x, Value y) {
    if (is_complex(y.type()) && !is_complex(x.type())) return multiply(y, x);
    return map(product(x.type(), y.type()), {x, y});
}

Value abs2(Value x) {
    return map({info(x.type()).part, is_complex(x.type()) ? "$0.x * $0.x + $0.y * $0.y" : "$0 * $0"}, {x});
}

}  // namespace clw::graph
