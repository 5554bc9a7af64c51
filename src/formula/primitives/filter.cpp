// Convolution along the last axis.
#include <algorithm>

#include "formula/graph/precision.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// Which outputs of the full convolution of `samples` values and `taps`, before any are skipped.
Range outputs_of(Outputs outputs, const Quantity& samples, const Quantity& taps) {
    const Quantity longer = larger(samples, taps), spare = smaller(samples, taps) - 1;
    const Quantity any = less(0, samples);
    if (outputs == Outputs::causal) return {0, samples};
    if (outputs == Outputs::full) return {0, any * (samples + taps - 1)};
    if (outputs == Outputs::valid) return {spare, any * (longer - spare)};
    const Quantity later = outputs == Outputs::same_later_for_x      ? less(samples, taps)
                           : outputs == Outputs::same_later_for_taps ? less(taps, samples)
                                                                     : 0;
    return {(spare + later) / 2, any * longer};
}

// The valid outputs of doubles, of which only the `known` are no padding. Their offset goes past the filter, times the
// sum of the taps that lie on known samples.
Value filtered_in_single(Value samples, const Range& known, Value taps, int64_t step) {
    Graph& graph = samples.graph();
    const int axis = samples.last_axis();
    const int64_t span = samples.shape().back(), length = taps.shape().back();
    const Quantity from = smaller(larger(known.start, 0), span - 1),
                   to = smaller(larger(known.start + known.count, from + 1), span);
    const Value offset = map({samples.type(), "isfinite($0) ? $0 : $1"},
                             {typical(samples, axis, from, to), number(graph, 0, samples.type())});
    const Value rest = splice({{less_offset(samples, offset, ElementType::f32), from, to, 0}}, axis, span);
    const Value y = filter(rest, convert(taps, is_complex(taps.type()) ? ElementType::c64 : ElementType::f32),
                           Outputs::valid, step);

    const Value sums = shifted(running_sum(taps, taps.last_axis()), taps.last_axis(), -1, length + 1);
    const auto sum_to = [&](const Quantity& sample) {
        const auto whole = [&](const Quantity& value) { return number(graph, value, ElementType::i64); };
        return gather(sums, taps.last_axis(),
                      map({ElementType::i64, "$0 * $1 + $2"},
                          {positions(graph, y.shape().back()), whole(step), whole(length - sample)}));
    };
    const Value lost = multiply(offset, map({taps.type(), "$0 - $1"}, {sum_to(from), sum_to(to)}));
    return map({lost.type(), "$0 + $1"}, {convert(y, lost.type()), lost});
}

class Filter : public Composite {
public:
    Filter(Outputs outputs, int64_t step, bool in_single) : outputs_(outputs), step_(step), in_single_(in_single) {}

    std::string text() const override {
        return fmt::format("filter {} by {} {}", static_cast<int>(outputs_), step_, in_single_);
    }
    Types results(const Node& node) const override {
        const Value x = node.inputs[0], taps = node.inputs[1];
        Shape shape = broadcast_shapes(with(x.shape(), x.last_axis(), 1), with(taps.shape(), taps.last_axis(), 1));
        shape.back() = known_length(range(length_of(x, x.last_axis()), length_of(taps, taps.last_axis())).count);
        return {{is_complex(taps.type()) ? taps.type() : x.type(), shape}};
    }

    Path path(const Node& node, size_t input, int axis) const override {
        if (axis < node.inputs[input].last_axis()) return Path::broadcast(node, input, axis);
        const bool keeps_length = step_ == 1 && outputs_ != Outputs::full && outputs_ != Outputs::valid;
        return input == 0 && keeps_length ? Path::mixed(rank_of(node.results[0].shape) - 1) : Path::consumed();
    }
    std::vector<Spacing> spacings(const Node& node, int axis) const override {
        if (axis != rank_of(node.results[0].shape) - 1) return {};
        const Value x = node.inputs[0], taps = node.inputs[1];
        return {{x, x.last_axis(), step_}, {taps, taps.last_axis(), step_}};
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        if (timing.inputs[1].lengths.back()) return with_varying_taps(timing);
        if (!x.lengths.back()) return timing.pointwise();
        const int axis = x.value.last_axis();
        const int64_t taps = timing.value(1).shape().back();
        Sliding sliding{range(beyond, taps).start.whole() - (taps - 1), taps, step_};
        if (outputs_ != Outputs::causal) {
            // A signal that is shorter than the taps changes places with them.
            sliding.least = outputs_ == Outputs::full ? 0 : taps;
            sliding.whole = [&](const Quantity& samples) {
                const Range all = range(samples, taps);
                return Range{all.start - (taps - 1), all.count};
            };
        }
        const Slide slide = timing.slide(axis, sliding);
        Range known;
        const Value samples = timing.clocks().samples(x, axis, slide, (slide.room - 1) * step_ + taps, &known);
        const Value y = valid_part(samples, known, timing.value(1));
        return timing.giving(y, y.last_axis(), slide.outputs);
    }

    Value simplified(const Node& node) const override {
        Value x = node.inputs[0], taps = node.inputs[1];
        const Range all = range(x.shape().back(), taps.shape().back());
        if (in_single_) {
            const int64_t start = all.start.whole() - (taps.shape().back() - 1);
            const int64_t span = (all.count.whole() - 1) * step_ + taps.shape().back();
            return valid_part(shifted(x, x.last_axis(), start, span), {-start, x.shape().back()}, taps);
        }
        if (outputs_ != Outputs::causal && x.shape().back() < taps.shape().back()) std::swap(x, taps);
        return convolution({x, taps, all.start.whole(), all.count.whole(), step_});
    }

private:
    Value valid_part(Value samples, const Range& known, Value taps) const {
        return in_single_ ? filtered_in_single(samples, known, taps, step_)
                          : filter(samples, taps, Outputs::valid, step_);
    }

    Range range(const Quantity& samples, const Quantity& taps) const {
        const Range all = outputs_of(outputs_, samples, taps);
        return {all.start, (all.count + (step_ - 1)) / step_};
    }

    Block with_varying_taps(Timing& timing) const {
        const Block &x = timing.inputs[0], &taps = timing.inputs[1];
        const int axis = x.value.last_axis(), taps_axis = taps.value.last_axis();
        const Range all = range(x.count(axis), taps.count(taps_axis));
        const int64_t length = taps.room(taps_axis);
        const int64_t room =
            outputs_ == Outputs::valid ? std::max(x.room(axis), length) : range(x.room(axis), length).count.whole();
        timing.uses_up(*taps.lengths.back());
        if (timing.node.results[0].shape.back() == varies)
            timing.result.lengths.back() = x.lengths.back().value_or(*taps.lengths.back()).alone(all.count);
        const Value samples =
            shifted(zero_padded(x, axis), axis, all.start - (length - 1), (room - 1) * step_ + length);
        return timing.giving(
            valid_part(samples, {length - 1 - all.start, x.count(axis)}, zero_padded(taps, taps_axis)));
    }

    Outputs outputs_;
    int64_t step_;
    bool in_single_;
};

}  // namespace

// Only x runs in time, and the order matters only to `causal` and to the middle of `same`.
Value filter(Value x, Value taps, Outputs outputs, int64_t step, bool in_single) {
    if (outputs == Outputs::causal || x.shape().back() == varies || taps.shape().back() != varies)
        return make<Filter>(x.graph(), {x, taps}, {}, outputs, step, in_single);
    return filter(taps, x, outputs == Outputs::same_later_for_x ? Outputs::same_later_for_taps : outputs, step,
                  in_single);
}

}  // namespace clw::graph
