// Framing, resampling and filtering along the last axis.
#include "fft/fft.hpp"
#include "formula/graph/views.hpp"
#include "formula/language/functions.hpp"

namespace clw::formula {
namespace {

// Up to this many products for each input sample, the direct sum beats two trips through memory.
constexpr int64_t most_direct_products = 32;
constexpr int64_t shortest_block = 1024;
constexpr int64_t block_per_tap = 4;

Graph reversed(const Graph& x) { return graph::slice(x, last_axis(x), x->shape.back() - 1, x->shape.back(), -1); }

Graph with_frame_axis(const Graph& x) { return graph::reshape(x, inserted(x->shape, last_axis(x), 1)); }

// Outputs first, first + step, ... of the full convolution of x and taps.
struct Filter {
    Graph x, taps;
    int64_t first, count, step;

    int64_t length() const { return taps->shape.back(); }
    // From the first sample that the first output needs.
    Graph samples(int64_t wanted) const {
        const int64_t zeros = length() - 1 - first;
        const Graph from_start = zeros >= 0 ? x : graph::slice(x, last_axis(x), -zeros, x->shape.back() + zeros);
        return graph::pad(from_start, last_axis(x), std::max<int64_t>(zeros, 0), wanted);
    }
};

Graph filter_directly(const Filter& f) {
    const Graph spans = graph::frames(f.samples(std::max<int64_t>(f.count - 1, 0) * f.step + f.length()),
                                      last_axis(f.x), f.count, f.step, f.length());
    const Graph products = graph::multiply(spans, with_frame_axis(reversed(f.taps)));
    return graph::reduce(products, Reduction::sum, last_axis(products));
}

// Overlap-save: of each block's cyclic convolution, all but the first length - 1 values are right.
Graph filter_by_fft(const Filter& f) {
    const int64_t outputs = (f.count - 1) * f.step + 1;
    int64_t block = shortest_block;
    while (block < std::min(block_per_tap * f.length(), outputs + f.length())) block *= 2;
    check_fft_length(block, "the filter's block");
    const int64_t hop = block - f.length() + 1;
    const int64_t blocks = divide_up(outputs, hop);
    const bool real = !is_complex(f.x->type) && !is_complex(f.taps->type);
    const auto forward = [&](const Graph& x) {
        return graph::fft(x, real ? FftKind::real_forward : FftKind::forward, last_axis(x), block);
    };

    const Graph spectra =
        forward(graph::frames(f.samples((blocks - 1) * hop + block), last_axis(f.x), blocks, hop, block));
    Graph y = graph::multiply(spectra, with_frame_axis(forward(f.taps)));
    const int axis = last_axis(y);
    y = graph::slice(graph::fft(y, real ? FftKind::real_inverse : FftKind::inverse, axis, block), axis, f.length() - 1,
                     hop);
    y = graph::reshape(y, with(without(y->shape, axis), axis - 1, blocks * hop));
    return graph::slice(y, axis - 1, 0, f.count, f.step);
}

// The two in one precision, each real or complex as it was.
struct Pair {
    Graph first, second;
    bool adapts;
};

Pair floating_pair(Builder& b, const Terms& in) {
    const Terms pair{b.signal(in[0]), b.signal(in[1])};
    const ElementType type = b.common_type(pair, true);
    const auto channels = [](const Term& term) { return without(term.shape(), term.rank() - 1); };
    try {
        graph::broadcast_shapes(channels(pair[0]), channels(pair[1]));
    } catch (const Error&) {
        refuse("the shapes {} and {} clash before their last axes", describe(pair[0].shape()),
               describe(pair[1].shape()));
    }
    return {b.in_precision_of(pair[0], type), b.in_precision_of(pair[1], type), all_adapt(pair)};
}

Term filtered(const Filter& f, bool adapts) {
    if (f.length() == 0) refuse("there are no taps: their shape is {}", describe(f.taps->shape));
    const bool direct = f.length() <= most_direct_products * f.step || f.count <= most_direct_products;
    return array_term(graph::in_time(direct ? filter_directly(f) : filter_by_fft(f), f.x->time), adapts);
}

Term fir(Builder& b, const Terms& in) {
    const Pair pair = floating_pair(b, in);
    const int64_t step = b.size(or_else(in[2], whole(1)), "decimation", 1);
    const int64_t fresh = pair.first->shape.back();
    const Continuity::Joined x = b.continuity.join("fir", pair.first);
    const int64_t count = divide_up(std::max<int64_t>(fresh - x.skip, 0), step);
    const int64_t history = pair.second->shape.back() - 1;
    b.continuity.keep_from(x, std::max<int64_t>(x.kept + fresh - history, 0), x.skip + count * step - fresh);
    return filtered({x.samples, pair.second, count == 0 ? 0 : x.kept + x.skip, count, step}, pair.adapts);
}

Term convolution(Builder& b, const Terms& in, bool correlate) {
    Pair pair = floating_pair(b, in);
    const std::string mode = in[2].is_none() ? (correlate ? "valid" : "full") : in[2].text;
    if (mode != "full" && mode != "same" && mode != "valid")
        refuse("mode is {}; use \"full\", \"same\" or \"valid\"", describe(in[2]));
    if (correlate) {
        pair.second = reversed(pair.second);
        if (is_complex(pair.second->type))
            pair.second = graph::element_wise(conjugate(pair.second->type), {pair.second});
    }
    // The shorter one serves as the taps. NumPy then centres a correlation from its other end.
    const bool swapped = pair.first->shape.back() < pair.second->shape.back();
    if (swapped) std::swap(pair.first, pair.second);
    const int64_t longer = pair.first->shape.back();
    const int64_t spare = pair.second->shape.back() - 1;
    const int64_t first = mode == "full" ? 0 : mode == "valid" ? spare : (spare + (correlate && swapped ? 1 : 0)) / 2;
    return filtered({pair.first, pair.second, first, mode == "same" ? longer : longer + spare - 2 * first, 1},
                    pair.adapts);
}

Term resample(Builder& b, const Terms& in) {
    const Pair pair = floating_pair(b, in);
    require_real({array_term(pair.second)}, "positions");
    const Graph values = graph::interpolate(pair.first, pair.second, b.flag(in[2], "cubic"));
    if (pair.first->shape.back() == 0 && element_count(values->shape) > 0)
        refuse("there is nothing to resample in shape {}", describe(pair.first->shape));
    return array_term(values, pair.adapts);
}

Term frames(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const int64_t length = b.size(in[1], "length", 1);
    const int64_t hop = b.size(or_else(in[2], in[1]), "hop", 1);
    const Continuity::Joined joined = b.continuity.join_at_frame("frames", x.array);
    const int64_t samples = joined.samples->shape.back();
    const int64_t count = samples < length ? 0 : (samples - length) / hop + 1;
    b.continuity.use_up(joined, count * hop);
    return x.with(graph::frames(joined.samples, x.rank() - 1, count, hop, length));
}

}  // namespace

void add_signal_functions(Functions& table) {
    table.add("frames", "x length hop?", frames);
    table.add("resample", "x positions cubic?", resample);
    table.add("fir", "x taps decimation?", fir);
    table.add("convolve", "a v mode?", [](Builder& b, const Terms& in) { return convolution(b, in, false); });
    table.add("correlate", "a v mode?", [](Builder& b, const Terms& in) { return convolution(b, in, true); });
}

}  // namespace clw::formula
