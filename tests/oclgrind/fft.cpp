#include <cmath>

#include "support/fft_case.hpp"

using namespace test;

TEST_CASE("FFT kernels stay within their buffers and have no races") {
    for (const char* schedule : {"gpu", "cpu"}) {
        const Context context({{"schedule", schedule}});
        check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {3, 13 * 6}});
        check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {37}});
        check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_F32, {2, 2 * 131}});
        check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_U16, {48, 5, 6}, {1, 0}, 0, true});
        check_fft(context, {CLW_FFT_REAL_INVERSE, CLW_C128, {20, 11}, {0, 1}});
    }
    const Context context;
    check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_F32, {8192}});
    check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {8192}});
    check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_F64, {10000}});
    check_fft(context, {CLW_FFT_FORWARD, CLW_C128, {17 * 19, 3}, {0}});
}

TEST_CASE("and so do the kernels of an averaged spectrum") {
    for (const char* schedule : {"gpu", "cpu"}) {
        const Context context({{"schedule", schedule}});
        const clw_handle samples = create(context, CLW_I16, {64 * 37, 3}, Values(64 * 37 * 3, 3.0));
        clw_handle power = 0;
        OK(clw_spectrum(samples, 0, 64, 0, 0, CLW_WINDOW_RECTANGLE, NAN, CLW_SCALE_POWER, 0, &power));
        Values expected(3 * 33);
        expected[0] = expected[33] = expected[66] = 9;
        CHECK(relative_error(read(power), expected) < 1e-6);
    }
}
