#include "support/support.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace bench {
namespace {

constexpr double burst_seconds = 0.02;
constexpr int32_t text_size = 4096;

double time_burst(const std::function<void()>& call, const std::function<void()>& finish, int calls) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call();
    finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

}  // namespace

void check(clw_status status) {
    if (status == CLW_OK) return;
    char message[text_size];
    clw_error_message(status, message, text_size);
    throw std::runtime_error(message);
}

clw_handle open_device(const std::string& request) {
    clw_handle context = 0;
    double index = 0;
    check(clw_open(request.c_str(), &context));
    check(clw_get_number(context, "device", &index));
    char name[text_size];
    char driver[text_size];
    check(clw_device_text(static_cast<int32_t>(index), "name", name, text_size));
    check(clw_device_text(static_cast<int32_t>(index), "driver", driver, text_size));
    fmt::print("{}, driver {}\n\n", name, driver);
    return context;
}

std::string text(clw_handle object, const char* name) {
    char value[text_size];
    check(clw_get_text(object, name, value, text_size));
    return value;
}

clw_handle upload(clw_handle context, int32_t type, const std::vector<int32_t>& shape, const void* data,
                  int64_t bytes) {
    clw_handle array = 0;
    check(clw_array_create(context, type, shape.data(), static_cast<int32_t>(shape.size()), &array));
    check(clw_array_write(array, data, bytes));
    return array;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

double seconds_per_call(const std::function<void()>& call, const std::function<void()>& finish) {
    time_burst(call, finish, 1);
    const int calls = static_cast<int>(std::clamp(burst_seconds / time_burst(call, finish, 2), 1.0, 10000.0));
    std::vector<double> bursts(5);
    for (double& seconds : bursts) seconds = time_burst(call, finish, calls);
    return median(bursts);
}

int run(const std::function<int()>& body) noexcept {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    try {
        return body();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace bench
