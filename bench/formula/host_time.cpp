// What running a small formula again costs the calling thread, beyond launching as many kernels in bare OpenCL.
#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "dft.hpp"
#include "formula.hpp"
#include "parts.hpp"
#include "support/bare_opencl.hpp"

namespace bench {
namespace {

constexpr int32_t length = 1024;
constexpr int rounds = 201;
// Few enough that no queue fills up, so that no call waits for the device.
constexpr int burst = 8;

double microseconds_per_call(const std::function<void()>& call) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < burst; ++i) call();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / burst;
}

// The least that OpenCL allows: a plain queue, no events, and arguments set once.
class BareLauncher {
public:
    explicit BareLauncher(const cl::Context& context)
        : queue_(context),
          buffer_(context, CL_MEM_READ_WRITE, length * sizeof(float)),
          kernel_(cl::Program(context, "kernel void one(global float* y) { y[get_global_id(0)] = 1; }", true), "one") {
        kernel_.setArg(0, buffer_);
    }

    void launch(int kernels) const {
        for (int i = 0; i < kernels; ++i) queue_.enqueueNDRangeKernel(kernel_, cl::NullRange, cl::NDRange(length));
    }
    void finish() const { queue_.finish(); }

private:
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
    cl::Kernel kernel_;
};

struct Case {
    const char* source;
    int64_t results;
    std::function<double(size_t)> expected_over_gain;
    double largest;
};

}  // namespace

void time_host(clw_handle context) {
    const std::vector<float> x = noise<float>(length, 0, 1);
    const double mean = std::accumulate(x.begin(), x.end(), 0.0) / length;
    const Complexes bins = dft({x.begin(), x.end()}, -1);
    const Case cases[] = {
        {"gain * x", length, [&](size_t i) { return x[i]; }, 1},
        {"gain * (x - mean(x))", length, [&](size_t i) { return x[i] - mean; }, 1},
        {"gain * abs(rfft(x))", length / 2 + 1, [&](size_t k) { return std::abs(bins[k]); }, length * mean},
    };
    const BareLauncher bare(bare_context(context));
    const clw_handle input = upload(context, CLW_F32, {length}, x);
    fmt::print(
        "| host time, x is {} F32 | kernels | bare launches, us | run, us | added, us | added with a new gain |\n",
        length);
    fmt::print("|---|---|---|---|---|---|\n");
    for (const Case& job : cases) {
        Formula formula(context, job.source);
        double gain = 1;
        formula.bind_array("x", input);
        formula.bind_number("gain", gain);
        const int kernels = formula.prepare(NAN);
        std::vector<double> launches, runs, changed_runs;
        for (int round = 0; round < rounds; ++round) {
            launches.push_back(microseconds_per_call([&] { bare.launch(kernels); }));
            bare.finish();
            runs.push_back(microseconds_per_call([&] { formula.run(); }));
            check(clw_finish(context));
            changed_runs.push_back(microseconds_per_call([&] {
                formula.bind_number("gain", ++gain);
                formula.run();
            }));
            check(clw_finish(context));
        }
        require_close(
            job.source, download<float>(formula.result(), job.results),
            [&](size_t i) { return gain * job.expected_over_gain(i); }, 8 * 0x1p-23 * gain * job.largest);
        fmt::print("| `{}` | {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} |\n", job.source, kernels, median(launches),
                   median(runs), median(runs) - median(launches), median(changed_runs) - median(launches));
    }
}

}  // namespace bench
