// The third-octave levels of many channels, which stay on the device.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "support/support.hpp"

using bench::check;

namespace {

constexpr double rate = 48000;
constexpr int32_t bands = 31, band_of_1_khz = 17;

// Each channel is a tone at the centre of a band, from 1 kHz up or down, with an RMS of 1.
int32_t band_of(int32_t channel) { return band_of_1_khz - 10 + channel % 24; }

clw_handle tones(clw_handle context, int32_t channels, int32_t samples) {
    std::vector<float> x;
    for (int32_t channel = 0; channel < channels; ++channel) {
        const double radians =
            2 * std::acos(-1.0) * 1000 * std::pow(10, 0.1 * (band_of(channel) - band_of_1_khz)) / rate;
        for (int32_t n = 0; n < samples; ++n) x.push_back(static_cast<float>(std::sqrt(2.0) * std::sin(radians * n)));
    }
    return bench::upload(context, CLW_F32, {channels, samples}, x.data(),
                         static_cast<int64_t>(x.size() * sizeof(float)));
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run([&] {
        CLI::App app("Times the 31 third-octave levels of single samples at 48 kS/s.");
        std::string device;
        int32_t channels = 64, samples = 1 << 20;
        app.add_option("--device", device, "As for clw_open");
        app.add_option("--channels", channels)->check(CLI::Range(1, 4096));
        app.add_option("--samples", samples, "Of each channel")->check(CLI::Range(1 << 17, 1 << 28));
        CLI11_PARSE(app, argc, argv);
        const clw_handle context = bench::open_device(device);
        clw_handle formula = 0, result = 0;
        check(clw_formula_create(context, "octave_levels(x, rate).rms", &formula));
        check(clw_set_array(formula, "x", tones(context, channels, samples)));
        check(clw_set_number(formula, "rate", rate));
        const double seconds = bench::seconds_per_call([&] { check(clw_formula_run(formula, "", &result, 1)); },
                                                       [&] { check(clw_finish(context)); });
        std::vector<float> levels(static_cast<size_t>(channels) * bands);
        check(clw_array_read(result, levels.data(), static_cast<int64_t>(levels.size() * sizeof(float))));
        for (int32_t channel = 0; channel < channels; ++channel) {
            if (!(std::abs(levels[channel * bands + band_of(channel)] - 1) < 0.02))
                throw std::runtime_error(fmt::format("channel {} has a wrong level", channel));
        }
        fmt::print("{}\n{} bands of {} channels x {} samples: {:.3f} ms\n", bench::text(formula, "plan"), bands,
                   channels, samples, 1e3 * seconds);
        return 0;
    });
}
