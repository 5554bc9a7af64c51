#include "library.hpp"

#include <fmt/core.h>

namespace cli {
namespace {

template <class Length, class Text, class... Subject>
std::string read_text(Length get_length, Text get_text, Subject... subject) {
    int32_t length = 0;
    check(get_length(subject..., &length));
    std::vector<char> text(length + 1);
    check(get_text(subject..., text.data(), length + 1));
    return text.data();
}

}  // namespace

void check(clw_status status) {
    if (status != CLW_OK) throw LibraryError(status, read_text(clw_error_message_length, clw_error_message, status));
}

std::string library_version() {
    int32_t parts[3];
    check(clw_version(&parts[0], &parts[1], &parts[2]));
    return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

Handle open_context(const std::string& device) {
    Handle context;
    check(clw_open(device.c_str(), context.result()));
    return context;
}

int32_t device_of(clw_handle context) {
    double index = 0;
    check(clw_get_number(context, "device", &index));
    return static_cast<int32_t>(index);
}

int32_t require_devices() {
    int32_t count = 0;
    check(clw_device_count(&count));
    if (count == 0) open_context("");
    return count;
}

std::string function_text(const std::string& function, const std::string& property) {
    return read_text(clw_function_text_length, clw_function_text, function.c_str(), property.c_str());
}

std::string device_text(int32_t device, const std::string& property) {
    return read_text(clw_device_text_length, clw_device_text, device, property.c_str());
}

double device_number(int32_t device, const std::string& property) {
    double value = 0;
    check(clw_device_number(device, property.c_str(), &value));
    return value;
}

std::string object_text(clw_handle object, const std::string& name) {
    return read_text(clw_get_text_length, clw_get_text, object, name.c_str());
}

Handle create_array(clw_handle context, int32_t type, const std::vector<int32_t>& shape) {
    Handle array;
    check(clw_array_create(context, type, shape.data(), static_cast<int32_t>(shape.size()), array.result()));
    return array;
}

}  // namespace cli
