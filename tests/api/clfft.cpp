// The clFFT route.
#include "support/clfft.hpp"

#include "support/fft_case.hpp"

using namespace test;

TEST_CASE("clFFT serves every kind, through views and along any axis") {
    const Context context({{"fft.backend", "clfft"}});
    check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {5, 16}});
    CHECK(text(context, "route") == "clfft: forced by the option fft.backend");
    check_fft(context, {CLW_FFT_INVERSE, CLW_C64, {16, 3, 16}, {0, 2}, 0, true});
    check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_F64, {3, 7}, {}, 10});
    check_fft(context, {CLW_FFT_REAL_INVERSE, CLW_C64, {16, 3}, {0, 1}});
    for (int32_t kind = 0; kind < 4; ++kind) check_fft(context, rows_case(kind, false, 2, 1));
}

TEST_CASE("clFFT works in place and on rows that start inside an array") {
    const Context context({{"fft.backend", "clfft"}});
    const clw_handle whole = create(context, CLW_C64, {3, 16}, Values(48, 1.0));
    clw_handle middle = slice(whole, 0, 1, 1);
    OK(clw_fft(middle, CLW_FFT_FORWARD, nullptr, 0, 0, &middle));
    Values expected(48, 1.0);
    for (int k = 0; k < 16; ++k) expected[16 + k] = k == 0 ? 16 : 0;
    CHECK(read(whole) == expected);
}

TEST_CASE("clFFT says why it cannot serve a call") {
    const Context context({{"fft.backend", "clfft"}});
    const clw_handle input = create(context, CLW_F64, {17});
    clw_handle output = 0;
    FAILS(clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output), CLW_ERROR_UNSUPPORTED, "prime factor over 13");
    FAILS(clw_fft(input, CLW_FFT_REAL_FORWARD, nullptr, 0, 1 << 23, &output), CLW_ERROR_UNSUPPORTED,
          "end at length 4194304");
    CHECK(output == 0);
    OK(clw_fft(create(context, CLW_F64, {0}), CLW_FFT_FORWARD, nullptr, 0, 0, &output));
}

TEST_CASE("where clFFT is broken, forcing it is an error and auto is right") {
    const Context forced({{"fft.backend", "clfft"}});
    if (!clfft_is_broken()) return check_fft(forced, rows_case(CLW_FFT_FORWARD, false, 1, 1024));
    for (const int32_t length : {1000, 1024}) {
        clw_handle output = 0;
        FAILS(clw_fft(create(forced, CLW_C64, {length}), CLW_FFT_FORWARD, nullptr, 0, 0, &output),
              CLW_ERROR_UNSUPPORTED, "set fft.backend to auto");
        CHECK(output == 0);
        check_fft(Context(), rows_case(CLW_FFT_FORWARD, false, 1, length));
    }
}

TEST_CASE("clFFT survives a shutdown between uses") {
    for (int round = 0; round < 2; ++round) {
        check_fft(Context({{"fft.backend", "clfft"}}), {CLW_FFT_FORWARD, CLW_C64, {5, 16}});
        OK(clw_shutdown());
    }
}

TEST_CASE("a seeded sample of what clFFT accepts" * full_only() * doctest::skip(clfft_is_broken())) {
    std::mt19937 random(7);
    const Context context({{"fft.backend", "clfft"}});
    for (int round = 0; round < 10; ++round) check_fft(context, random_case(random, {2, 7, 16, 22, 39, 45, 64}));
    int32_t kind = 0;
    for (const int32_t length : {256, 1000, 1024, 1664, 4096, 8192, 10000, 65536}) {
        check_fft(context, rows_case(kind % 4, kind % 3 == 0, 3, length));
        ++kind;
    }
}
