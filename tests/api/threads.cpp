#include <atomic>
#include <cmath>
#include <functional>
#include <thread>

#include "support/clfft.hpp"
#include "support/support.hpp"

using namespace test;

namespace {

constexpr int32_t length = 1024;

// How many of `rounds` transforms of a tone had their peak in its bin. Uses no assertions, as it runs in threads.
int peaks_found(clw_handle context, int32_t bin, int rounds) {
    std::vector<std::complex<float>> tone(length);
    for (int n = 0; n < length; ++n) tone[n] = std::polar(1.0, 2 * std::acos(-1.0) * bin * n / length);
    clw_handle input = 0;
    clw_handle output = 0;
    clw_array_create(context, CLW_C64, &length, 1, &input);
    int found = 0;
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::complex<float>> bins(length);
        clw_array_write(input, tone.data(), sizeof tone[0] * length);
        clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output);
        clw_array_read(output, bins.data(), sizeof bins[0] * length);
        found += std::abs(bins[bin] - float{length}) < 0.01 ? 1 : 0;
    }
    return found;
}

void in_five_threads(const std::function<void(int)>& work) {
    std::vector<std::thread> threads(5);
    for (int i = 0; i < 5; ++i) threads[i] = std::thread(work, i);
    for (std::thread& thread : threads) thread.join();
}

}  // namespace

TEST_CASE("five threads with cold caches each see their own tone") {
    for (const char* backend : {"native", clfft_is_broken() ? "auto" : "clfft"}) {
        OK(clw_shutdown());
        const TemporaryFolder folder;
        const ScopedVariable cache("CLWIRE_CACHE_DIR", folder.path.u8string());
        std::atomic<int> found{0};
        in_five_threads([&](int thread) {
            clw_handle context = 0;
            clw_open("", &context);
            clw_set_text(context, "fft.backend", backend);
            found += peaks_found(context, 10 + thread, 50);
            clw_release(context);
        });
        CHECK(found == 250);
    }
}

TEST_CASE("five threads share one context") {
    const Context context;
    std::atomic<int> found{0};
    in_five_threads([&](int thread) { found += peaks_found(context, 10 + thread, 50); });
    CHECK(found == 250);
}

TEST_CASE("each step of a job may come from another thread") {
    clw_handle context = 0;
    clw_handle input = 0;
    clw_handle output = 0;
    clw_status status = CLW_OK;
    std::thread([&] { clw_open("", &context); }).join();
    std::thread([&] { input = create(context, CLW_C64, {length}, Values(length, 1.0)); }).join();
    std::thread([&] { clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output); }).join();
    std::thread([&] { status = clw_fft(input, 77, nullptr, 0, 0, &output); }).join();
    CHECK(message(status).find("kind is 77") != std::string::npos);
    CHECK(read(output)[0] == double{length});
    OK(clw_release(context));
}

TEST_CASE("a release during use gives an error or the right result") {
    for (int round = 0; round < 20; ++round) {
        clw_handle context = 0;
        OK(clw_open("", &context));
        const clw_handle array = create(context, CLW_I32, {1}, {42});
        std::thread releaser([&] { clw_release(context); });
        clw_status status = CLW_OK;
        for (int32_t value = 42; status == CLW_OK && value == 42;) status = clw_array_read(array, &value, sizeof value);
        releaser.join();
        CHECK(status == CLW_ERROR_HANDLE);
    }
}
