// Formulas that are bound by memory, against the driver's own copy.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formula.hpp"
#include "parts.hpp"
#include "support/bare_opencl.hpp"

namespace bench {
namespace {

constexpr int32_t columns = 8192;
constexpr double epsilon = 0x1p-23;
constexpr double gain = 1.5;

double seconds_per_copy(clw_handle context, std::vector<float>& values) {
    const cl::Context bare = bare_context(context);
    const size_t bytes = values.size() * sizeof(float);
    const cl::CommandQueue queue(bare);
    const cl::Buffer from(bare, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, values.data());
    const cl::Buffer to(bare, CL_MEM_READ_WRITE, bytes);
    return seconds_per_call([&] { queue.enqueueCopyBuffer(from, to, 0, 0, bytes); }, [&] { queue.finish(); });
}

struct Case {
    const char* source;
    int64_t results;
    std::function<double(size_t)> expected;
    double tolerance;
};

}  // namespace

void time_bandwidth(clw_handle context, int64_t bytes) {
    const auto rows = static_cast<int32_t>(bytes / sizeof(float) / columns);
    const int64_t count = int64_t{rows} * columns;
    std::vector<float> x = noise<float>(count, 0, 1);
    const std::vector<float> offset = noise<float>(columns, -1, 1);
    std::vector<double> row_sums(rows);
    std::vector<double> column_sums(columns);
    double total = 0;
    for (int64_t i = 0; i < count; ++i) {
        row_sums[i / columns] += x[i];
        column_sums[i % columns] += x[i];
        total += x[i];
    }
    const auto chain = [&](size_t i) { return std::clamp(std::sqrt(x[i] * gain + 1) * x[i] - 0.25, 0.0, 1.0); };
    const Case cases[] = {
        {"clip(sqrt(x * gain + 1) * x - 0.25, 0, 1)", count, chain, 8 * epsilon},
        {"(x - offset) * gain", count, [&](size_t i) { return (x[i] - offset[i % columns]) * gain; }, 8 * epsilon},
        {"sum(x, axis=0)", columns, [&](size_t i) { return column_sums[i]; }, 4 * epsilon * rows},
        {"sum(x, axis=1)", rows, [&](size_t i) { return row_sums[i]; }, 4 * epsilon * columns},
        {"sum(x)", 1, [&](size_t) { return total; }, 4 * epsilon * count},
    };

    const double copy_seconds = seconds_per_copy(context, x);
    const double copy_rate = 2.0 * sizeof(float) * count / copy_seconds;
    fmt::print("| x is {} by {} F32 | kernels | ms | GB/s read and written | of the copy's |\n|---|---|---|---|---|\n",
               rows, columns);
    fmt::print("| clEnqueueCopyBuffer | | {:.3f} | {:.0f} | 1 |\n", 1e3 * copy_seconds, 1e-9 * copy_rate);
    const clw_handle matrix = upload(context, CLW_F32, {rows, columns}, x);
    const clw_handle row = upload(context, CLW_F32, {columns}, offset);
    for (const Case& job : cases) {
        const std::string source = job.source;
        Formula formula(context, source);
        formula.bind_array("x", matrix);
        if (source.find("offset") != std::string::npos) formula.bind_array("offset", row);
        if (source.find("gain") != std::string::npos) formula.bind_number("gain", gain);
        const int kernels = formula.prepare(NAN);
        const double seconds = formula.seconds_per_run();
        require_close(source, download<float>(formula.result(), job.results), job.expected, job.tolerance);
        const double rate = static_cast<double>(sizeof(float) * (count + job.results)) / seconds;
        fmt::print("| `{}` | {} | {:.3f} | {:.0f} | {:.2f} |\n", source, kernels, 1e3 * seconds, 1e-9 * rate,
                   rate / copy_rate);
    }
}

}  // namespace bench
