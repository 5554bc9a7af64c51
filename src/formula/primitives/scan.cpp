// Running sums along one axis. Along time, each block starts from the total of those before it.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class RunningSum : public Scanning {
public:
    explicit RunningSum(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("running sum along {}", axis_); }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override {
        return axis == axis_ ? Path::mixed(axis) : Path::pointwise(axis);
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        timing.result.lengths[axis_] = x.lengths[axis_];
        if (!x.lengths[axis_] || !x.lengths[axis_]->is_time()) return timing.pointwise();
        RunningTotal total(timing.memory(), "total", x.value, axis_);
        total.add_to_all(running_sum(masked(x, 0), axis_));
        total.keep(x.room(axis_) - 1, 1);
        return timing.giving(total.sums());
    }

    int scanned_axis(const Node& /*node*/) const override { return axis_; }
    Scan scan_of(Lowering& lowering, const Node& /*node*/, const Loads& inputs, const Stores& stores) const override {
        return {summation(lowering.recipe.limits(), inputs[0].type), axis_, inputs[0], stores[0]};
    }

private:
    int axis_;
};

}  // namespace

Value running_sum(Value x, int axis) { return make<RunningSum>(x.graph(), {x}, {}, axis); }

}  // namespace clw::graph
