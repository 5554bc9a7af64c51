// numpy.fft, and what is made of it.
#include "fft/fft.hpp"
#include "formula/builtins/builtins.hpp"
#include "formula/graph/precision.hpp"
#include "formula/spectrum.hpp"

namespace clw::formula {
namespace {

graph::Transformation along(Builder& b, Value x, FftKind kind, int axis, const Term& n) {
    if (kind == FftKind::real_forward && is_complex(x.type()))
        refuse("a real transform of complex values would drop their imaginary parts; use fft, or real()");
    const Quantity values = graph::length_of(x, axis);
    const Quantity usual = kind == FftKind::real_inverse ? larger(2 * (values - 1), 0) : values;
    const Quantity length = n.is_none() ? usual : b.extent(n, "n", values.is(0) ? 0 : 1);
    if (length.is(0) && values.is(1)) refuse("the real inverse of 1 bin would have no samples; give its length");
    if (length.is_constant()) check_fft_length(length.whole(), "length");
    return {kind, axis, length};
}

Term transformed(Builder& b, const Term& x, const std::vector<graph::Transformation>& steps) {
    return b.computed(graph::transformed(x.array, steps, b.heavy_precision({x}), b.minds_offset(x)), x.grade);
}

// `usual_axes` is how many of the last axes are meant where none are named; 0 for all.
Term several(Builder& b, FftKind kind, int usual_axes, const Terms& in) {
    const Term x = b.signal(in[0]);
    if (!in[1].is_none() && !in[1].is_tuple()) refuse("s must be a tuple of lengths, not {}", describe(in[1]));
    const Terms& lengths = in[1].items;
    if (usual_axes == 0) usual_axes = lengths.empty() ? x.rank() : static_cast<int>(lengths.size());
    Terms last_axes;
    for (int back = usual_axes; back > 0; --back) last_axes.push_back(whole(-back));
    const std::vector<int> axes = b.axes(or_else(in[2], tuple_term(last_axes)), x.shape());
    if (axes.empty() || (!lengths.empty() && lengths.size() != axes.size()))
        refuse("there are {} lengths in s for {} axes", lengths.size(), axes.size());

    std::vector<graph::Transformation> steps;
    const auto transform = [&](FftKind its_kind, size_t i) {
        steps.push_back(along(b, x.array, its_kind, axes[i], lengths.empty() ? Term() : lengths[i]));
    };
    const bool forward = is_forward(kind);
    if (forward) transform(kind, axes.size() - 1);
    for (size_t i = 0; i + 1 < axes.size(); ++i) transform(forward ? FftKind::forward : FftKind::inverse, i);
    if (!forward) transform(kind, axes.size() - 1);
    return transformed(b, x, steps);
}

Implementation shift(int direction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.signal(in[0]);
        if (in[1].is_none() && x.rank() > 1)
            refuse("without axes this would shift the channels of shape {} too; write axes=-1",
                   graph::spelled(x.shape()));
        Value result = x.array;
        for (const int axis : b.axes(in[1], x.shape()))
            result = graph::roll(result, axis, direction * (graph::length_of(x.array, axis) / 2));
        return x.with(result);
    };
}

Term spectrum(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const SpectrumSettings settings{-1,
                                    b.size(in[1], "frame"),
                                    b.size(in[2], "hop"),
                                    b.size(in[3], "average"),
                                    window_of(b, in[4], in[5]),
                                    code_of(b, in[6], scale_names(), "scale"),
                                    b.fixed(in[7], "sample_rate")};
    const int64_t longest_kept = b.timeline ? b.timeline->cuts.longest_kept.value_or(b.timeline->cuts.full) : 0;
    return b.computed(spectra(x.array, settings, b.heavy_precision({x}), b.minds_offset(x), longest_kept), x.grade);
}

}  // namespace

void add_transforms(Builtins& table) {
    for (const auto& entry : {std::pair{"fft", FftKind::forward},
                              {"ifft", FftKind::inverse},
                              {"rfft", FftKind::real_forward},
                              {"irfft", FftKind::real_inverse}}) {
        const std::string name = entry.first;
        const FftKind kind = entry.second;
        table.emplace(name, [kind](Builder& b, const Terms& in) {
            const Term x = b.signal(in[0]);
            return transformed(b, x, {along(b, x.array, kind, b.axis(in[2], x.shape()), in[1])});
        });
        table.emplace(name + "2", [kind](Builder& b, const Terms& in) { return several(b, kind, 2, in); });
        table.emplace(name + "n", [kind](Builder& b, const Terms& in) { return several(b, kind, 0, in); });
    }
    table.emplace("fftshift", shift(1));
    table.emplace("ifftshift", shift(-1));
    table.emplace("spectrum", spectrum);
}

}  // namespace clw::formula
