// Tells the stream pass something about a value, and leaves that as it is.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

enum class Meaning { per_block, cut_dependent, within_block, unless_empty };

class Mark : public Composite {
public:
    explicit Mark(Meaning meaning) : meaning_(meaning) {}

    std::string text() const override { return fmt::format("mark {}", static_cast<int>(meaning_)); }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::pointwise(axis); }

    Block in_block(Timing& timing) const override {
        if (meaning_ == Meaning::unless_empty) {
            timing.needs(less(0, timing.numbers[0]), "");
            return timing.giving(timing.value());
        }
        Timeline& timeline = timing.timeline;
        Value x = timing.node.inputs[0];
        for (int axis = 0; axis < x.rank() && meaning_ == Meaning::within_block; ++axis) {
            const Block block = timeline.block_of(x);
            if (!block.depends_on_signal && block.lengths[axis] && block.lengths[axis]->is_time())
                x = timeline.retimed(x, axis, std::nullopt, false);
        }
        Block block = timeline.block_of(x);
        if (meaning_ != Meaning::within_block)
            block.per_block_origin = meaning_ == Meaning::per_block ? nullptr : timing.node.origin;
        return block;
    }

    bool only_moves(size_t /*input*/) const override { return true; }
    Value simplified(const Node& node) const override { return node.inputs[0]; }

private:
    Meaning meaning_;
};

}  // namespace

Value per_block(Value x) { return make<Mark>(x.graph(), {x}, {}, Meaning::per_block); }
Value cut_dependent(Value x) { return make<Mark>(x.graph(), {x}, {}, Meaning::cut_dependent); }
Value unless_empty(Value x, const Quantity& count) {
    return make<Mark>(x.graph(), {x}, {count}, Meaning::unless_empty);
}
Value within_block(Value x) { return make<Mark>(x.graph(), {x}, {}, Meaning::within_block); }

}  // namespace clw::graph
