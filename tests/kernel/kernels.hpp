// Short ways to make and run users' kernels.
#pragma once

#include <fstream>

#include "support/support.hpp"

namespace test {

inline clw_handle make_kernel(clw_handle context, const std::string& source, const char* name = "",
                              const std::string& options = "") {
    clw_handle kernel = 0;
    OK(clw_kernel_create(context, source.c_str(), name, options.c_str(), &kernel));
    return kernel;
}

// For a creation that must fail.
inline clw_status try_kernel(clw_handle context, const std::string& source, const char* name = "",
                             const std::string& options = "") {
    clw_handle kernel = 0;
    const clw_status status = clw_kernel_create(context, source.c_str(), name, options.c_str(), &kernel);
    CHECK((kernel == 0) == (status != CLW_OK));
    return status;
}

inline clw_status run(clw_handle kernel, const Shape& global, const Shape& local = {}) {
    return clw_kernel_run(kernel, global.data(), local.empty() ? nullptr : local.data(),
                          static_cast<int32_t>(global.size()));
}

inline clw_handle bind_new(clw_handle kernel, const char* name, int32_t type, const Shape& shape) {
    const clw_handle array = create(static_cast<clw_handle>(number(kernel, "context")), type, shape);
    OK(clw_set_array(kernel, name, array));
    return array;
}

inline Values ramp(int count, double first = 0, double step = 1) {
    Values values(count);
    for (int i = 0; i < count; ++i) values[i] = first + i * step;
    return values;
}

inline double device_number(clw_handle context, const char* property) {
    double value = 0;
    OK(clw_device_number(static_cast<int32_t>(number(context, "device")), property, &value));
    return value;
}

inline bool logs_warnings(clw_handle context) {
    char platform[256];
    OK(clw_device_text(static_cast<int32_t>(number(context, "device")), "platform", platform, sizeof platform));
    return std::string(platform) != "rusticl";
}

inline void save(const std::filesystem::path& path, const std::string& content) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
}

}  // namespace test
