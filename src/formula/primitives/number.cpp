// A number of the host as an array of rank 0. It is a kernel's argument, so a new value compiles nothing.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class NumberArgument : public Source {
public:
    explicit NumberArgument(ElementType type) : type_(type) {}

    std::string text() const override { return fmt::format("number {}", info(type_).name); }
    Types results(const Node& /*node*/) const override { return {{type_, {}}}; }
    Block in_block(Timing& timing) const override { return timing.pointwise(); }
    Value retyped(const Node& node, ElementType type) const override {
        return number(*node.graph, node.numbers[0], type);
    }
    HostWork on_host(const Node& /*node*/) const override {
        return [](const std::vector<HostValues>&, const HostValues& numbers) { return numbers; };
    }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& /*inputs*/) const override {
        const Quantity& value = node.numbers[0];
        return value.is_constant() ? constant(type_, value.value) : number_from(lowering.number(value, type_));
    }

private:
    ElementType type_;
};

}  // namespace

Value number(Graph& graph, const Quantity& value, ElementType type) {
    const auto in_single = [](const Number* x) { return overflowed(ElementType::f32, x[0]); };
    return make<NumberArgument>(graph, {},
                                {info(type).part == ElementType::f32 ? calculate(in_single, {value}) : value}, type);
}

}  // namespace clw::graph
