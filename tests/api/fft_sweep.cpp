// Sweeps of the native route. Each new kernel costs a CPU runtime a second or more.
#include <cmath>

#include "support/fft_case.hpp"

using namespace test;

namespace {

void check_every_length(int32_t kind) {
    const Context context({{"fft.backend", "native"}});
    for (int32_t length = 1; length <= 64; ++length) {
        check_fft(context, rows_case(kind, (length / 2 + kind) % 2 == 0, 11, length));
    }
}

}  // namespace

// Each length meets both precisions.
TEST_CASE("lengths 1 to 64: forward" * full_only()) { check_every_length(CLW_FFT_FORWARD); }
TEST_CASE("lengths 1 to 64: inverse" * full_only()) { check_every_length(CLW_FFT_INVERSE); }
TEST_CASE("lengths 1 to 64: real forward" * full_only()) { check_every_length(CLW_FFT_REAL_FORWARD); }
TEST_CASE("lengths 1 to 64: real inverse" * full_only()) { check_every_length(CLW_FFT_REAL_INVERSE); }

TEST_CASE("seeded lengths up to 300000" * full_only()) {
    std::mt19937 random(5);
    for (int round = 0; round < 32; ++round) {
        const double limit = std::exp(std::uniform_real_distribution<double>(std::log(65), std::log(300000))(random));
        auto length = static_cast<int32_t>(limit);
        if (round % 4 < 2) {
            for (length = 1; length < limit / 3;) length *= Shape{2, 2, 2, 2, 3, 3, 5, 5, 7, 11, 13}[random() % 11];
        }
        const Context context({{"fft.backend", "native"}, {"schedule", round % 2 == 0 ? "cpu" : "gpu"}});
        const auto kind = static_cast<int32_t>(random() % 4);
        check_fft(context, rows_case(kind, random() % 2 == 0, 3, length));
    }
}

TEST_CASE("seeded ranks, axes, types and views" * full_only()) {
    std::mt19937 random(6);
    for (int round = 0; round < 32; ++round) {
        const Context context({{"fft.backend", "native"}, {"schedule", round % 2 == 0 ? "cpu" : "gpu"}});
        check_fft(context, random_case(random, {1, 4, 7, 16, 17, 24, 45, 64, 100, 256, 1000}));
    }
}

TEST_CASE("lengths at the edges between algorithms" * full_only()) {
    for (const char* schedule : {"cpu", "gpu"}) {
        const Context context({{"fft.backend", "native"}, {"schedule", schedule}});
        for (const int32_t length : {127, 31 * 32, 257, 10000, 16384})
            check_fft(context, rows_case(CLW_FFT_FORWARD, false, 3, length));
        for (const int32_t length : {2 * 257, 32768, 127 * 113, 131 * 137, 2 * 8209})
            check_fft(context, rows_case(CLW_FFT_REAL_FORWARD, false, 3, length));
        check_fft(context, rows_case(CLW_FFT_INVERSE, true, 3, 8192));
        check_fft(context, {CLW_FFT_REAL_FORWARD, CLW_F32, {1 << 18, 2}, {0}, 0, true});
    }
}

TEST_CASE("three passes" * full_only()) {
    check_fft(Context(), {CLW_FFT_FORWARD, CLW_C64, {1 << 23}});
    check_fft(Context(), {CLW_FFT_INVERSE, CLW_C128, {600011}});
}
