// Each kind of kernel that a formula can start, at sizes that fill no work-group. tests/numpy checks their values.
#include "formula/formula_support.hpp"

using namespace test;

TEST_CASE("formulas stay within their buffers, have no races, and give the same on both schedules") {
    for (const char* source : {"x * 2 + arange(301)",
                               "x.T[::-1] + 0",
                               "roll(concatenate((x, x[:1])), 7, -1)",
                               "take(x, [-5, 3, 300], -1)",
                               "take(x, [-5, 3, 999], -1, \"clip\")",
                               "resample(x, arange(400) - 50.5, True)",
                               "sum(x)",
                               "sum(x, 0)",
                               "var(x, -1)",
                               "argmax(x, -1)",
                               "max(x[:, None, :] * arange(40)[:, None])",
                               "cumsum(x, -1)",
                               "cumsum(x, 0)",
                               "cumsum(reshape(x * ones((9, 1, 1)), -1))",
                               "histogram(x, 10, -0.5, 0.5)",
                               "histogram(x, 20000, -1, 1)",
                               "sort(x[:, :20])",
                               "argsort(x)",
                               "sort(int8(100 * tile(x[0], 15)))",
                               "median(x, -1)",
                               "median_filter(x, 3)",
                               "gaussian_filter(x, 0.5)",
                               "x[x > 0]",
                               "x @ x.T",
                               "(x * ones((3, 1, 1))).T",
                               "(x - mean(x, -1, keepdims=True)) / std(x, -1, keepdims=True)",
                               "max(abs(irfft(rfft(x[:, :128]) * 2j)), -1)",
                               "sum(abs(fft(x[:, :12])), -1)",
                               "fir(x, arange(50) / 50, 7)",
                               "sosfilt(butter(3, 0.2, output=\"sos\"), x)",
                               "sum(sosfilt(butter(3, 0.2, output=\"sos\"), x) ** 2, -1)",
                               "resample_poly(x, 3, 2)",
                               "fir(x, [1, 2, 3], 2)",
                               "convolve(x, arange(100) / 100)",
                               "hilbert(x[:, :60])",
                               "mean(abs2(fft(frames(x, 16, 3))), -2)",
                               "x * oscillator(0.1, 301) + normal(size=301)"}) {
        std::vector<Values> results;
        for (const char* schedule : {"gpu", "cpu"}) {
            const Context context({{"schedule", schedule}});
            std::mt19937 random(1);
            const clw_handle x = create(context, CLW_F32, {3, 301}, random_values(random, CLW_F32, 3 * 301));
            results.push_back(values_of(context, source, {{"x", x}}));
        }
        CHECK_MESSAGE(relative_error(results[0], results[1]) < 1e-5, std::string(source));
    }
    // Oclgrind corrupts its heap if CLBlast releases its programs only during the exit.
    OK(clw_shutdown());
}
