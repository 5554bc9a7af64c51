// What a small call costs: a write, a kernel and a read through clwire, against the same in bare OpenCL. Also how long
// a release takes while the device is busy.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <numeric>

#include "support/bare_opencl.hpp"

using bench::check;
using bench::median;

namespace {

constexpr int rounds = 7;
constexpr const char* source = R"(
kernel void twice(global const float* in, global float* out) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }
kernel void spin(global uint* state, int steps) {
    uint x = state[0];
    for (int i = 0; i < steps; ++i) x = (x ^ x >> 7) * 69069 + 1;
    state[0] = x;
})";

using Floats = std::vector<float>;
using Trip = std::function<void(const Floats& in, Floats& out)>;

// The least that OpenCL allows: a plain queue, no events, arguments set once, and one wait, in the read.
Trip bare_trip(const cl::Program& program, int32_t count) {
    const auto context = program.getInfo<CL_PROGRAM_CONTEXT>();
    const size_t bytes = count * sizeof(float);
    const cl::CommandQueue queue(context);
    const cl::Buffer input(context, CL_MEM_READ_WRITE, bytes);
    const cl::Buffer output(context, CL_MEM_READ_WRITE, bytes);
    cl::Kernel kernel(program, "twice");
    kernel.setArg(0, input);
    kernel.setArg(1, output);
    // NOLINTNEXTLINE(bugprone-exception-escape): OpenCL-CLHPP's moves are noexcept, yet check the driver's status.
    return [=](const Floats& in, Floats& out) {
        queue.enqueueWriteBuffer(input, CL_FALSE, 0, bytes, in.data());
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(count));
        queue.enqueueReadBuffer(output, CL_TRUE, 0, bytes, out.data());
    };
}

clw_handle bind_new_array(clw_handle context, clw_handle kernel, const char* name, int32_t type, int32_t count) {
    clw_handle array = 0;
    check(clw_array_create(context, type, &count, 1, &array));
    check(clw_set_array(kernel, name, array));
    return array;
}

Trip clwire_trip(clw_handle context, int32_t count) {
    const int64_t bytes = count * sizeof(float);
    clw_handle kernel = 0;
    check(clw_kernel_create(context, source, "twice", "", &kernel));
    const clw_handle input = bind_new_array(context, kernel, "in", CLW_F32, count);
    const clw_handle output = bind_new_array(context, kernel, "out", CLW_F32, count);
    return [=](const Floats& in, Floats& out) {
        check(clw_array_write(input, in.data(), bytes));
        check(clw_kernel_run(kernel, &count, nullptr, 1));
        check(clw_array_read(output, out.data(), bytes));
    };
}

double time_trip(const Trip& trip, int32_t count, float first) {
    Floats in(count);
    Floats out(count);
    std::iota(in.begin(), in.end(), first);
    const double seconds = bench::seconds_per_call([&] { trip(in, out); }, [] {});
    if (!std::equal(in.begin(), in.end(), out.begin(), [](float x, float y) { return y == 2 * x; })) {
        throw std::runtime_error("a round trip gave a wrong result");
    }
    return seconds;
}

// The two take turns, so that a change in the machine's pace reaches both.
void compare_trips(clw_handle context, const std::vector<int32_t>& sizes_kib) {
    const cl::Program program(bench::bare_context(context), source, true);
    fmt::print("| write, kernel, read | bare OpenCL, us | clwire, us | ratio |\n|---|---|---|---|\n");
    for (const int32_t kib : sizes_kib) {
        const int32_t count = kib * 256;
        const Trip bare = bare_trip(program, count);
        const Trip ours = clwire_trip(context, count);
        std::vector<double> bare_seconds;
        std::vector<double> our_seconds;
        for (int round = 0; round < rounds; ++round) {
            bare_seconds.push_back(time_trip(bare, count, static_cast<float>(round)));
            our_seconds.push_back(time_trip(ours, count, static_cast<float>(round)));
        }
        fmt::print("| {} KiB | {:.1f} | {:.1f} | {:.2f} |\n", kib, 1e6 * median(bare_seconds),
                   1e6 * median(our_seconds), median(our_seconds) / median(bare_seconds));
    }
}

double milliseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// What a timer reads with no work between its start and its reading.
void time_timer(clw_handle context) {
    std::vector<double> readings(101);
    for (double& seconds : readings) {
        clw_handle timer = 0;
        check(clw_timer_start(context, &timer));
        check(clw_timer_read(timer, &seconds));
        check(clw_release(timer));
    }
    fmt::print("\nA timer around nothing reads {:.1f} us.\n", 1e6 * median(readings));
}

void time_releases(const std::string& device) {
    const int32_t one = 1;
    const uint32_t seed = 1;
    clw_handle context = 0;
    clw_handle kernel = 0;
    check(clw_open(device.c_str(), &context));
    // Without a pool, a release hands the memory back to the driver.
    check(clw_set_number(context, "pool_bytes", 0));
    check(clw_kernel_create(context, source, "spin", "", &kernel));
    check(clw_set_number(kernel, "steps", 3e7));
    const clw_handle state = bind_new_array(context, kernel, "state", CLW_U32, one);
    const clw_handle other = bind_new_array(context, kernel, "state", CLW_U32, 1 << 22);
    const auto start = [&] { check(clw_kernel_run(kernel, &one, nullptr, 1)); };
    const auto run = [&] {
        start();
        check(clw_finish(context));
    };
    check(clw_array_write(state, &seed, sizeof seed));
    run();
    fmt::print("\n| behind a kernel of {:.0f} ms | ms |\n|---|---|\n", milliseconds_of(run));
    check(clw_set_array(kernel, "state", state));
    start();
    fmt::print("| a small write | {:.3f} |\n",
               milliseconds_of([&] { check(clw_array_write(state, &seed, sizeof seed)); }));
    const std::pair<const char*, clw_handle> handles[] = {
        {"an idle array", other}, {"the kernel's array", state}, {"the kernel", kernel}, {"the context", context}};
    for (const auto& entry : handles) {
        fmt::print("| releasing {} | {:.3f} |\n", entry.first,
                   milliseconds_of([&] { check(clw_release(entry.second)); }));
    }
    fmt::print("| clw_shutdown | {:.3f} |\n", milliseconds_of([] { check(clw_shutdown()); }));
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run([&] {
        CLI::App app("Times small round trips through clwire and through bare OpenCL.");
        std::string device;
        std::vector<int32_t> sizes_kib = {1, 4, 16, 64, 256, 1024};
        app.add_option("--device", device, "As for clw_open");
        app.add_option("--kib", sizes_kib, "Sizes of the transfers")->check(CLI::Range(1, 16384));
        CLI11_PARSE(app, argc, argv);
        const clw_handle context = bench::open_device(device);
        compare_trips(context, sizes_kib);
        time_timer(context);
        time_releases(device);
        return 0;
    });
}
