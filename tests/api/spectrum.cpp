#include <cfloat>
#include <cmath>

#include "support/clfft.hpp"
#include "support/fft_oracle.hpp"

using namespace test;

namespace {

struct Settings {
    int32_t frame, hop, average, window, scale;
};

constexpr double sample_rate = 48000;

Values window_of(clw_handle context, int32_t window, int32_t length, double parameter = NAN) {
    clw_handle array = 0;
    OK(clw_window(context, window, parameter, length, CLW_F64, &array));
    return read(array);
}

// One channel's spectra by their definition, as linear power or density.
Values reference_spectra(const Values& samples, bool two_sided, const Values& window, Settings s) {
    const auto length = static_cast<int32_t>(samples.size());
    const int32_t frames = (length - s.frame) / s.hop + 1;
    if (s.average == 0) s.average = frames;
    double sum = 0;
    double squares = 0;
    for (const auto& w : window) sum += w.real(), squares += std::norm(w);
    const double bandwidth = sample_rate / s.frame * (s.frame * squares / (sum * sum));
    const bool density = s.scale == CLW_SCALE_DENSITY || s.scale == CLW_SCALE_DENSITY_DB;
    Tensor all{{frames, s.frame}, {}};
    for (int32_t n = 0; n < frames * s.frame; ++n)
        all.values.push_back(samples[n / s.frame * s.hop + n % s.frame] * window[n % s.frame]);
    all = reference_fft(all, CLW_FFT_FORWARD, {1}, 0);
    const int32_t bins = two_sided ? s.frame : s.frame / 2 + 1;
    Values spectra(frames / s.average * bins);
    for (int32_t f = 0; f < frames / s.average * s.average; ++f) {
        for (int32_t k = 0; k < bins; ++k) {
            const double sides = two_sided || k == 0 || 2 * k == s.frame ? 1 : 2;
            spectra[f / s.average * bins + k] +=
                sides * std::norm(all.values[f * s.frame + k]) / (sum * sum) / s.average / (density ? bandwidth : 1);
        }
    }
    return spectra;
}

Values linear(Values values, int32_t scale) {
    for (auto& value : values) {
        if (scale == CLW_SCALE_AMPLITUDE_RMS) value *= value;
        if (scale >= CLW_SCALE_POWER_DB) value = std::pow(10, value.real() / 10);
    }
    return values;
}

// Three channels, one after the other or interleaved. Gives the number of kernels that the call launched.
double check_spectrum(clw_handle context, int32_t type, int32_t samples, bool interleaved, const Settings& s) {
    INFO("type ", type, " frame ", s.frame, " schedule ", text(context, "schedule"));
    std::mt19937 random(samples);
    const Values values = random_values(random, type, 3 * samples);
    const clw_handle input = create(context, type, interleaved ? Shape{samples, 3} : Shape{3, samples}, values);
    const double parameter = s.window == CLW_WINDOW_KAISER ? 5 : NAN;
    const Values window = window_of(context, s.window, s.frame, parameter);
    Values expected;
    for (int32_t channel = 0; channel < 3; ++channel) {
        Values line;
        for (int32_t n = 0; n < samples; ++n)
            line.push_back(values[interleaved ? 3 * n + channel : channel * samples + n]);
        const Values spectra = reference_spectra(line, is_complex(type), window, s);
        expected.insert(expected.end(), spectra.begin(), spectra.end());
    }
    clw_handle output = 0;
    const auto run = [&] {
        OK(clw_spectrum(input, interleaved ? 0 : -1, s.frame, s.hop, s.average, s.window, parameter, s.scale,
                        sample_rate, &output));
    };
    run();
    OK(clw_array_fill(output, NAN, 0));
    const double before = number(context, "kernels_launched");
    run();
    const double kernels = number(context, "kernels_launched") - before;
    const bool in_double = computes_in_double(type);
    const int32_t bins = is_complex(type) ? s.frame : s.frame / 2 + 1;
    CHECK(type_of(output) == (in_double ? CLW_F64 : CLW_F32));
    CHECK(shape_of(output) == Shape{3, static_cast<int32_t>(expected.size()) / 3 / bins, bins});
    // Squaring doubles the transform's error. A value of up to 64 dB is rounded to 15 eps of its power.
    const double rounding = (s.scale >= CLW_SCALE_POWER_DB ? 32 : 4) * (in_double ? DBL_EPSILON : FLT_EPSILON);
    CHECK_LE(relative_error(linear(read(output), s.scale), expected), 2 * fft_bound({s.frame}, in_double) + rounding);
    CHECK(read(input) == values);
    return kernels;
}

}  // namespace

TEST_CASE("a frame that fits a work-group takes one kernel, and long averages one more") {
    for (const char* schedule : {"cpu", "gpu"}) {
        const Context context({{"schedule", schedule}});
        CHECK(check_spectrum(context, CLW_IQ16, 9 * 4096, false,
                             {4096, 4096, 4, CLW_WINDOW_HANNING, CLW_SCALE_POWER}) == 1);
        CHECK(check_spectrum(context, CLW_U16, 9000, true, {256, 100, 0, CLW_WINDOW_FLAT_TOP, CLW_SCALE_DENSITY_DB}) ==
              2);
        CHECK(check_spectrum(context, CLW_F64, 500, false, {37, 50, 3, CLW_WINDOW_KAISER, CLW_SCALE_AMPLITUDE_RMS}) ==
              1);
    }
}

TEST_CASE("frames too long for one kernel") {
    const Context context;
    check_spectrum(context, CLW_I32, 70000, false, {18900, 10000, 3, CLW_WINDOW_BOHMAN, CLW_SCALE_DENSITY});
    check_spectrum(context, CLW_C64, 18900, true, {18900, 1, 1, CLW_WINDOW_HAMMING, CLW_SCALE_POWER_DB});
}

TEST_CASE("spectra on the clFFT route") {
    const Context context({{"fft.backend", "clfft"}});
    check_spectrum(context, CLW_IQ16, 1000, true, {16, 8, 5, CLW_WINDOW_HANNING, CLW_SCALE_POWER});
    if (!clfft_is_broken())
        check_spectrum(context, CLW_I16, 1000, true, {64, 32, 5, CLW_WINDOW_HANNING, CLW_SCALE_POWER});
    CHECK(text(context, "route").find("clfft") == 0);
}

TEST_CASE("random settings" * full_only()) {
    std::mt19937 random(4);
    const auto pick = [&](const Shape& from) { return from[random() % from.size()]; };
    for (int round = 0; round < 24; ++round) {
        const Context context({{"schedule", round % 2 == 0 ? "cpu" : "gpu"}});
        const int32_t frame = pick({1, 2, 3, 16, 45, 100, 334, 1000, 1024, 2048, 8192, 9001});
        const Settings s{frame, 1 + static_cast<int32_t>(random() % (frame + 5)), pick({0, 1, 2, 7, 33}),
                         pick({0, 1, 5, 8, 34, 61}), pick({0, 1, 2, 3, 4})};
        check_spectrum(context, pick(all_types), frame + s.hop * pick({35, 70}), random() % 2 == 0, s);
    }
}

TEST_CASE("amplitude 2 on bin 128 of 1024 has power 2") {
    const Context context;
    Values tone;
    for (int n = 0; n < 1024; ++n) tone.emplace_back(2 * std::sin(2 * std::acos(-1.0) * 128 * n / 1024));
    const clw_handle input = create(context, CLW_F64, {1024}, tone);
    for (const int32_t window : {CLW_WINDOW_RECTANGLE, CLW_WINDOW_HANNING, CLW_WINDOW_FLAT_TOP}) {
        clw_handle output = 0;
        OK(clw_spectrum(input, 0, 0, 0, 0, window, NAN, CLW_SCALE_POWER, 0, &output));
        CHECK(shape_of(output) == Shape{1, 513});
        CHECK(std::abs(read(output)[128] - 2.0) < 1e-13);
    }
}

TEST_CASE("an average of a million frames keeps single precision") {
    const Context context;
    const clw_handle input = create(context, CLW_F32, {1000003});
    OK(clw_array_fill(input, 0.1F, 0));
    clw_handle output = 0;
    OK(clw_spectrum(input, 0, 4, 1, 0, CLW_WINDOW_RECTANGLE, NAN, CLW_SCALE_POWER, 0, &output));
    CHECK(relative_error(read(output), {double{0.1F} * 0.1F, 0, 0}) < 32 * FLT_EPSILON);
}

TEST_CASE("the Dolph-Chebyshev window has its side lobes at the stated level, at any length") {
    const Context context;
    for (const int32_t length : {31, 64, 50001}) {
        Values symmetric = window_of(context, CLW_WINDOW_DOLPH_CHEBYSHEV, length, 100);
        symmetric.push_back(symmetric.front());
        const Values bins = reference_fft({{length + 1}, symmetric}, CLW_FFT_REAL_FORWARD, {0}, 16 * length).values;
        double highest = 0;
        for (size_t k = 16 * 5; k < bins.size(); ++k) highest = std::max(highest, std::abs(bins[k] / bins[0]));
        CHECK(std::abs(20 * std::log10(highest) + 100) < 0.01);
    }
}

TEST_CASE("too few samples give no spectra") {
    const Context context;
    const auto shape_for = [&](const Shape& shape, int32_t frame, int32_t average) {
        clw_handle output = 0;
        OK(clw_spectrum(create(context, CLW_I16, shape), -1, frame, 0, average, CLW_WINDOW_HANNING, NAN,
                        CLW_SCALE_POWER, 1, &output));
        return shape_of(output);
    };
    CHECK(shape_for({2, 63}, 64, 0) == Shape{2, 0, 33});
    CHECK(shape_for({2, 200}, 64, 4) == Shape{2, 0, 33});
    CHECK(shape_for({0, 200}, 64, 1) == Shape{0, 3, 33});
    CHECK(shape_for({2, 0}, 0, 0) == Shape{2, 0, 0});
}

TEST_CASE("bad settings are refused with their cause") {
    const Context context;
    const clw_handle x = create(context, CLW_F32, {63});
    clw_handle out = 0;
    FAILS(clw_spectrum(x, 1, 0, 0, 0, 1, NAN, 0, 1, &out), CLW_ERROR_ARGUMENT, "clw_spectrum: axis is 1");
    FAILS(clw_spectrum(x, 0, -2, 0, 0, 1, NAN, 0, 1, &out), CLW_ERROR_ARGUMENT, "frame is -2");
    FAILS(clw_spectrum(x, 0, 0, -2, 0, 1, NAN, 0, 1, &out), CLW_ERROR_ARGUMENT, "hop is -2");
    FAILS(clw_spectrum(x, 0, 0, 0, -2, 1, NAN, 0, 1, &out), CLW_ERROR_ARGUMENT, "average is -2");
    FAILS(clw_spectrum(x, 0, 0, 0, 0, 10, NAN, 0, 1, &out), CLW_ERROR_ARGUMENT, "window is 10; use one of 0 rectangle");
    FAILS(clw_spectrum(x, 0, 0, 0, 0, 61, 0, 0, 1, &out), CLW_ERROR_ARGUMENT, "NaN gives 60");
    FAILS(clw_spectrum(x, 0, 0, 0, 0, 62, 1e-6, 0, 1, &out), CLW_ERROR_ARGUMENT, "is zero over a frame of 63");
    FAILS(clw_spectrum(x, 0, 0, 0, 0, 1, NAN, 5, 1, &out), CLW_ERROR_ARGUMENT, "scale is 5");
    FAILS(clw_spectrum(x, 0, 0, 0, 0, 1, NAN, CLW_SCALE_DENSITY, 0, &out), CLW_ERROR_ARGUMENT, "sample_rate is 0");
    FAILS(clw_spectrum(create(context, CLW_F32, Shape(8, 2)), 0, 0, 0, 0, 1, NAN, 0, 1, &out), CLW_ERROR_LIMIT,
          "9 axes");
    FAILS(clw_window(context, CLW_WINDOW_KAISER, NAN, 8, CLW_F32, &out), CLW_ERROR_ARGUMENT, "beta");
    FAILS(clw_window(context, 1, NAN, 8, CLW_I16, &out), CLW_ERROR_TYPE, "CLW_F32 or CLW_F64");
    CHECK(out == 0);
}
