// Framing, resampling and filtering along the last axis.
#include <algorithm>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

// A signal, and its taps or positions.
Terms checked_pair(Builder& b, const Terms& in) {
    Terms pair{b.signal(in[0]), b.signal(in[1])};
    const auto channels = [](const Term& term) { return without(term.shape(), term.rank() - 1); };
    try {
        graph::broadcast_shapes(channels(pair[0]), channels(pair[1]));
    } catch (const Error&) {
        refuse("the shapes {} and {} clash before their last axes", graph::spelled(pair[0].shape()),
               graph::spelled(pair[1].shape()));
    }
    return pair;
}

Term filtered(Builder& b, Terms pair, graph::Outputs outputs, int64_t step) {
    using graph::Outputs;
    if (outputs != Outputs::causal && b.minds_offset(pair[1]) && !b.minds_offset(pair[0])) {
        std::swap(pair[0], pair[1]);
        if (outputs == Outputs::same_later_for_x) outputs = Outputs::same_later_for_taps;
    }
    const ElementType precision = b.heavy_precision(pair);
    const bool in_single = b.minds_offset(pair[0]) && precision == ElementType::f32;
    const auto in = [&](const Term& term) { return b.in_precision_of(term, in_single ? ElementType::f64 : precision); };
    const Term y = array_term(graph::filter(in(pair[0]), in(pair[1]), outputs, step, in_single), grade_of(pair));
    return in_single && y.grade != Grade::fixed ? y : b.computed(b.in_precision_of(y, precision), y.grade);
}

void require_taps(Value taps) {
    if (taps.shape().back() == 0) refuse("there are no taps: their shape is {}", graph::spelled(taps.shape()));
}

Term fir(Builder& b, const Terms& in) {
    const Terms pair = checked_pair(b, in);
    require_taps(pair[1].array);
    return filtered(b, pair, graph::Outputs::causal, b.size(in[2], "decimation", 1));
}

Term convolution(Builder& b, const Terms& in, bool correlate) {
    using graph::Outputs;
    Terms pair = checked_pair(b, in);
    const std::string mode = word_of(in[2], "mode", {"full", "same", "valid"});
    for (const Term& each : pair) require_taps(each.array);
    if (correlate) pair[1] = call(b, "conj", {call(b, "flip", {pair[1], whole(-1)})});
    // NumPy centres a correlation from its other end where `a` is the shorter.
    const Outputs same = correlate ? Outputs::same_later_for_x : Outputs::same;
    return filtered(b, pair, mode == "full" ? Outputs::full : mode == "valid" ? Outputs::valid : same, 1);
}

// Positions keep their digits, unless they are floating samples themselves.
Term resample(Builder& b, const Terms& in) {
    const Terms pair = checked_pair(b, in);
    require_real({pair[1]}, "positions");
    const ElementType precision = b.heavy_precision(pair);
    const Value positions =
        b.as(pair[1], pair[1].grade == Grade::fixed || is_double(precision) ? precision : b.precisions.wide);
    const Value values = graph::interpolate(b.in_precision_of(pair[0], precision), positions, b.flag(in[2], "cubic"));
    if (pair[0].shape().back() == 0 && std::count(values.shape().begin(), values.shape().end(), 0) == 0)
        refuse("there is nothing to resample in shape {}", graph::spelled(pair[0].shape()));
    return b.computed(values, grade_of(pair));
}

Term frames(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const int64_t length = b.size(in[1], "length", 1);
    return x.with(graph::frames(x.array, x.rank() - 1, length, b.size(or_else(in[2], in[1]), "hop", 1)));
}

}  // namespace

void add_signal_functions(Builtins& table) {
    table.emplace("frames", frames);
    table.emplace("resample", resample);
    table.emplace("fir", fir);
    table.emplace("convolve", [](Builder& b, const Terms& in) { return convolution(b, in, false); });
    table.emplace("correlate", [](Builder& b, const Terms& in) { return convolution(b, in, true); });
    table.emplace("per_block", [](Builder& b, const Terms& in) { return b.per_block(in[0]); });
}

}  // namespace clw::formula
