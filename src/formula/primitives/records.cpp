// The samples at and around events. In a stream, an event waits for its last sample, and samples wait for their events.
#include <algorithm>

#include "formula/graph/events.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// A position may lie this far before the event that it was made from: so many elements, or samples.
constexpr int64_t margin_elements = 1 << 16, most_margin = 4096, least_margin = 4;

// Along the last axis. With a length of 0 it takes single elements, which must exist.
class Records : public Composite {
public:
    Records(int64_t length, int64_t before, int64_t stride) : length_(length), before_(before), stride_(stride) {}

    std::string text() const override { return fmt::format("records of {} after {} by {}", length_, before_, stride_); }
    Types results(const Node& node) const override {
        Shape shape = without(node.inputs[0].shape(), node.inputs[0].last_axis());
        shape.insert(shape.end(), node.inputs[1].shape().begin(), node.inputs[1].shape().end());
        if (length_ > 0) shape.push_back(length_);
        return shaped(node, shape);
    }
    Path path(const Node& node, size_t input, int axis) const override {
        const int last = node.inputs[0].last_axis();
        return input == 1 ? Path::pointwise(last + axis) : axis == last ? Path::consumed() : Path::pointwise(axis);
    }

    Block in_block(Timing& timing) const override {
        const Block &x = timing.inputs[0], &at = timing.inputs[1];
        const auto events = std::find_if(at.lengths.begin(), at.lengths.end(), [](const std::optional<Length>& length) {
            return length && length->is_time() && length->list;
        });
        if (x.lengths.back() && x.lengths.back()->is_time() && events != at.lengths.end())
            return running(timing, static_cast<int>(events - at.lengths.begin()));
        if (x.lengths.back()) timing.uses_up(*x.lengths.back());
        return timing.giving(cut(x.value, at.value, x.count(x.value.last_axis())));
    }

    Value simplified(const Node& node) const override {
        return cut(node.inputs[0], node.inputs[1], node.inputs[0].shape().back());
    }

private:
    int64_t behind() const { return stride_ * before_; }
    int64_t ahead() const { return stride_ * (std::max<int64_t>(length_, 1) - 1 - before_); }

    Value cut(Value x, Value at, const Quantity& count) const {
        Graph& graph = x.graph();
        const int axis = x.last_axis();
        if (x.shape()[axis] == 0) x = shifted(x, axis, 0, 1);
        if (length_ == 0) return gather(x, axis, at);
        const Value places =
            map({ElementType::i64, "$0 + $1 * $2 - $3"}, {with_unit_axis(at, at.rank()), positions(graph, length_),
                                                          whole_number(graph, stride_), whole_number(graph, behind())});
        return map({x.type(), "$1 >= 0 && $1 < $2 ? $0 : $3"},
                   {gather(x, axis, places), places, whole_number(graph, count), number(graph, 0, x.type())});
    }

    // Of each event, the last element that it needs.
    Value last_needed(Value at, int axis) const {
        for (int other = at.last_axis(); other >= 0; --other) {
            if (other != axis) at = fold(at, Reduction::max, other);
        }
        return map({ElementType::i64, "add_sat($0, $1)"}, {at, whole_number(at.graph(), ahead())});
    }

    Block running(Timing& timing, int axis) const {
        Graph& graph = *timing.node.graph;
        const Block& x = timing.inputs[0];
        const int last = x.value.last_axis();
        const Clock* clock = x.lengths[last]->clock;
        Length length = *timing.length(axis, 1);
        if (!clock)
            fail(CLW_ERROR_FORMULA, "in a stream, positions can index only a signal; choose from a list with a mask");
        if (!length.list->settled) {
            fail(
                CLW_ERROR_FORMULA,
                "these positions may have waited for later events, so a stream cannot know which samples to keep; take "
                "the samples first, and then slice or pair the results");
        }
        const int64_t margin = stride_ * std::clamp(margin_elements / stride_, least_margin, most_margin);
        const int64_t reach = std::max<int64_t>(ahead(), 0) + std::max<int64_t>(behind(), 0) + margin;
        Queue samples(timing.memory(), "samples", x, last, reach),
            events(timing.memory(), "events", timing.inputs[1], axis);
        Register& seen = timing.memory().new_register("seen");
        const Quantity end = seen.next = seen.now + x.present * x.count(last), start = end - samples.count();

        const Value order = positions(graph, events.all().shape()[axis]);
        const Value unready = map(
            {ElementType::i64, "$0 < $1 && $2 >= $3 ? $1 - $0 : 0"},
            {order, whole_number(graph, events.count()), last_needed(events.all(), axis), whole_number(graph, end)});
        const Quantity waiting =
            (1 - timing.clocks().is_flush()) * timing.lists().read(fold(unready, Reduction::max, 0));
        const Quantity settled = smaller(rescaled(*length.list->settled, clock->elements, clock->samples),
                                         end - std::max<int64_t>(ahead(), 0) - 1);
        events.keep_last(waiting);
        samples.keep_last(end - settled + std::max<int64_t>(behind(), 0) + margin);
        timing.clocks().note_tail();
        length.count = events.count() - waiting;
        length.list->settled = rescaled(settled, clock->samples, clock->elements);

        const int64_t room = timing.lists().room_for(length.count, order.shape()[0], false);
        const Value at = slice(events.all(), axis, 0, room);
        const Value is_idle = map({ElementType::u8, "$0 >= $1"}, {along_axis(positions(graph, room), axis, at.rank()),
                                                                  whole_number(graph, length.count)});
        timing.result.present = 1;
        return timing.giving(cut(samples.all(), within(at, is_idle, start, end), samples.count()), last + axis, length);
    }

    // The positions among the elements from `start` on.
    Value within(Value at, Value is_idle, const Quantity& start, const Quantity& end) const {
        Graph& graph = at.graph();
        const Value first = whole_number(graph, start);
        const Value sample = map({ElementType::i64, "$0 / $1"}, {at, whole_number(graph, stride_)});
        if (length_ == 0) {
            at =
                check(at, map({ElementType::u8, "$0 || ($1 >= 0 && $1 < $2)"}, {is_idle, at, whole_number(graph, end)}),
                      {sample, sample}, "index {0} is outside the signal, which in a stream has no negative indices");
        }
        const Value is_kept =
            map({ElementType::u8, "$0 || max($1 - $2, 0L) >= $3"}, {is_idle, at, whole_number(graph, behind()), first});
        at = check(
            at, is_kept, {sample, sample},
            "position {0} lies too far before its event, and the stream has not kept that sample; give the event's "
            "own position to records(), with `before`");
        return map({ElementType::i64, "$0 - $1"}, {at, first});
    }

    int64_t length_, before_, stride_;
};

}  // namespace

Value records(Value x, Value positions, int64_t length, int64_t before, int64_t stride) {
    return make<Records>(x.graph(), {x, positions}, {}, length, before, stride);
}

Value at_events(Value x, int axis, Value positions, int64_t stride) {
    Value taken = records(move_axis(x, axis, x.last_axis()), positions, 0, 0, stride);
    for (int i = 0; i < positions.rank(); ++i) taken = move_axis(taken, x.last_axis() + i, axis + i);
    return taken;
}

}  // namespace clw::graph
