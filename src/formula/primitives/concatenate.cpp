// Joins arrays along one axis.
#include <algorithm>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

constexpr size_t most_parts = 4;  // of one node, so that grouping can store some of many

class Concatenate : public View {
public:
    explicit Concatenate(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("concatenate along {}", axis_); }
    Types results(const Node& node) const override {
        const Shape& first = node.inputs[0].shape();
        Shape shape = with(first, axis_, 0);
        for (const Value part : node.inputs) {
            bool clash = part.rank() != rank_of(first);
            for (int axis = 0; axis < part.rank() && !clash; ++axis) {
                const int64_t length = part.shape()[axis];
                if (length == varies || shape[axis] == varies) {
                    shape[axis] = varies;
                } else if (axis == axis_) {
                    shape[axis] += length;
                } else {
                    clash = length != shape[axis];
                }
            }
            if (clash) {
                fail(CLW_ERROR_SHAPE, "the shapes {} and {} clash: they may differ only along axis {}", spelled(first),
                     spelled(part.shape()), axis_);
            }
        }
        return shaped(node, shape);
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 1, axis); }

    Block in_block(Timing& timing) const override {
        const std::vector<Block>& parts = timing.inputs;
        const auto is_varying = [&](const Block& part) { return part.lengths[axis_].has_value(); };
        const auto signal = std::find_if(parts.begin(), parts.end(), is_varying);
        if (signal == parts.end()) return timing.pointwise();
        const bool can_run = signal->lengths[axis_]->is_time() && timing.result.present.is(1) &&
                             std::none_of(signal + 1, parts.end(), is_varying);
        // Zeros after the signal are most often padding for a block's transform.
        if (can_run && (signal + 1 == parts.end() || timing.is_asked_to_run()))
            return running(timing, signal - parts.begin());
        Length length = *signal->lengths[axis_];
        for (const Block& part : parts) {
            if (is_varying(part) && part.lengths[axis_]->is_signal()) length = *part.lengths[axis_];
        }
        timing.uses_up(length.is_time() || length.list ? length : timing.clocks().signal());
        const Quantity all = lay_out(timing, [&](size_t part) { return parts[part].count(axis_); });
        return timing.giving(timing.result.value, axis_, length.alone(all));
    }

    HostWork on_host(const Node& node) const override {
        const Shape& shape = node.results[0].shape;
        const auto rows = static_cast<size_t>(element_count({shape.begin(), shape.begin() + axis_}));
        return [rows](const std::vector<HostValues>& parts, const HostValues&) {
            HostValues values;
            for (size_t row = 0; row < rows; ++row) {
                for (const HostValues& part : parts)
                    values.insert(values.end(), part.begin() + row * (part.size() / rows),
                                  part.begin() + (row + 1) * (part.size() / rows));
            }
            return values;
        };
    }

    LoadHook load(Lowering& /*lowering*/, const Node& /*node*/, const Loads& inputs) const override {
        return concatenated(inputs, axis_);
    }

private:
    // Sets the result's value, with so many elements of each part, and gives their sum.
    Quantity lay_out(Timing& timing, const std::function<Quantity(size_t)>& count_of) const {
        std::vector<Piece> pieces;
        Quantity end = 0;
        int64_t room = 0;
        for (const Block& part : timing.inputs) {
            pieces.push_back({part.value, 0, count_of(pieces.size()), end});
            end = end + pieces.back().to;
            room += part.room(axis_);
        }
        timing.result.value = splice(pieces, axis_, room);
        return end;
    }

    // What stands before the signal comes with its first block, and what stands after it with the flush.
    Block running(Timing& timing, size_t signal) const {
        Register& started = timing.memory().new_register("started");
        started.next = 1;
        const Quantity is_first = 1 - started.now;
        int64_t before = 0, after = 0;
        lay_out(timing, [&](size_t part) {
            const Quantity count = timing.inputs[part].count(axis_);
            if (part == signal) return count;
            (part < signal ? before : after) += count.whole();
            return count * (part < signal ? is_first : timing.clocks().is_flush());
        });
        return timing.giving(timing.result.value, axis_,
                             timing.clocks().extended(*timing.length(axis_, signal), before, after, is_first));
    }

    int axis_;
};

}  // namespace

Value concatenate(const Values& parts, int axis) {
    if (parts.size() == 1) return parts.front();
    if (parts.size() <= most_parts) return make<Concatenate>(parts[0].graph(), parts, {}, axis);
    const auto middle = parts.begin() + parts.size() / 2;
    return concatenate({concatenate({parts.begin(), middle}, axis), concatenate({middle, parts.end()}, axis)}, axis);
}

}  // namespace clw::graph
