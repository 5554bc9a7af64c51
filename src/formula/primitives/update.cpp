// An assignment to a state, which a block that lacks the new value skips.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Update : public Composite {
public:
    std::string text() const override { return "update"; }
    Types results(const Node& node) const override { return {{node.inputs[1].type(), node.inputs[1].shape()}}; }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }
    std::vector<Spacing> spacings(const Node& node, int axis) const override { return {{node.inputs[1], axis}}; }

    Block in_block(Timing& timing) const override {
        const Block before = timing.timeline.block_of(timing.node.inputs[0]);
        const Block after = timing.timeline.block_of(timing.node.inputs[1]);
        timing.result.per_block_origin = nullptr;
        timing.result.present = either(before.present, after.present);
        if (after.present.is(1)) return timing.giving(after.value);
        timing.result.updated = either(timing.result.updated, after.present);
        const Value old_value = broadcast(convert(before.value, after.value.type()), after.value.shape());
        const Value chosen = splice({{with_unit_axis(after.value, 0), 0, after.present, 0},
                                     {with_unit_axis(old_value, 0), 0, 1 - after.present, 0}},
                                    0, 1);
        return timing.giving(without_unit_axis(chosen, 0));
    }

    Value simplified(const Node& node) const override { return node.inputs[1]; }
};

}  // namespace

Value update(Value old_value, Value new_value) { return make<Update>(new_value.graph(), {old_value, new_value}, {}); }

}  // namespace clw::graph
