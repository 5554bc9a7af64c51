// The one-node jobs.
#include <cfloat>
#include <cmath>
#include <future>
#include <random>

#include "diagram.hpp"

namespace {

constexpr int32_t points = 16;

template <class T>
std::vector<T> noise(int32_t count) {
    std::mt19937 random(count);
    std::vector<T> values;
    for (int32_t i = 0; i < count; ++i) {
        values.push_back(static_cast<T>(random() % 100));
        if constexpr (std::is_class_v<T>) values.back().imag(random() % 100);
    }
    return values;
}

// The first `bins` bins of each row, by the definition.
template <class T>
std::vector<Cdb> dft(const std::vector<T>& rows, int32_t bins) {
    std::vector<Cdb> result;
    for (size_t row = 0; row < rows.size(); row += points) {
        for (int32_t k = 0; k < bins; ++k) {
            Cdb& sum = result.emplace_back();
            for (int32_t n = 0; n < points; ++n) {
                sum += Cdb(rows[row + n]) * std::polar(1.0, -2 * M_PI * (k * n % points) / points);
            }
        }
    }
    return result;
}

// In the L2 norm; NaN for different sizes.
template <class A, class B>
double error_of(const std::vector<A>& actual, const std::vector<B>& expected) {
    double error = actual.size() == expected.size() ? 0 : NAN;
    double norm = 0;
    for (size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
        error += std::norm(Cdb(actual[i]) - Cdb(expected[i]));
        norm += std::norm(Cdb(expected[i]));
    }
    return std::sqrt(error / norm);
}

// 2 eps log2 N, for two transforms.
constexpr double single_bound = 16 * FLT_EPSILON;
constexpr double double_bound = 16 * DBL_EPSILON;

Floats tone(int32_t count, int32_t bin, double amplitude) {
    Floats samples(count);
    for (int32_t n = 0; n < count; ++n)
        samples[n] = static_cast<float>(amplitude * std::cos(2 * M_PI * bin * n / 1024));
    return samples;
}

// The power spectrum, with a Hanning window.
int32_t power(Vi& vi, clw_handle context, const Array<float>& samples, int32_t frame, Array<float>& bins, double* df) {
    return vi(samples.node("spectrum"), context, samples, 48000.0, frame, 0, CLW_WINDOW_HANNING, double{NAN},
              CLW_SCALE_POWER, bins.out(), df);
}

}  // namespace

TEST_CASE_FIXTURE(Diagram, "FFT and its inverse") {
    const Array<double> samples(noise<double>(points));
    Array<Cdb> bins;
    Array<Cdb> back;
    RUNS(vi("fft_dbl_1d", none, samples, 0, bins.out()), vi("inverse_fft_cdb_1d", none, bins, 0, back.out()));
    CHECK(error_of(bins.values(), dft(samples.values(), points)) < double_bound);
    CHECK(error_of(back.values(), samples.values()) < double_bound);
}

TEST_CASE_FIXTURE(Diagram, "real FFT of a digitizer's channels, and its inverse") {
    const Array<uint16_t> samples({3, points}, noise<uint16_t>(3 * points));
    Array<Csg> bins(2);
    Array<float> back(2);
    RUNS(vi("real_fft_u16_2d", none, samples, 0, bins.out()));
    CHECK(bins.sizes() == Sizes{3, points / 2 + 1});
    CHECK(error_of(bins.values(), dft(samples.values(), points / 2 + 1)) < single_bound);
    RUNS(vi("inverse_real_fft_csg_2d", none, bins, 0, back.out()));
    CHECK(error_of(back.values(), samples.values()) < single_bound);
}

TEST_CASE_FIXTURE(Diagram, "a length pads, and the context's precision does not change the node's type") {
    const clw_handle context = vi.open();
    std::vector<Csg> samples = noise<Csg>(10);
    Array<Csg> bins;
    RUNS(vi("set_text", context, "precision", "double"), vi("fft_csg_1d", context, Array(samples), points, bins.out()));
    samples.resize(points);
    CHECK(error_of(bins.values(), dft(samples, points)) < FLT_EPSILON);
}

TEST_CASE_FIXTURE(Diagram, "a spectrum comes with its df") {
    Floats channels = tone(4096, 128, 2);
    const Floats second = tone(4096, 300, 1);
    channels.insert(channels.end(), second.begin(), second.end());
    Array<float> rows(2);
    double df = 0;
    RUNS(power(vi, none, Array({2, 4096}, channels), 1024, rows, &df));
    REQUIRE(rows.sizes() == Sizes{2, 513});
    CHECK(df == 46.875);
    CHECK(std::abs(rows.values()[128] - 2) < 1e-5);
    CHECK(std::abs(rows.values()[513 + 300] - 0.5) < 1e-5);
    CHECK(rows.values()[300] < 1e-10);

    Array<float> bins;
    RUNS(power(vi, none, Array<float>(), 0, bins, &df));
    CHECK(bins.values().empty());
    CHECK(df == 0);
    REFUSES(vi("spectrum_sgl_1d", none, Array(second), 0.0, 0, 0, 1, 0.0, 0, bins.out(), &df), CLW_ERROR_ARGUMENT,
            "sample_rate is 0");
}

TEST_CASE_FIXTURE(Diagram, "a spectrum of fewer samples than a frame is an error") {
    Array<float> bins;
    Array<float> rows(2);
    double df = 0;
    REFUSES(power(vi, none, Array(Floats(1000)), 1024, bins, &df), CLW_ERROR_SHAPE,
            "frame is 1024, but a channel has only 1000 samples");
    REFUSES(power(vi, none, Array({2, 1023}, Floats(2046)), 1024, rows, &df), CLW_ERROR_SHAPE, "only 1023 samples");
    REFUSES(power(vi, none, Array<float>(), 1024, bins, &df), CLW_ERROR_SHAPE, "only 0 samples");
    RUNS(power(vi, none, Array(Floats(1024)), 1024, bins, &df));
    CHECK(bins.sizes() == Sizes{513});
}

TEST_CASE_FIXTURE(Diagram, "matrix product") {
    Array<float> product(2);
    const Array<float> a({2, 3}, {1, 2, 3, 4, 5, 6});
    RUNS(vi("matrix_product_sgl_2d", none, a, Array({3, 2}, Floats{7, 8, 9, 10, 11, 12}), product.out()));
    CHECK(product.sizes() == Sizes{2, 2});
    CHECK(product.values() == Floats{58, 64, 139, 154});
    REFUSES(vi("matrix_product_sgl_2d", none, a, a, product.out()), CLW_ERROR_SHAPE, "clw_gemm");
    CHECK(product.values() == Floats{58, 64, 139, 154});
}

TEST_CASE_FIXTURE(Diagram, "a repeated job allocates and compiles nothing, and leaves no handle") {
    const clw_handle context = vi.open();
    const Array<float> samples(tone(1024, 128, 2));
    const Array<float> matrix({2, 2}, {1, 2, 3, 4});
    Array<float> bins;
    Array<float> product(2);
    Array<Cdb> transform;
    double df = 0;
    const auto counters_after = [&](clw_handle in, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            RUNS(power(vi, in, samples, 0, bins, &df), vi("matrix_product_sgl_2d", in, matrix, matrix, product.out()),
                 vi("fft_dbl_1d", in, Array(noise<double>(points)), 0, transform.out()));
        }
        return Doubles{vi.number(context, "allocations"), vi.number(context, "programs_built"),
                       vi.number(context, "bytes_available"), 1.0 * manager_cleanups(&vi)};
    };
    for (const clw_handle in : {context, none}) {
        const Doubles warm = counters_after(in, 2);
        CHECK(counters_after(in, 10) == warm);
    }
    CHECK(vi.number(context, "live_handles") == 0);
}

TEST_CASE_FIXTURE(Diagram, "a job goes on after a shutdown") {
    Array<Cdb> bins;
    for (const double value : {1.0, 2.0}) {
        RUNS(vi("fft_dbl_1d", none, Array(Doubles(points, value)), 0, bins.out()), vi("shutdown"));
        CHECK(bins.values().at(0) == value * points);
    }
}

TEST_CASE_FIXTURE(Diagram, "parallel loops each get their own answer and their own error") {
    const clw_handle common = vi.open();
    const auto loop = [&](int32_t index) {
        Vi own;
        const Array<float> samples(tone(1024, 100 + index, 2));
        const std::string option = "option" + std::to_string(index);
        Array<float> bins;
        int right = 0;
        for (int round = 0; round < 20; ++round) {
            double df = 0;
            const bool ran = power(own, index % 2 == 0 ? common : none, samples, 0, bins, &df) == 0;
            own("set_text", common, option, "1");
            right += ran && std::abs(bins.values()[100 + index] - 2) < 1e-5 &&
                     own.take_error().find(option) != std::string::npos;
        }
        return right;
    };
    std::vector<std::future<int>> loops(4);
    for (int32_t index = 0; index < 4; ++index) loops[index] = std::async(std::launch::async, loop, index);
    for (auto& running : loops) CHECK(running.get() == 20);
}
