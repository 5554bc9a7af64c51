#include "fft/fft.hpp"

#include <algorithm>

#include "array/copy.hpp"
#include "array/pending_checks.hpp"
#include "codegen/index_maps.hpp"
#include "fft/router.hpp"

namespace clw {
namespace {

FftKind checked_kind(int32_t kind, ElementType input) {
    if (kind < CLW_FFT_FORWARD || kind > CLW_FFT_REAL_INVERSE) {
        fail(CLW_ERROR_ARGUMENT,
             "kind is {}; use CLW_FFT_FORWARD (0), _INVERSE (1), _REAL_FORWARD (2) or _REAL_INVERSE (3)", kind);
    }
    if (kind == CLW_FFT_REAL_FORWARD && is_complex(input)) {
        fail(CLW_ERROR_TYPE, "input is {}, but CLW_FFT_REAL_FORWARD takes real values; use CLW_FFT_FORWARD",
             info(input).name);
    }
    return static_cast<FftKind>(kind);
}

std::vector<int> checked_axes(const std::vector<int32_t>& axes, const Shape& shape) {
    if (axes.empty()) return {checked_axis(-1, shape, "the default axis")};
    std::vector<int> checked;
    for (const int32_t given : axes) {
        const int axis = checked_axis(given, shape, fmt::format("axes[{}]", checked.size()));
        if (std::find(checked.begin(), checked.end(), axis) != checked.end()) {
            fail(CLW_ERROR_ARGUMENT, "axes names axis {} twice; list each once", axis);
        }
        checked.push_back(axis);
    }
    return checked;
}

int64_t default_length(FftKind kind, int64_t values) {
    if (kind != FftKind::real_inverse || values == 0) return values;
    if (values == 1)
        fail(CLW_ERROR_SHAPE, "length is 0, which for a real inverse of 1 bin means no samples; give the length");
    return 2 * (values - 1);
}

}  // namespace

void check_fft_length(int64_t length, std::string_view name) {
    if (length < 0) fail(CLW_ERROR_ARGUMENT, "{} is {}; use 0 for the input's own, or more", name, length);
    if (length > max_fft_length) {
        fail(CLW_ERROR_LIMIT, "{} is {}, and the limit of one transform is {} (2^27)", name, length, max_fft_length);
    }
}

FftProblem fft_problem(ElementType input, const Shape& shape, int32_t kind, const std::vector<int32_t>& axes,
                       int64_t length, ElementType precision) {
    FftProblem problem{checked_kind(kind, input), precision, checked_axes(axes, shape), length, shape};
    const int last = problem.axes.back();
    if (length == 0) problem.length = default_length(problem.kind, shape[last]);
    for (const int axis : problem.axes) check_fft_length(axis == last ? problem.length : shape[axis], "length");
    problem.output_shape[last] = problem.length == 0 ? 0 : output_length(problem.kind, problem.length);
    return problem;
}

// The complex transforms work in place: on the output, or before a real inverse on a temporary.
void add_fft(Recipe& recipe, FftBackend backend, const FftProblem& problem, const LoadHook& input,
             const Operand& output) {
    const int last = problem.axes.back();
    const std::vector<int> others = without(problem.axes, static_cast<int>(problem.axes.size()) - 1);
    LoadHook load = resized(converted(input, input_type(problem.kind, problem.precision)), last,
                            input_length(problem.kind, problem.length));
    const auto add = [&](FftKind kind, int axis, const Operand& target) {
        add_transform(recipe, backend,
                      {kind, axis, axis == last ? problem.length : load.shape[axis], load, store_to(target), {}});
        load = load_from(target);
    };
    if (problem.kind != FftKind::real_inverse) {
        add(problem.kind, last, output);
        for (const int axis : others) add(is_forward(problem.kind) ? FftKind::forward : FftKind::inverse, axis, output);
        return;
    }
    if (!others.empty()) {
        const Operand spectrum = recipe.temporary(load.type, load.shape);
        for (const int axis : others) add(FftKind::inverse, axis, spectrum);
    }
    add(problem.kind, last, output);
}

Array fft(Context& context, const Array& input, const FftProblem& problem, const std::optional<Array>& given) {
    Array output =
        result_array(context, given, output_type(problem.kind, problem.precision), problem.output_shape, "output");
    if (output.count() == 0) return output;
    std::optional<Array> apart;
    if (may_overlap(input, output) && !same_elements(input, output)) apart = dense_copy(context, input);
    const Array& source = apart ? *apart : input;
    compute_with_fft(context, PlanKey("fft", problem.kind, problem.axes, problem.length), {&source, &output},
                     [&](Recipe& recipe, const std::vector<Operand>& operands, FftBackend backend) {
                         add_fft(recipe, backend, problem, load_from(operands[0]), operands[1]);
                     });
    set_pending_checks(output, pending_checks_of(source));
    return output;
}

}  // namespace clw
