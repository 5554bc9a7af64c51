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
    LoadHook load(Lowering& lowering, const Node& node, const Loads& /*inputs*/) const override {
        const Quantity& value = node.numbers[0];
        return value.is_constant() ? constant(type_, value.value) : number_from(lowering.number(value, type_));
    }

private:
    ElementType type_;
};

}  // namespace

Value number(Graph& graph, const Quantity& value, ElementType type) {
    return make<NumberArgument>(graph, {}, {value}, type);
}

}  // namespace clw::graph
