// x[position] along one axis. Along time it is a position within each block.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Pick : public Composite {
public:
    explicit Pick(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("pick from axis {}", axis_); }
    Types results(const Node& node) const override { return shaped(node, without(node.inputs[0].shape(), axis_)); }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 0, axis); }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        const Quantity& position = timing.numbers[0];
        if (!x.lengths[axis_] && timing.node.numbers[0].is_constant()) return timing.pointwise();
        const Cuts& cuts = timing.timeline.cuts;
        const bool is_list = cuts.is_whole || (x.lengths[axis_] && x.lengths[axis_]->list);
        // The room of a list says nothing of other runs.
        if (position.is_constant() && !is_list && cuts.longest == cuts.full &&
            !is_inside(position, x.room(axis_)).is(1)) {
            fail(CLW_ERROR_FORMULA, "index {} is outside a length of {}, the most that a block has", position.whole(),
                 x.room(axis_));
        }
        timing.needs(is_inside(position, x.count(axis_)),
                     "the list is too short for this index; check its len() with `if`");
        timing.depends_on_cuts();
        return timing.giving(element(x.value, position, x.count(axis_)));
    }

    bool only_moves(size_t /*input*/) const override { return true; }
    Value simplified(const Node& node) const override {
        return element(node.inputs[0], node.numbers[0], node.inputs[0].shape()[axis_]);
    }

private:
    static Quantity is_inside(const Quantity& position, const Quantity& length) {
        return both(less(position, length), at_most(-length, position));
    }

    Value element(Value x, const Quantity& position, const Quantity& length) const {
        return without_unit_axis(shifted(x, axis_, position + less(position, 0) * length, 1), axis_);
    }

    int axis_;
};

}  // namespace

Value pick(Value x, int axis, const Quantity& position) { return make<Pick>(x.graph(), {x}, {position}, axis); }

}  // namespace clw::graph
