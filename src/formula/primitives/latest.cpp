// The latest value that is not 0, along the last axis. Along time, a block starts from that of those before it.
#include "formula/graph/events.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class LatestNonzero : public Scanning {
public:
    std::string text() const override { return "latest nonzero"; }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }
    Path path(const Node& node, size_t /*input*/, int axis) const override {
        return axis == scanned_axis(node) ? Path::mixed(axis) : Path::pointwise(axis);
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        const int axis = x.value.last_axis();
        timing.result.lengths[axis] = x.lengths[axis];
        if (!x.lengths[axis] || !x.lengths[axis]->is_time()) return timing.pointwise();
        Carry& carry = *timing.memory().new_carry("latest", {x.value.type(), with(x.value.shape(), axis, 1)}, axis);
        const Value all = map({x.value.type(), "$0 != 0 ? $0 : $1"},
                              {latest_nonzero(masked(x, 0)), splice({{carry.kept, 0, carry.fill->now, 0}}, axis, 1)});
        carry.next = slice(all, axis, -1, beyond);
        carry.fill->next = 1;
        return timing.giving(all);
    }

    int scanned_axis(const Node& node) const override { return node.inputs[0].last_axis(); }
    Scan scan_of(Lowering& /*lowering*/, const Node& node, const Loads& inputs, const Stores& stores) const override {
        const auto advance = [](KernelWriter& w) {
            w.line("values[0] = state[0] = values[0] != 0 ? values[0] : state[0];");
        };
        const auto join = [](KernelWriter& w, const Index&) { w.line("own[0] = own[0] != 0 ? own[0] : before[0];"); };
        return {{"hysteresis", 1, 0, advance, join}, scanned_axis(node), inputs[0], stores[0]};
    }
};

}  // namespace

Value latest_nonzero(Value x) { return make<LatestNonzero>(x.graph(), {x}, {}); }

}  // namespace clw::graph
