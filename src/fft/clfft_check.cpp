#include "fft/clfft_check.hpp"

#include <random>

#include "array/copy.hpp"
#include "array/host_values.hpp"
#include "array/views.hpp"
#include "fft/host_math.hpp"

namespace clw {
namespace {

// clFFT does not notice if the driver fails to take the number of rows, and its last work-group then runs past them.
constexpr int64_t values_in_a_group = 8192;

struct KnownAnswer {
    HostValues input, output;
};

KnownAnswer known_answer(FftKind kind, int64_t length) {
    const bool real = is_real(kind);
    std::mt19937 random(static_cast<uint32_t>(length));
    std::uniform_real_distribution<double> uniform(-1, 1);
    HostValues signal(length);
    for (auto& value : signal) value = {uniform(random), real ? 0 : uniform(random)};
    HostValues spectrum = host_dft(signal);
    if (real) spectrum.resize(length / 2 + 1);
    if (is_forward(kind)) return {signal, spectrum};
    return {spectrum, signal};
}

}  // namespace

void check_known_answer(Context& context, const ClfftPlan& plan, const ClfftProblem& problem) {
    const int64_t spare_rows = values_in_a_group / problem.length;
    const auto rows_of = [&](ElementType type, int64_t length) {
        Array rows = allocate(context, type, {problem.rows + spare_rows, length});
        fill(context, rows, 0);
        return rows;
    };
    const Array input =
        rows_of(input_type(problem.kind, problem.precision), input_length(problem.kind, problem.length));
    const Array output =
        rows_of(output_type(problem.kind, problem.precision), output_length(problem.kind, problem.length));
    const KnownAnswer known = known_answer(problem.kind, problem.length);
    const Bytes noise = encode(input.type, known.input);
    std::vector<int64_t> rows{0, problem.rows - 1};
    if (spare_rows > 0) rows.push_back(problem.rows);
    for (const int64_t row : rows) write_array(context, slice(input, 0, row, 1, 1), noise.data());
    plan.run(context, *input.storage, *output.storage);

    const bool in_double = is_double(problem.precision);
    for (const int64_t row : rows) {
        const double error = relative_error(values_of(context, slice(output, 0, row, 1, 1)), known.output);
        const double expected = row < problem.rows ? 0 : 1;  // a spare row keeps its zeros
        if (std::abs(error - expected) <= (in_double ? 1e-13 : 1e-5)) continue;
        fail(CLW_ERROR_UNSUPPORTED,
             "clFFT failed its known-answer check at length {} on {} (relative error {:.2g}); set fft.backend to auto "
             "or native",
             problem.length, context.device().info.name, error);
    }
}

}  // namespace clw
