// The C API with exceptions and ownership.
#pragma once

#include <clwire/clwire.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cli {

struct LibraryError : std::runtime_error {
    LibraryError(clw_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    clw_status status;
};

// Throws the library's message as a LibraryError, unless the status is CLW_OK.
void check(clw_status status);

class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Handle() { clw_release(value_); }

    operator clw_handle() const { return value_; }
    // For a call's result. A computation writes into the array that is already here, if there is one.
    clw_handle* result() { return &value_; }

private:
    clw_handle value_ = 0;
};

// The help of every --device option.
inline constexpr const char* device_help =
    "gpu, cpu, an index or part of a name (default: CLWIRE_DEVICE, else the best)";

std::string library_version();
Handle open_context(const std::string& device);
int32_t device_of(clw_handle context);
// The number of devices. With none, it throws the library's advice on what to install.
int32_t require_devices();
std::string device_text(int32_t device, const std::string& property);
double device_number(int32_t device, const std::string& property);
std::string function_text(const std::string& function, const std::string& property);
std::string object_text(clw_handle object, const std::string& name);
Handle create_array(clw_handle context, int32_t type, const std::vector<int32_t>& shape);

}  // namespace cli
