// Framing, resampling and filtering along the last axis.
#include <algorithm>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

// The two in one precision, each real or complex as it was.
struct Pair {
    Value first, second;
    bool adapts;
};

Pair floating_pair(Builder& b, const Terms& in) {
    const Terms pair{b.signal(in[0]), b.signal(in[1])};
    const ElementType type = b.common_type(pair, true);
    const auto channels = [](const Term& term) { return without(term.shape(), term.rank() - 1); };
    try {
        graph::broadcast_shapes(channels(pair[0]), channels(pair[1]));
    } catch (const Error&) {
        refuse("the shapes {} and {} clash before their last axes", graph::spelled(pair[0].shape()),
               graph::spelled(pair[1].shape()));
    }
    return {b.in_precision_of(pair[0], type), b.in_precision_of(pair[1], type), all_adapt(pair)};
}

void require_taps(Value taps) {
    if (taps.shape().back() == 0) refuse("there are no taps: their shape is {}", graph::spelled(taps.shape()));
}

Term fir(Builder& b, const Terms& in) {
    const Pair pair = floating_pair(b, in);
    require_taps(pair.second);
    const int64_t step = b.size(in[2], "decimation", 1);
    return array_term(graph::filter(pair.first, pair.second, graph::Outputs::causal, step), pair.adapts);
}

Term convolution(Builder& b, const Terms& in, bool correlate) {
    using graph::Outputs;
    Pair pair = floating_pair(b, in);
    const std::string mode = word_of(in[2], "mode", {"full", "same", "valid"});
    require_taps(pair.first);
    require_taps(pair.second);
    if (correlate) {
        pair.second = graph::slice(pair.second, pair.second.last_axis(), graph::beyond, -graph::beyond, -1);
        if (is_complex(pair.second.type())) pair.second = graph::map(conjugate(pair.second.type()), {pair.second});
    }
    // NumPy centres a correlation from its other end where `a` is the shorter.
    const Outputs same = correlate ? Outputs::same_later_for_x : Outputs::same;
    const Outputs outputs = mode == "full" ? Outputs::full : mode == "valid" ? Outputs::valid : same;
    return array_term(graph::filter(pair.first, pair.second, outputs), pair.adapts);
}

Term resample(Builder& b, const Terms& in) {
    const Pair pair = floating_pair(b, in);
    require_real({array_term(pair.second)}, "positions");
    const Value values = graph::interpolate(pair.first, pair.second, b.flag(in[2], "cubic"));
    if (pair.first.shape().back() == 0 && std::count(values.shape().begin(), values.shape().end(), 0) == 0)
        refuse("there is nothing to resample in shape {}", graph::spelled(pair.first.shape()));
    return array_term(values, pair.adapts);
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
