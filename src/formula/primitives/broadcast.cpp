// Repeats a value, by NumPy's rule, to a shape in which no length varies.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Broadcast : public View {
public:
    explicit Broadcast(Shape shape) : shape_(std::move(shape)) {}

    std::string text() const override { return "broadcast " + spelled(shape_); }
    Types results(const Node& node) const override { return shaped(node, shape_); }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }
    std::vector<Spacing> spacings(const Node& node, int axis) const override {
        const int own = axis + node.inputs[0].rank() - rank_of(shape_);
        if (own < 0 || node.inputs[0].shape()[own] != shape_[axis]) return {};
        return {{node.inputs[0], own}};
    }
    Block in_block(Timing& timing) const override { return timing.pointwise(); }

    bool repeats(const Node& /*node*/, size_t /*input*/) const override { return true; }
    LoadHook load(Lowering& /*lowering*/, const Node& /*node*/, const Loads& inputs) const override {
        return clw::broadcast(inputs[0], shape_);
    }

private:
    Shape shape_;
};

}  // namespace

Value broadcast(Value x, const Shape& shape) {
    return shape == x.shape() ? x : make<Broadcast>(x.graph(), {x}, {}, shape);
}

Value zeros(Graph& graph, const Type& type) { return broadcast(number(graph, 0, type.element), type.shape); }

}  // namespace clw::graph
