// Follows an axis of a result back to an input's last, to find its dt or df.
#include "formula/graph/primitive.hpp"
#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

class Steps {
public:
    Steps(const Values& inputs, const Spacings& declared) : inputs_(inputs), declared_(declared) {}

    std::optional<AxisStep> along(Value x, int axis) {
        if (std::count(inputs_.begin(), inputs_.end(), x) > 0)
            return axis == x.last_axis() ? std::optional(AxisStep{1, false}) : std::nullopt;
        if (const auto found = known_.find({x, axis}); found != known_.end()) return found->second;
        std::optional<AxisStep> step;
        for (const Spacing& spacing : candidates(x, axis)) {
            if (!step) step = derived(spacing);
        }
        return known_[{x, axis}] = step;
    }

private:
    std::optional<AxisStep> derived(const Spacing& spacing) {
        const std::optional<AxisStep> source = along(spacing.like, spacing.axis);
        if (!source) return std::nullopt;
        if (spacing.is_reciprocal) return AxisStep{ratio(spacing.factor, source->size), !source->is_frequency};
        const Arithmetic times = [](const Number* in) -> Number { return in[0].real() * in[1].real(); };
        return AxisStep{calculate(times, {spacing.factor, source->size}), source->is_frequency};
    }

    // What the library has declared, what the primitive says, and then each input's axis that the result keeps.
    std::vector<Spacing> candidates(Value x, int axis) const {
        const Node& node = *x.node;
        std::vector<Spacing> list = node.primitive->spacings(node, axis);
        const auto declared = declared_.find(x);
        if (declared != declared_.end() && axis == x.last_axis() && declared->second.like < x)
            list.insert(list.begin(), declared->second);
        for (size_t i = 0; i < node.inputs.size(); ++i) {
            const Value input = node.inputs[i];
            for (int own = 0; own < input.rank(); ++own) {
                const Path path = node.primitive->path(node, i, own);
                const bool is_repeated = input.shape()[own] == 1 && x.shape()[axis] != 1;
                if (path.kind != Path::Kind::consumed && path.axis == axis && !is_repeated)
                    list.push_back({input, own});
            }
        }
        return list;
    }

    const Values& inputs_;
    const Spacings& declared_;
    std::map<std::pair<Value, int>, std::optional<AxisStep>> known_;
};

}  // namespace

std::vector<Axes> axes_of(const Values& results, const Values& inputs, const Spacings& declared, Timeline* timeline) {
    Steps steps(inputs, declared);
    std::vector<Axes> all;
    for (const Value result : results) {
        Axes& axes = all.emplace_back();
        if (result.rank() > 0) axes.step = steps.along(result, result.last_axis()).value_or(AxisStep());
        if (!timeline) continue;
        axes.step.size = timeline->measure(axes.step.size).now;
        const Block block = timeline->block_of(result);
        for (int axis = 0; axis < result.rank(); ++axis) {
            const std::optional<Length>& length = block.lengths[axis];
            if (!length || !length->is_time()) continue;
            axes.time_axis = axis;
            axes.is_regular = length->is_regular();
            const double step = axes.step.size.value.real();
            if (axis == result.last_axis() && !axes.step.is_frequency && step > 0) axes.rate = 1 / step;
            if (const Clock* clock = length->clock)
                axes.rate = static_cast<double>(clock->elements) / static_cast<double>(clock->samples);
            axes.mixes_channels = length->list && length->list->is_interleaved;
        }
    }
    return all;
}

}  // namespace clw::graph
