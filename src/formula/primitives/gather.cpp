// The elements at integer positions along one axis.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Gather : public View {
public:
    explicit Gather(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("gather along {}", axis_); }
    // Samples of a signal are a signal, however many they are.
    Types results(const Node& node) const override {
        Shape shape = without(node.inputs[0].shape(), axis_), taken = node.inputs[1].shape();
        if (node.inputs[0].shape()[axis_] == varies && !taken.empty()) taken.front() = varies;
        shape.insert(shape.begin() + axis_, taken.begin(), taken.end());
        return shaped(node, shape);
    }
    Path path(const Node& node, size_t input, int axis) const override {
        return input == 0 ? Path::beside(axis_, node.inputs[1].rank(), axis) : Path::pointwise(axis_ + axis);
    }

    Block in_block(Timing& timing) const override {
        const std::optional<Length> from = timing.length(axis_);
        if (!from) return timing.pointwise();
        timing.uses_up(*from);
        const Block& places = timing.inputs[1];
        if (from->list || timing.timeline.cuts.is_whole)
            timing.needs(either(less(0, from->count), 1 - places.is_filled()),
                         "the list is empty, and so has no index");
        for (int axis = 0; axis < places.value.rank(); ++axis) {
            if (axis > 0 && !places.lengths[axis]) continue;
            Length& length = timing.result.lengths[axis_ + axis].emplace(from->alone(places.count(axis)));
            length.list = places.lengths[axis] ? places.lengths[axis]->list : std::nullopt;
        }
        return timing.pointwise();
    }

    bool only_moves(size_t input) const override { return input == 0; }
    bool repeats(const Node& node, size_t input) const override { return input == 0 || node.inputs[0].rank() > 1; }
    LoadHook load(Lowering& /*lowering*/, const Node& /*node*/, const Loads& inputs) const override {
        return gathered(inputs[0], axis_, inputs[1]);
    }

private:
    int axis_;
};

}  // namespace

Value gather(Value x, int axis, Value positions) {
    return make<Gather>(x.graph(), {x, x.shape()[axis] == varies ? within_block(positions) : positions}, {}, axis);
}

}  // namespace clw::graph
