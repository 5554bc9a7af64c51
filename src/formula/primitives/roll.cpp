// numpy.roll along one axis. It brings the end to the start, so it cannot run in time.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Roll : public View {
public:
    explicit Roll(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("roll of axis {}", axis_); }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override {
        return axis == axis_ ? Path::mixed(axis) : Path::pointwise(axis);
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        const Quantity count = x.count(axis_);
        if (x.lengths[axis_]) {
            timing.result.lengths[axis_] = x.lengths[axis_]->alone(count);
            timing.depends_on_cuts();
        }
        if (count.is(x.room(axis_)) && timing.numbers[0].is_constant()) return timing.pointwise();
        const Quantity ahead = timing.numbers[0] % larger(count, 1);
        const Quantity split = count - ahead;
        return timing.giving(
            splice({{x.value, 0, split, ahead}, {x.value, split, count, -split}}, axis_, x.room(axis_)));
    }

    LoadHook load(Lowering& /*lowering*/, const Node& node, const Loads& inputs) const override {
        return remap(inputs[0], rotation(inputs[0], axis_, inputs[0].shape[axis_] - ahead(node)));
    }
    bool is_invertible() const override { return true; }
    StoreHook store(Lowering& /*lowering*/, const Node& node, const StoreHook& result) const override {
        return remap(result, rotation(result, axis_, ahead(node)));
    }

private:
    int64_t ahead(const Node& node) const {
        const int64_t length = node.inputs[0].shape()[axis_];
        return (node.numbers[0].whole() % length + length) % length;
    }

    int axis_;
};

}  // namespace

Value roll(Value x, int axis, const Quantity& shift) {
    return shift.is(0) ? x : make<Roll>(x.graph(), {x}, {shift}, axis);
}

}  // namespace clw::graph
