// clwire bench: how fast this device is, by route, and from what size it pays off.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>

#include "error.hpp"
#include "library.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr double burst_seconds = 0.02;
constexpr int bursts = 5;
constexpr int64_t most_mebibytes = 1024;
constexpr int32_t round_trip_length = 1024;
constexpr double usual_host_microseconds = 7;
constexpr int64_t c64_bytes = 8;

void print_row(const std::string& label, const std::string& first, const std::string& second = "") {
    fmt::print("{:<36}{:>12}{}\n", label, first, second.empty() ? "" : fmt::format("{:>12}", second));
    std::fflush(stdout);
}

// With three digits or more.
std::string figure(double value) {
    return fmt::format("{:.{}f}", value, std::max(0, 2 - static_cast<int>(std::floor(std::log10(value)))));
}

class Measurements {
public:
    Measurements(clw_handle context, int64_t bytes) : context_(context), bytes_(bytes), noise_(bytes / sizeof(float)) {
        std::minstd_rand random;
        for (float& value : noise_) value = std::uniform_real_distribution<float>(-1, 1)(random);
    }

    void ffts() {
        print_row("FFT, million samples a second", "native", "clFFT");
        for (const auto& [type, length] :
             {std::pair{CLW_C64, 1024}, {CLW_C64, 1009}, {CLW_C64, 65536}, {CLW_F32, 1000}, {CLW_F32, 4096}}) {
            const bool real = type == CLW_F32;
            const auto rows = static_cast<int32_t>(bytes_ / (real ? c64_bytes / 2 : c64_bytes) / length);
            const Handle input = noise(type, {rows, length}, real ? c64_bytes / 2 : c64_bytes);
            Handle output;
            by_route(fmt::format("{} {}", real ? "real" : "complex", length), "fft.backend", "clfft",
                     1e-6 * rows * length, [&] {
                         return clw_fft(input, real ? CLW_FFT_REAL_FORWARD : CLW_FFT_FORWARD, nullptr, 0, 0,
                                        output.result());
                     });
        }
    }

    void spectra() {
        print_row("Spectrum, million samples a second", "native", "clFFT");
        for (const int32_t type : {CLW_I16, CLW_IQ16}) {
            constexpr int32_t frame = 4096, average = 16;
            const auto samples = static_cast<int32_t>(bytes_ / c64_bytes);
            const Handle input = noise(type, {samples}, type == CLW_I16 ? 2 : 4);
            Handle output;
            by_route(fmt::format("{}, means of {} frames of {}", type == CLW_I16 ? "I16" : "I/Q", average, frame),
                     "fft.backend", "clfft", 1e-6 * samples, [&] {
                         return clw_spectrum(input, 0, frame, 0, average, CLW_WINDOW_HANNING, NAN, CLW_SCALE_POWER, 0,
                                             output.result());
                     });
        }
    }

    void products() {
        print_row("Matrix product, GFLOP/s", "native", "CLBlast");
        int32_t order = 64;
        while (int64_t{16} * order * order * 4 <= bytes_) order *= 2;
        const Handle single = noise(CLW_F32, {order, order}, sizeof(float));
        for (const int32_t type : {CLW_F32, CLW_F64}) {
            if (type == CLW_F64 && device_number(device_of(context_), "fp64") == 0) continue;
            Handle a, c;
            check(clw_array_copy(single, type, a.result()));
            by_route(fmt::format("{} {} x {}", type == CLW_F32 ? "single" : "double", order, order), "blas.backend",
                     "clblast", 2e-9 * std::pow(order, 3),
                     [&] { return clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, a, a, 0, 0, c.result()); });
        }
    }

    void transfers() {
        print_row("Transfer, GB/s", "write", "read");
        const Handle array = create_array(context_, CLW_U8, {static_cast<int32_t>(bytes_)});
        const auto both_ways = [&](const char* label, void* data) {
            const auto rate = [&](const Call& call) {
                return figure(1e-9 * static_cast<double>(bytes_) / seconds_of(call));
            };
            const std::string write = rate([&] { return clw_array_write(array, data, bytes_); });
            print_row(label, write, rate([&] { return clw_array_read(array, data, bytes_); }));
        };
        both_ways("  ordinary memory", noise_.data());
        void* pinned = nullptr;
        Handle loan;
        check(clw_host_allocate(context_, bytes_, &pinned, loan.result()));
        std::memcpy(pinned, noise_.data(), bytes_);
        both_ways("  clw_host_allocate's memory", pinned);
    }

    // The device pays off from the least size at which it wins, if it wins at all larger ones too.
    void round_trips(double host_microseconds) {
        print_row(fmt::format("Write, FFTs of {} and read, us", round_trip_length), "device", "host");
        std::vector<float> result(noise_.size());
        int32_t pays_from = 0;
        for (int32_t rows = 1; int64_t{rows} * round_trip_length * c64_bytes <= bytes_; rows *= 4) {
            const int64_t bytes = int64_t{rows} * round_trip_length * c64_bytes;
            const Handle input = create_array(context_, CLW_C64, {rows, round_trip_length});
            Handle output;
            const double microseconds = 1e6 * seconds_of([&] {
                                            check(clw_array_write(input, noise_.data(), bytes));
                                            check(clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, output.result()));
                                            return clw_array_read(output, result.data(), bytes);
                                        });
            print_row("  " + counted(rows, "FFT"), figure(microseconds), figure(rows * host_microseconds));
            pays_from = microseconds >= rows * host_microseconds ? 0 : pays_from == 0 ? rows : pays_from;
        }
        fmt::print("Against a host that takes {} us an FFT, the device {}.\n", host_microseconds,
                   pays_from == 0 ? "does not pay off for FFTs alone at these sizes"
                                  : fmt::format("pays off from {} a call", counted(pays_from, "FFT")));
    }

private:
    using Call = std::function<clw_status()>;

    // The bits of random floats serve as random integers too.
    Handle noise(int32_t type, const std::vector<int32_t>& shape, int64_t bytes) const {
        for (const int32_t length : shape) bytes *= length;
        Handle array = create_array(context_, type, shape);
        check(clw_array_write(array, noise_.data(), bytes));
        return array;
    }

    // Of the fastest burst, after a call that compiles.
    double seconds_of(const Call& call) const {
        const auto burst = [&](int calls) {
            const auto start = std::chrono::steady_clock::now();
            for (int i = 0; i < calls; ++i) check(call());
            check(clw_finish(context_));
            return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
        };
        burst(1);
        double fastest = burst(1);
        const int calls = static_cast<int>(std::clamp(burst_seconds / fastest, 1.0, 1000.0));
        for (int i = 0; i < bursts; ++i) fastest = std::min(fastest, burst(calls));
        return fastest;
    }

    // A back end may refuse a call, or leave it to the other.
    void by_route(const std::string& label, const char* option, const char* library, double work,
                  const Call& call) const {
        const auto rate = [&](const char* backend) -> std::string {
            check(clw_set_text(context_, option, backend));
            const clw_status status = call();
            if (status == CLW_ERROR_UNSUPPORTED) return "refused";
            check(status);
            return object_text(context_, "route").rfind(backend, 0) == 0 ? figure(work / seconds_of(call)) : "refused";
        };
        const std::string native = rate("native");
        print_row("  " + label, native, rate(library));
        check(clw_set_text(context_, option, "auto"));
    }

    clw_handle context_;
    int64_t bytes_;
    std::vector<float> noise_;
};

class Bench : public Subcommand {
    void declare(Arguments& arguments) override {
        arguments.text("--device", "DEVICE", device_help, device_);
        arguments.choice("--only", "Only this part", {"fft", "spectrum", "gemm", "transfer", "payoff"}, only_);
        arguments.integer("--mib", "N", "Data a call, in MiB (default: 8 to 256, by the device's size)", 1,
                          most_mebibytes, mebibytes_);
        arguments.option("--host-us", "TIME",
                         fmt::format("Microseconds that your present code takes for a complex FFT of {} (default: {})",
                                     round_trip_length, usual_host_microseconds),
                         [this](const std::string& typed) {
                             host_microseconds_ = parse_number(typed).value_or(0);
                             if (host_microseconds_ < 0.001)
                                 throw UsageError("use a number from 0.001, with a decimal point");
                         });
        arguments.footer(
            "Rates are of data that is already on the device. The host's time is not measured: time your own FFT and\n"
            "pass it. Close other programs that use the device first. `clwire selftest` checks the results.");
    }

    void run() override {
        const Handle context = open_context(device_);
        const int32_t device = device_of(context);
        const auto number = [&](const char* property) { return static_cast<int64_t>(device_number(device, property)); };
        const int64_t usual =
            std::clamp<int64_t>(std::min(4 * number("compute_units"), number("memory_bytes") >> 24), 8, 256);
        const int64_t mebibytes = mebibytes_.value_or(usual);
        fmt::print("{}, {} MiB a call\n", printable(device_text(device, "name")), mebibytes);
        Measurements measure(context, mebibytes << 20);
        const auto starts = [&](const char* part) {
            const bool wanted = only_.empty() || only_ == part;
            if (wanted) fmt::print("\n");
            return wanted;
        };
        if (starts("fft")) measure.ffts();
        if (starts("spectrum")) measure.spectra();
        if (starts("gemm")) measure.products();
        if (starts("transfer")) measure.transfers();
        if (starts("payoff")) measure.round_trips(host_microseconds_);
    }

    std::string device_, only_;
    std::optional<int64_t> mebibytes_;
    double host_microseconds_ = usual_host_microseconds;
};

const Registration<Bench> bench_command("bench", "Measure a device's rates, and the size from which it pays off");

}  // namespace
}  // namespace cli
