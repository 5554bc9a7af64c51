// What all benchmarks share: one way to time, and calls that throw.
#pragma once

#include <clwire/clwire.h>

#include <functional>
#include <string>
#include <vector>

namespace bench {

// Throws clwire's message unless the status is CLW_OK.
void check(clw_status status);
// Opens the device, and prints its name and driver.
clw_handle open_device(const std::string& request);
std::string text(clw_handle object, const char* name);
clw_handle upload(clw_handle context, int32_t type, const std::vector<int32_t>& shape, const void* data, int64_t bytes);

double median(std::vector<double> values);
// Seconds a call: wall clock over a burst of calls that ends in `finish`, the median of five bursts, after a warm-up.
double seconds_per_call(const std::function<void()>& call, const std::function<void()>& finish);

// Runs a benchmark's body, and prints what it throws. Gives the exit status.
int run(const std::function<int()>& body) noexcept;

}  // namespace bench
