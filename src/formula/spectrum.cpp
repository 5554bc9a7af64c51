#include "formula/spectrum.hpp"

#include <clwire/spectrum.h>

#include <algorithm>
#include <numeric>

#include "formula/graph/precision.hpp"
#include "formula/single_call.hpp"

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

using graph::Number;
using graph::Quantity;

// Checked settings, with the defaults that follow from the input filled in. Where its length varies, a `frame` or an
// `average` of 0 still stands for all that a block has.
struct SpectrumProblem : SpectrumSettings {
    Shape output_shape;
};

SpectrumProblem spectrum_problem(ElementType input, const Shape& shape, const SpectrumSettings& settings) {
    check_settings(settings);
    SpectrumProblem problem{settings, {}};
    problem.axis = checked_axis(settings.axis, shape, "axis");
    const int64_t samples = shape[problem.axis];
    if (problem.frame == 0 && samples != graph::varies) problem.frame = samples;
    check_fft_length(problem.frame, "frame");
    if (problem.hop == 0) problem.hop = problem.frame;
    if (!is_density(problem.scale)) problem.sample_rate = 0;
    if (samples == graph::varies) return problem;
    const int64_t frames = samples == 0 || samples < problem.frame ? 0 : (samples - problem.frame) / problem.hop + 1;
    problem.average = problem.average == 0 ? std::max<int64_t>(frames, 1) : std::min(problem.average, frames + 1);
    problem.output_shape = without(shape, problem.axis);
    problem.output_shape.push_back(frames / problem.average);
    problem.output_shape.push_back(is_complex(input) || problem.frame == 0 ? problem.frame : problem.frame / 2 + 1);
    return problem;
}

// The window over its sum, so that a tone keeps its amplitude and large integers cannot overflow the power.
class NormalisedWindow {
public:
    explicit NormalisedWindow(const Window& window) : window_(window) {}

    const std::vector<double>& of_length(int64_t length) {
        if (static_cast<int64_t>(values_.size()) == length) return values_;
        std::vector<double> values = window_values(window_, length);
        const double sum = std::accumulate(values.begin(), values.end(), 0.0L);
        if (length > 0 && !(sum > 1e-30)) {
            fail(CLW_ERROR_ARGUMENT, "window {} with window_parameter {} is zero over a frame of {}; use a wider one",
                 window_.code, window_.parameter, length);
        }
        for (double& value : values) value /= sum;
        return values_ = std::move(values);
    }

private:
    Window window_;
    std::vector<double> values_;
};

// What each bin's power is multiplied by. One side of a real signal's spectrum stands for both, and a bin's width times
// the window's noise bandwidth is the sample rate times the sum of the window's squares.
graph::Tabulate bin_factors(const std::shared_ptr<NormalisedWindow>& window, bool one_sided, double sample_rate) {
    return [=](const std::vector<Number>& numbers) {
        const int64_t frame = std::max<int64_t>(Quantity(numbers[1]).whole(), 1);
        double factor = 1;
        if (sample_rate != 0) {
            const std::vector<double>& weights = window->of_length(frame);
            factor /= sample_rate * std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0L);
        }
        std::vector<Number> factors(static_cast<size_t>(numbers[0].real()), one_sided ? 2 * factor : factor);
        factors.front() = factor;
        if (frame % 2 == 0) factors.back() = factor;
        return factors;
    };
}

struct Averaged {
    graph::Value sums;  // [channels..., spectra, bins]
    Quantity frames;    // in each
};

Averaged sum_frames(graph::Value x, const SpectrumProblem& problem, int64_t longest_kept,
                    const std::function<graph::Value(graph::Value)>& power) {
    const int last = x.last_axis();
    const int64_t frame = problem.frame, hop = problem.hop, average = problem.average;
    if (frame == 0) {
        const graph::Value all = graph::with_unit_axis(power(x), last);
        return {average > 1 || x.shape()[last] == 0 ? graph::slice(all, last, 0, 0) : all, 1};
    }
    if (average == 0) {
        const graph::Value frames = graph::frames(x, last, frame, hop);
        return {graph::with_unit_axis(graph::fold(power(frames), Reduction::sum, last), last),
                graph::length_of(frames, last)};
    }
    const int64_t span = (average - 1) * hop + frame;
    if (x.shape()[last] == graph::varies && span > std::max(longest_kept, frame))
        return {graph::totals(power(graph::frames(x, last, frame, hop)), last, average), average};
    const graph::Value frames = graph::frames(graph::frames(x, last, span, average * hop), last + 1, frame, hop);
    return {graph::fold(power(frames), Reduction::sum, last + 1), average};
}

}  // namespace

NamedCodes scale_names() {
    return {{"power", CLW_SCALE_POWER},
            {"density", CLW_SCALE_DENSITY},
            {"amplitude_rms", CLW_SCALE_AMPLITUDE_RMS},
            {"power_db", CLW_SCALE_POWER_DB},
            {"density_db", CLW_SCALE_DENSITY_DB}};
}

graph::Value spectra(graph::Value samples, const SpectrumSettings& settings, ElementType precision, bool minds_offset,
                     int64_t longest_kept) {
    const SpectrumProblem problem = spectrum_problem(samples.type(), samples.shape(), settings);
    graph::Graph& graph = samples.graph();
    const bool is_real = !is_complex(samples.type());
    const ElementType exact = minds_offset ? ElementType::f64 : precision;
    const auto floating = [&](graph::Value values) {
        return graph::convert(values, is_real ? exact : complex_type(exact));
    };
    const graph::Value x = graph::move_axis(minds_offset ? graph::unconverted(samples) : floating(samples),
                                            problem.axis, samples.last_axis());
    const Quantity frame = problem.frame == 0 ? graph::length_of(x, x.last_axis()) : problem.frame;

    const auto window = std::make_shared<NormalisedWindow>(problem.window);
    if (problem.frame <= x.shape().back() || x.shape().back() == graph::varies) window->of_length(problem.frame);
    const std::string name = fmt::format("window {} {}", problem.window.code, problem.window.parameter);
    const graph::Value weights = graph::table(graph, name, exact, {frame}, [window](const auto& numbers) {
        const std::vector<double>& values = window->of_length(Quantity(numbers[0]).whole());
        return std::vector<Number>(values.begin(), values.end());
    });
    const Averaged averaged = sum_frames(x, problem, longest_kept, [&](graph::Value frames) {
        const FftKind kind = is_real ? FftKind::real_forward : FftKind::forward;
        return graph::abs2(graph::transformed(graph::multiply(floating(frames), weights),
                                              {{kind, frames.last_axis(), frame}}, precision, minds_offset));
    });

    const Quantity share =
        graph::calculate([](const Number* n) -> Number { return 1 / std::max(n[0].real(), 1.0); }, {averaged.frames});
    graph::Value y = graph::multiply(averaged.sums, graph::number(graph, share, precision));
    if (is_real || is_density(problem.scale)) {
        const std::string title = fmt::format("factors of {} at {} {}", name, problem.sample_rate, is_real);
        y = graph::multiply(y, graph::table(graph, title, precision, {is_real ? frame / 2 + 1 : 1, frame},
                                            bin_factors(window, is_real, problem.sample_rate)));
    }
    if (problem.scale == CLW_SCALE_AMPLITUDE_RMS) return graph::map(graph::square_root(precision), {y});
    const bool in_decibels = problem.scale == CLW_SCALE_POWER_DB || problem.scale == CLW_SCALE_DENSITY_DB;
    return in_decibels ? graph::map({precision, "10 * log10($0)"}, {y}) : y;
}

Array spectrum(Context& context, const Array& samples, const SpectrumSettings& settings,
               const std::optional<Array>& given) {
    const SpectrumProblem problem = spectrum_problem(samples.type, samples.shape(), settings);
    Array output = result_array(context, given, context.precision_for(samples.type), problem.output_shape, "output");
    if (output.count() == 0) return output;
    const bool centres = minds_offset(context, samples.type);
    const PlanKey key("spectrum", problem.axis, problem.frame, problem.hop, problem.average, problem.window.code,
                      problem.window.parameter, problem.scale, problem.sample_rate, centres);
    compute_graph(context, key, samples, output,
                  [&](graph::Value x) { return spectra(x, problem, output.type, centres); });
    return output;
}

}  // namespace clw
