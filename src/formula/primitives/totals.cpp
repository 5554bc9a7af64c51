// The sums of groups of neighbours. In a stream only the total of the unfinished group is kept, however long that is.
#include <algorithm>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Totals : public Composite {
public:
    Totals(int axis, int64_t length) : axis_(axis), length_(length) {}

    std::string text() const override { return fmt::format("totals of {} along {}", length_, axis_); }
    Types results(const Node& node) const override {
        const Shape& shape = node.inputs[0].shape();
        return shaped(node, with(shape, axis_, shape[axis_] == varies ? varies : shape[axis_] / length_));
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 1, axis); }
    std::vector<Spacing> spacings(const Node& node, int axis) const override {
        if (axis != axis_) return {};
        return {{node.inputs[0], axis, length_}};
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        if (!x.lengths[axis_]) return timing.pointwise();
        // A new length starts a new group.
        const std::string name = fmt::format("group of {}", length_);
        const Slide slide = timing.slide(axis_, {0, length_, length_, nullptr, 0, name});
        Value sums = sums_within(x, slide);
        if (x.lengths[axis_]->is_time()) {
            RunningTotal total(timing.memory(), "total of a " + name, sums, axis_);
            total.add_to_first(sums);
            total.keep(slide.outputs.count, less(0, slide.waiting));
            sums = total.sums();
        }
        return timing.giving(slice(sums, axis_, 0, slide.room), axis_, slide.outputs);
    }

    Value simplified(const Node& node) const override {
        return fold(frames(node.inputs[0], axis_, length_, length_), Reduction::sum, axis_ + 1);
    }

private:
    // Of this block's part of each group that it touches.
    Value sums_within(const Block& x, const Slide& slide) const {
        Graph& graph = x.value.graph();
        const auto whole = [&](const Quantity& value) { return number(graph, value, ElementType::i64); };
        const Value groups = along_axis(positions(graph, slide.room + 1), 0, 2);
        const Value starts = map({ElementType::i64, "$0 * $1 + $2"}, {groups, whole(length_), whole(slide.start)});
        const Value places =
            map({ElementType::i64, "max($0, 0L) + $1"}, {starts, positions(graph, std::min(length_, x.room(axis_)))});
        const Value inside = map({ElementType::u8, "$0 < min($1 + $2, $3)"},
                                 {places, starts, whole(length_), whole(x.present * x.count(axis_))});
        const Value terms = map({x.value.type(), "$1 ? $0 : $2"},
                                {gather(x.value, axis_, places), along_axis(inside, axis_, x.value.rank() + 1),
                                 number(graph, 0, x.value.type())});
        return fold(terms, Reduction::sum, axis_ + 1);
    }

    int axis_;
    int64_t length_;
};

}  // namespace

Value totals(Value x, int axis, int64_t length) { return make<Totals>(x.graph(), {x}, {}, axis, length); }

}  // namespace clw::graph
