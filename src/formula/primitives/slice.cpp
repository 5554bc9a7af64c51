// x[start:stop:step] along one axis.
#include <algorithm>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Slice : public View {
public:
    Slice(int axis, int64_t step) : axis_(axis), step_(step) {}

    std::string text() const override { return fmt::format("slice of axis {} by {}", axis_, step_); }
    Types results(const Node& node) const override {
        const Shape& shape = node.inputs[0].shape();
        const bool is_known = shape[axis_] != varies && node.numbers[0].is_constant() && node.numbers[1].is_constant();
        return shaped(node, with(shape, axis_, is_known ? range(node, shape[axis_]).count.whole() : varies));
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 1, axis); }
    std::vector<Spacing> spacings(const Node& node, int axis) const override {
        if (axis != axis_) return {};
        return {{node.inputs[0], axis, std::abs(step_)}};
    }

    Block in_block(Timing& timing) const override {
        if (timing.node.results[0].shape[axis_] != varies) return timing.pointwise();
        const Quantity &start = timing.numbers[0], &stop = timing.numbers[1];
        const bool goes_forward = step_ > 0 && start.is_constant() && stop.is_constant() && start.whole() >= 0;
        const bool has_end = stop.whole() >= 0 && stop.whole() < beyond;
        const bool in_time = timing.length(axis_) && timing.length(axis_)->is_time();
        return in_time && goes_forward && (!has_end || timing.is_asked_to_run()) ? running(timing, has_end)
                                                                                 : alone(timing);
    }

    LoadHook load(Lowering& /*lowering*/, const Node& node, const Loads& inputs) const override {
        return sliced(inputs[0], axis_, first(node), node.results[0].shape[axis_], step_);
    }
    bool is_invertible() const override { return true; }
    StoreHook store(Lowering& /*lowering*/, const Node& node, const StoreHook& result) const override {
        return unsliced(result, axis_, first(node), step_, node.inputs[0].shape()[axis_]);
    }

private:
    Range range(const Node& node, int64_t length) const {
        return range_of(length, node.numbers[0], node.numbers[1], step_);
    }
    int64_t first(const Node& node) const { return range(node, node.inputs[0].shape()[axis_]).start.whole(); }

    // A sample is given once those that a negative stop leaves out have come after it.
    Block running(Timing& timing, bool has_end) const {
        const int64_t start = timing.numbers[0].whole(), stop = timing.numbers[1].whole();
        const Slide slide = timing.slide(axis_, {start, 1 - std::min<int64_t>(stop, 0), step_});
        const Value samples = timing.clocks().samples(timing.inputs[0], axis_, slide, (slide.room - 1) * step_ + 1);
        Length length = slide.outputs;
        if (has_end) {
            Register& taken = timing.memory().new_register("taken");
            length = length.irregular(smaller(length.count, larger(range(timing.node, stop).count - taken.now, 0)));
            taken.next = taken.now + length.count;
        }
        return timing.giving(slice(samples, axis_, 0, beyond, step_), axis_, length);
    }

    Block alone(Timing& timing) const {
        const Block& x = timing.inputs[0];
        const Quantity &start = timing.numbers[0], &stop = timing.numbers[1];
        const Range taken = range_of(x.count(axis_), start, stop, step_);
        int64_t room = divide_up(x.room(axis_), std::abs(step_));
        if (start.is_constant() && stop.is_constant()) {
            // The count is greatest at the longest length, or where a bound comes into the axis.
            room = 1;
            for (const int64_t length : {beyond, std::abs(start.whole()), std::abs(stop.whole())}) {
                for (const int64_t near : {length, length + 1})
                    room = std::max(room, range_of(std::min(near, x.room(axis_)), start, stop, step_).count.whole());
            }
        }
        const int64_t span = std::max<int64_t>(room - 1, 0) * std::abs(step_) + 1;
        const Value samples = shifted(x.value, axis_, step_ > 0 ? taken.start : taken.start - (span - 1), span);
        timing.depends_on_cuts();
        return timing.giving(slice(samples, axis_, step_ > 0 ? 0 : beyond, step_ > 0 ? beyond : -beyond, step_), axis_,
                             x.lengths[axis_].value_or(Length{}).alone(taken.count));
    }

    int axis_;
    int64_t step_;
};

}  // namespace

Range range_of(const Quantity& length, const Quantity& start, const Quantity& stop, int64_t step) {
    const int64_t low = step > 0 ? 0 : -1;
    const auto within = [&](const Quantity& bound) -> Quantity {
        if (bound.is(0) && step > 0) return 0;
        if (bound.is(beyond)) return length + low;
        return smaller(larger(choose(less(bound, 0), bound + length, bound), low), length + low);
    };
    const Quantity first = within(start);
    const Quantity distance = larger(step > 0 ? within(stop) - first : first - within(stop), 0);
    return {larger(first, 0), (distance + (std::abs(step) - 1)) / std::abs(step)};
}

Value slice(Value x, int axis, const Quantity& start, const Quantity& stop, int64_t step) {
    const int64_t length = x.shape()[axis];
    const bool to_end = stop.is(beyond) || (stop.is_constant() && length != varies && stop.whole() >= length);
    return start.is(0) && to_end && step == 1 ? x : make<Slice>(x.graph(), {x}, {start, stop}, axis, step);
}

}  // namespace clw::graph
