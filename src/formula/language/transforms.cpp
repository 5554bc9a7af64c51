// numpy.fft, and what is made of it.
#include <clwire/spectrum.h>

#include "fft/fft.hpp"
#include "formula/graph/views.hpp"
#include "formula/language/functions.hpp"
#include "formula/spectrum.hpp"

namespace clw::formula {
namespace {

Graph along(Builder& b, const Graph& x, FftKind kind, int axis, const Term& n) {
    if (kind == FftKind::real_forward && is_complex(x->type))
        refuse("a real transform of complex values would drop their imaginary parts; use fft, or real()");
    const int64_t length = n.is_none() ? 0 : b.size(n, "n", 1);
    return graph::fft(
        x, kind, axis,
        fft_problem(x->type, x->shape, static_cast<int32_t>(kind), {axis}, length, info(x->type).part).length);
}

// `usual_axes` is how many of the last axes are meant where none are named; 0 for all.
Term several(Builder& b, FftKind kind, int usual_axes, const Terms& in) {
    const Term x = b.floating(in[0]);
    if (!in[1].is_none() && !in[1].is_tuple()) refuse("s must be a tuple of lengths, not {}", describe(in[1]));
    const Terms& lengths = in[1].items;
    if (usual_axes == 0) usual_axes = lengths.empty() ? x.rank() : static_cast<int>(lengths.size());
    Terms last_axes;
    for (int back = usual_axes; back > 0; --back) last_axes.push_back(whole(-back));
    const std::vector<int> axes = b.axes(or_else(in[2], tuple_term(last_axes)), x.shape());
    if (axes.empty() || (!lengths.empty() && lengths.size() != axes.size()))
        refuse("there are {} lengths in s for {} axes", lengths.size(), axes.size());

    Graph result = x.array;
    const auto transform = [&](FftKind its_kind, size_t i) {
        result = along(b, result, its_kind, axes[i], lengths.empty() ? Term() : lengths[i]);
    };
    const bool forward = is_forward(kind);
    if (forward) transform(kind, axes.size() - 1);
    for (size_t i = 0; i + 1 < axes.size(); ++i) transform(forward ? FftKind::forward : FftKind::inverse, i);
    if (!forward) transform(kind, axes.size() - 1);
    return x.with(result);
}

Implementation shift(int direction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.signal(in[0]);
        if (in[1].is_none() && x.rank() > 1)
            refuse("without axes this would shift the channels of shape {} too; write axes=-1", describe(x.shape()));
        Graph result = x.array;
        for (const int axis : b.axes(in[1], x.shape()))
            result = graph::roll(result, axis, direction * (x.shape()[axis] / 2));
        return x.with(result);
    };
}

Term hilbert(Builder& b, const Terms& in) {
    const Term x = b.floating(in[0]);
    require_real({x}, "hilbert");
    const int axis = x.rank() - 1;
    const int64_t length = x.shape().back();
    Graph bins = along(b, x.array, FftKind::real_forward, axis, {});
    if (length > 0) bins = graph::multiply(bins, graph::source(one_sided_factors(b.recipe, x.type(), length)));
    return x.with(graph::fft(bins, FftKind::inverse, axis, length));
}

Term spectrum(Builder& b, const Terms& in) {
    const Term x = b.floating(in[0]);
    const auto size = [&](int i, const char* name) { return b.size(or_else(in[i], whole(0)), name); };
    const SpectrumSettings settings{-1,
                                    size(1, "frame"),
                                    size(2, "hop"),
                                    size(3, "average"),
                                    window_of(b, or_else(in[4], whole(CLW_WINDOW_HANNING)), in[5]),
                                    code_of(b, or_else(in[6], whole(CLW_SCALE_POWER)), scale_names(), "scale"),
                                    b.fixed(or_else(in[7], whole(1)), "sample_rate")};
    const Continuity::Joined joined = b.continuity.join_at_frame("spectrum", x.array);
    const SpectrumProblem problem = spectrum_problem(x.type(), joined.samples->shape, settings);
    b.continuity.use_up(joined, problem.spectra * problem.average * problem.hop);
    const ElementType precision = info(x.type()).part;
    const Graph spectra = element_count(problem.output_shape) == 0
                              ? graph::broadcast(b.as(whole(0), precision), problem.output_shape)
                              : spectrum_graph(b.recipe, joined.samples, problem, precision);
    return x.with(graph::in_time(spectra, x.array->time > 0 ? x.array->time + 1 : 0));
}

}  // namespace

void add_transforms(Functions& table) {
    for (const auto& entry : {std::pair{"fft", FftKind::forward},
                              {"ifft", FftKind::inverse},
                              {"rfft", FftKind::real_forward},
                              {"irfft", FftKind::real_inverse}}) {
        const std::string name = entry.first;
        const FftKind kind = entry.second;
        table.add(name, "a n? axis?", [kind](Builder& b, const Terms& in) {
            const Term x = b.floating(in[0]);
            return x.with(along(b, x.array, kind, b.axis(or_else(in[2], whole(-1)), x.shape()), in[1]));
        });
        table.add(name + "2", "a s? axes?", [kind](Builder& b, const Terms& in) { return several(b, kind, 2, in); });
        table.add(name + "n", "a s? axes?", [kind](Builder& b, const Terms& in) { return several(b, kind, 0, in); });
    }
    table.add("fftshift", "x axes?", shift(1));
    table.add("ifftshift", "x axes?", shift(-1));
    table.add("hilbert", "x", hilbert);
    table.add("spectrum", "x frame? hop? average? window? window_parameter? scale? sample_rate?", spectrum);
}

}  // namespace clw::formula
