// clw_fft on the native route. The cases are chosen to reach every path of the planner and the kernels.
#include "support/fft_case.hpp"
#include "support/fft_oracle.hpp"

using namespace test;

namespace {

constexpr int32_t forward = CLW_FFT_FORWARD, inverse = CLW_FFT_INVERSE;
constexpr int32_t real_forward = CLW_FFT_REAL_FORWARD, real_inverse = CLW_FFT_REAL_INVERSE;

void check_on_both_schedules(const std::vector<FftCase>& cases) {
    for (const char* schedule : {"cpu", "gpu"}) {
        const Context context({{"fft.backend", "native"}, {"schedule", schedule}});
        for (const FftCase& call : cases) check_fft(context, call);
    }
}

}  // namespace

TEST_CASE("every radix, in one kernel") {
    check_on_both_schedules({
        {forward, CLW_C64, {3, 1}},
        {inverse, CLW_C128, {200, 2}},
        {forward, CLW_IQ16, {5, 4096}},
        {forward, CLW_C64, {3, 13 * 11 * 7}},
        {inverse, CLW_C64, {3, 15 * 14 * 12}},
        {forward, CLW_C128, {11, 10 * 9}},
        {forward, CLW_I8, {30}},
        {forward, CLW_C128, {2, 4096}},
    });
}

TEST_CASE("real transforms, even and odd") {
    check_on_both_schedules({
        {real_forward, CLW_U16, {1000, 256}},
        {real_forward, CLW_F64, {3, 2}},
        {real_forward, CLW_F32, {3, 2 * 35}},
        {real_forward, CLW_F64, {4, 15}},
        rows_case(real_inverse, false, 2, 4096),
        rows_case(real_inverse, true, 3, 21),
    });
}

TEST_CASE("long transforms and lengths with large primes") {
    check_on_both_schedules({
        {forward, CLW_C128, {3, 149}},
        {real_forward, CLW_F32, {3, 334}},
        {inverse, CLW_C64, {2, 18900}},
        {real_forward, CLW_F64, {146484}},
        {real_forward, CLW_I16, {2, 9 * 2003}},
        {real_forward, CLW_F32, {2, 8209}},
    });
}

TEST_CASE("primes up to 127 have passes of their own on a GPU") {
    const Context context({{"fft.backend", "native"}, {"schedule", "gpu"}});
    check_fft(context, {forward, CLW_C128, {5, 17 * 19 * 2}});
    check_fft(context, {real_forward, CLW_U8, {40, 37 * 3}});
    check_fft(context, {inverse, CLW_C64, {41, 35}, {0}});
}

TEST_CASE("any axes, padding and cutting, and views") {
    check_on_both_schedules({
        {forward, CLW_C64, {20, 30, 64}, {0}},
        {forward, CLW_C64, {20, 30, 64}, {-2}},
        {real_inverse, CLW_C64, {2, 3}, {0, 1}},
        {real_forward, CLW_I16, {6, 2, 20}, {2, 0}, 8, true},
        {inverse, CLW_C128, {3, 50}, {}, 32, true},
        {forward, CLW_C64, {1024, 9}, {0}},
    });
}

TEST_CASE("three axes, and the longest transforms") {
    const Context context;
    check_fft(context, {forward, CLW_C64, {42, 67, 10}, {0, 1, 2}});
    check_fft(context, {forward, CLW_C64, {20, 30, 64}, {2}});
    check_fft(context, {forward, CLW_C64, {3 << 19}});
}

TEST_CASE("the option precision decides what is computed and returned") {
    check_fft(Context({{"precision", "double"}}), {real_forward, CLW_I32, {2, 16}});
    check_fft(Context({{"precision", "single"}}), {forward, CLW_C128, {2, 16}});
}

TEST_CASE("in place and overlapping results equal those of separate arrays") {
    for (const char* schedule : {"cpu", "gpu"}) {
        const Context context({{"schedule", schedule}});
        std::mt19937 random(3);
        const Values values = random_values(random, CLW_C64, 41 * 64);
        const Values expected = reference_fft({{40, 64}, values}, forward, {1}, 0).values;
        for (const int32_t shift : {0, 1}) {
            const clw_handle whole = create(context, CLW_C64, {41, 64}, values);
            clw_handle output = slice(whole, 0, shift, 40);
            OK(clw_fft(slice(whole, 0, 0, 40), forward, nullptr, 0, 0, &output));
            CHECK(relative_error(read(output), expected) <= fft_bound({64}, false));
        }
    }
}

TEST_CASE("a NaN stays in its channel") {
    const Context context;
    Values values(3 * 256, 1.0);
    values[256] = NAN;
    clw_handle output = 0;
    OK(clw_fft(create(context, CLW_F32, {3, 256}, values), real_forward, nullptr, 0, 0, &output));
    const Values bins = read(output);
    CHECK(bins[0] == 256.0);
    CHECK(std::isnan(bins[129].real()));
    CHECK(bins[258] == 256.0);
}

TEST_CASE("a repeated call compiles and allocates nothing, and another batch compiles nothing") {
    const Context context;
    const clw_handle input = create(context, CLW_C64, {2, 18900});
    clw_handle output = 0;
    OK(clw_fft(input, inverse, nullptr, 0, 0, &output));
    CHECK(text(context, "route") == "native: the default for FFTs");
    const double programs = number(context, "programs_built") + number(context, "programs_loaded");
    const double allocations = number(context, "allocations");
    const double kernels = number(context, "kernels_launched");
    OK(clw_fft(input, inverse, nullptr, 0, 0, &output));
    CHECK(number(context, "allocations") == allocations);
    CHECK(number(context, "kernels_launched") == kernels + 2);
    for (const int32_t rows : {1, 7}) check_fft(context, {inverse, CLW_C64, {rows, 18900}});
    CHECK(number(context, "programs_built") + number(context, "programs_loaded") == programs);
}

TEST_CASE("empty arrays are ordinary") {
    const Context context;
    const auto transformed = [&](const Shape& shape, int32_t kind, int32_t length) {
        clw_handle output = 0;
        OK(clw_fft(create(context, CLW_F32, shape), kind, nullptr, 0, length, &output));
        return output;
    };
    CHECK(shape_of(transformed({0, 16}, real_forward, 0)) == Shape{0, 9});
    CHECK(shape_of(transformed({3, 0}, real_forward, 0)) == Shape{3, 0});
    CHECK(shape_of(transformed({0}, real_inverse, 0)) == Shape{0});
    CHECK(read(transformed({2, 0}, forward, 4)) == Values(8));
}

TEST_CASE("bad calls are refused with their cause") {
    const Context context;
    const clw_handle input = create(context, CLW_C64, {4, 8});
    clw_handle output = 0;
    FAILS(clw_fft(input, 4, nullptr, 0, 0, &output), CLW_ERROR_ARGUMENT, "clw_fft: kind is 4");
    FAILS(clw_fft(input, real_forward, nullptr, 0, 0, &output), CLW_ERROR_TYPE, "input is CLW_C64");
    FAILS(clw_fft(input, forward, nullptr, 1, 0, &output), CLW_ERROR_ARGUMENT, "axes is NULL");
    FAILS(clw_fft(input, forward, Shape(4).data(), 4, 0, &output), CLW_ERROR_ARGUMENT, "axis_count is 4");
    FAILS(clw_fft(input, forward, Shape{0, 2}.data(), 2, 0, &output), CLW_ERROR_ARGUMENT, "axes[1] is 2");
    FAILS(clw_fft(input, forward, Shape{1, -1}.data(), 2, 0, &output), CLW_ERROR_ARGUMENT, "axis 1 twice");
    FAILS(clw_fft(input, forward, nullptr, 0, -1, &output), CLW_ERROR_ARGUMENT, "length is -1");
    FAILS(clw_fft(input, forward, nullptr, 0, INT32_MAX, &output), CLW_ERROR_LIMIT, "2^27");
    FAILS(clw_fft(input, forward, nullptr, 0, 0, nullptr), CLW_ERROR_ARGUMENT, "output is NULL");
    FAILS(clw_fft(create(context, CLW_C64, {}), forward, nullptr, 0, 0, &output), CLW_ERROR_SHAPE, "rank 0");
    FAILS(clw_fft(create(context, CLW_C64, {1}), real_inverse, nullptr, 0, 0, &output), CLW_ERROR_SHAPE,
          "give the length");
    CHECK(output == 0);
    output = create(context, CLW_C128, {4, 8});
    FAILS(clw_fft(input, forward, nullptr, 0, 0, &output), CLW_ERROR_TYPE, "the result is CLW_C64 [4, 8]");
    const Context other;
    output = create(other, CLW_C64, {4, 8});
    FAILS(clw_fft(input, forward, nullptr, 0, 0, &output), CLW_ERROR_HANDLE, "belongs to context");
}
