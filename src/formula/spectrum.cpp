#include "formula/spectrum.hpp"

#include <clwire/spectrum.h>

#include <numeric>

#include "array/copy.hpp"
#include "fft/fft.hpp"
#include "fft/host_math.hpp"
#include "fft/router.hpp"
#include "formula/graph/fusion.hpp"
#include "formula/graph/views.hpp"

namespace clw {
namespace {

bool is_density(int32_t scale) { return scale == CLW_SCALE_DENSITY || scale == CLW_SCALE_DENSITY_DB; }

void check_settings(const SpectrumSettings& settings) {
    if (settings.hop < 0)
        fail(CLW_ERROR_ARGUMENT, "hop is {}; use 0 for frames that do not overlap, or more", settings.hop);
    if (settings.average < 0)
        fail(CLW_ERROR_ARGUMENT, "average is {}; use 0 for all frames, or more", settings.average);
    if (settings.scale < CLW_SCALE_POWER || settings.scale > CLW_SCALE_DENSITY_DB) {
        fail(CLW_ERROR_ARGUMENT,
             "scale is {}; use CLW_SCALE_POWER (0), _DENSITY (1), _AMPLITUDE_RMS (2), _POWER_DB (3) or _DENSITY_DB (4)",
             settings.scale);
    }
    const double rate = settings.sample_rate;
    if (is_density(settings.scale) && !(rate >= 1e-30 && rate <= 1e30)) {
        fail(CLW_ERROR_ARGUMENT, "sample_rate is {}, but a density needs samples a second, from 1e-30 to 1e30", rate);
    }
}

// The window over its sum, so that a tone keeps its amplitude and large integers cannot overflow the power.
std::vector<double> normalised_window(const SpectrumProblem& problem) {
    std::vector<double> window = window_values(problem.window, problem.frame);
    const double sum = std::accumulate(window.begin(), window.end(), 0.0L);
    if (!(sum > 1e-30)) {
        fail(CLW_ERROR_ARGUMENT, "window {} with window_parameter {} is zero over a frame of {}; use a wider one",
             problem.window.code, problem.window.parameter, problem.frame);
    }
    for (double& value : window) value /= sum;
    return window;
}

}  // namespace

NamedCodes scale_names() {
    return {{"power", CLW_SCALE_POWER},
            {"density", CLW_SCALE_DENSITY},
            {"amplitude_rms", CLW_SCALE_AMPLITUDE_RMS},
            {"power_db", CLW_SCALE_POWER_DB},
            {"density_db", CLW_SCALE_DENSITY_DB}};
}

LoadHook one_sided_factors(Recipe& recipe, ElementType precision, int64_t frame) {
    return load_from(recipe.table(fmt::format("one side of {}", frame), precision, {frame / 2 + 1}, [frame] {
        HostValues factors(frame / 2 + 1, 2.0);
        factors.front() = 1;
        if (frame % 2 == 0) factors.back() = 1;
        return factors;
    }));
}

SpectrumProblem spectrum_problem(ElementType input, const Shape& shape, const SpectrumSettings& settings) {
    check_settings(settings);
    SpectrumProblem problem{settings, 0, {}};
    problem.axis = checked_axis(settings.axis, shape, "axis");
    const int64_t samples = shape[problem.axis];
    if (problem.frame == 0) problem.frame = samples;
    check_fft_length(problem.frame, "frame");
    if (problem.hop == 0) problem.hop = problem.frame;
    if (!is_density(problem.scale)) problem.sample_rate = 0;
    const int64_t frames = samples == 0 || samples < problem.frame ? 0 : (samples - problem.frame) / problem.hop + 1;
    if (problem.average == 0) problem.average = frames;
    problem.spectra = frames == 0 ? 0 : frames / problem.average;
    problem.output_shape = without(shape, problem.axis);
    problem.output_shape.push_back(problem.spectra);
    problem.output_shape.push_back(is_complex(input) || problem.frame == 0 ? problem.frame : problem.frame / 2 + 1);
    return problem;
}

Graph spectrum_graph(Recipe& recipe, const Graph& samples, const SpectrumProblem& problem, ElementType precision) {
    const std::vector<double> window = normalised_window(problem);
    const Operand weights =
        recipe.table(fmt::format("window {} {}", problem.window.code, problem.window.parameter), precision,
                     {problem.frame}, [window] { return HostValues(window.begin(), window.end()); });
    // A bin's width times the window's noise bandwidth is the sample rate times the sum of the squares.
    const double squares = std::inner_product(window.begin(), window.end(), window.begin(), 0.0L);
    const double divisor = problem.average * (is_density(problem.scale) ? problem.sample_rate * squares : 1);
    const int last = rank_of(samples->shape) - 1;

    Graph x = graph::move_axis(samples, problem.axis, last);
    x = graph::convert(x, is_complex(x->type) ? complex_type(precision) : precision);
    x = graph::frames(x, last, problem.spectra * problem.average, problem.hop, problem.frame);
    x = graph::frames(x, last, problem.spectra, problem.average, problem.average);
    x = graph::multiply(x, graph::source(load_from(weights)));
    x = graph::fft(x, is_complex(x->type) ? FftKind::forward : FftKind::real_forward, last + 2, problem.frame);
    x = graph::multiply(graph::reduce(graph::abs2(x), Reduction::sum, last + 1),
                        graph::source(constant(precision, 1 / divisor)));
    if (!is_complex(samples->type))
        x = graph::multiply(x, graph::source(one_sided_factors(recipe, precision, problem.frame)));
    if (problem.scale == CLW_SCALE_AMPLITUDE_RMS) return graph::element_wise({precision, "sqrt($0)"}, {x});
    const bool in_decibels = problem.scale == CLW_SCALE_POWER_DB || problem.scale == CLW_SCALE_DENSITY_DB;
    return in_decibels ? graph::element_wise({precision, "10 * log10($0)"}, {x}) : x;
}

Array spectrum(Context& context, const Array& samples, const SpectrumSettings& settings,
               const std::optional<Array>& given) {
    const SpectrumProblem problem = spectrum_problem(samples.type, samples.shape(), settings);
    Array output = result_array(context, given, context.precision_for(samples.type), problem.output_shape, "output");
    if (output.count() == 0) return output;
    const Array source = apart_from(context, samples, output);
    const PlanKey key("spectrum", problem.axis, problem.frame, problem.hop, problem.average, problem.window.code,
                      problem.window.parameter, problem.scale, problem.sample_rate);
    compute_with_fft(context, key, {&source, &output},
                     [&](Recipe& recipe, const std::vector<Operand>& operands, FftBackend backend) {
                         const Graph result =
                             spectrum_graph(recipe, graph::source(load_from(operands[0])), problem, output.type);
                         add_graph(recipe, backend, {{result, operands[1]}});
                     });
    return output;
}

}  // namespace clw
