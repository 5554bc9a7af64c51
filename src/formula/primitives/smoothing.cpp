// A centred filter along the last axis, whose outputs at either end have weights of their own.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

Number require_window(const Number* in) {
    if (in[0].real() > 0 && in[0].real() < in[1].real())
        fail(CLW_ERROR_FORMULA, "the signal has {} samples, and the window {}; use a shorter window", in[0].real(),
             in[1].real());
    return 1;
}

// Its inputs are the samples, the taps, and the weights [2, outputs, taps] of the first and of the last window.
class Smoothing : public Composite {
public:
    explicit Smoothing(bool in_single) : in_single_(in_single) {}

    std::string text() const override { return fmt::format("smoothing {}", in_single_); }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }
    Path path(const Node& node, size_t input, int axis) const override {
        if (input > 0) return Path::consumed();
        return axis < node.inputs[0].last_axis() ? Path::pointwise(axis) : Path::mixed(axis);
    }

    // The last window starts one sample before that of the first output which it serves.
    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        if (!x.lengths.back()) return timing.pointwise();
        const int axis = x.value.last_axis();
        const int64_t taps = timing.value(1).shape().back(), lead = lead_of(taps);
        const Slide slide = timing.slide(axis, {-lead, taps + 1, 1,
                                                [&](const Quantity& samples) {
                                                    return Range{-lead, samples};
                                                },
                                                taps});
        Range known;
        const Value samples = timing.clocks().samples(x, axis, slide, slide.room + taps, &known);
        const Quantity is_last = x.lengths.back()->is_time() ? timing.clocks().is_flush() : 1;
        timing.memory().require(calculate(require_window, {is_last * equal(known.start, lead) * known.count, taps}));
        return timing.giving(smoothed(samples, known, is_last, timing.value(1), timing.value(2)), axis, slide.outputs);
    }

    Value simplified(const Node& node) const override {
        const Value x = node.inputs[0];
        const int64_t length = x.shape().back(), taps = node.inputs[1].shape().back();
        calculate(require_window, {length, taps});
        return smoothed(shifted(x, x.last_axis(), -lead_of(taps), length + taps), {lead_of(taps), length}, 1,
                        node.inputs[1], node.inputs[2]);
    }

private:
    static int64_t lead_of(int64_t taps) { return (taps - 1) / 2 + 1; }

    // Output 0 is that of sample `lead`. Only the `known` samples are the signal's.
    Value smoothed(Value samples, const Range& known, const Quantity& is_last, Value taps, Value ends) const {
        Graph& graph = samples.graph();
        const int axis = samples.last_axis();
        const int64_t length = taps.shape().back(), lead = lead_of(length), each = ends.shape()[1];
        const Value middle = filter(slice(samples, axis, 1, beyond), taps, Outputs::valid, 1, in_single_);
        if (each == 0) return middle;
        const auto at_end = [&](int end, const Quantity& window) {
            return fold(multiply(with_unit_axis(shifted(samples, axis, window, length), axis), pick(ends, 0, end)),
                        Reduction::sum, axis + 1);
        };
        const Quantity stop = known.start + known.count, head = equal(known.start, lead) * each;
        const Quantity tail = choose(is_last, stop - lead - each, middle.shape().back());
        const Value edges = splice({{at_end(0, lead), 0, head, 0}, {at_end(1, stop - length), 0, each, tail}}, axis,
                                   middle.shape().back());
        const auto whole = [&](const Quantity& value) { return number(graph, value, ElementType::i64); };
        return map({middle.type(), "(index_t)$0 < (index_t)$1 || (index_t)$0 >= (index_t)$2 ? $3 : $4"},
                   {positions(graph, middle.shape().back()), whole(head), whole(tail), edges, middle});
    }

    bool in_single_;
};

}  // namespace

Value smoothed(Value x, Value taps, Value ends, bool in_single) {
    return make<Smoothing>(x.graph(), {x, taps, ends}, {}, in_single);
}

}  // namespace clw::graph
