// Nodes that give a text at its full length.
#include "bodies.hpp"

namespace clw::labview {
namespace {

template <class Object>
std::string whole_text(clw_status (*get_length)(Object, const char*, int32_t*),
                       clw_status (*get)(Object, const char*, char*, int32_t), Object object, const std::string& name) {
    int32_t length = 0;
    check(get_length(object, name.c_str(), &length));
    std::vector<char> text(length + 1);
    check(get(object, name.c_str(), text.data(), length + 1));
    return text.data();
}

}  // namespace

std::string text_of(clw_handle object, const std::string& name) {
    return whole_text(clw_get_text_length, clw_get_text, object, name);
}

void error_message(Call& /*call*/, clw_status status, const TextOutput& text) { text(newest_message(status)); }

void get_text(Call& /*call*/, clw_handle object, const std::string& name, const TextOutput& text) {
    text(text_of(object, name));
}

void function_text(Call& /*call*/, const std::string& function, const std::string& property, const TextOutput& text) {
    text(whole_text(clw_function_text_length, clw_function_text, function.c_str(), property));
}

void device_text(Call& /*call*/, int32_t device, const std::string& property, const TextOutput& text) {
    text(whole_text(clw_device_text_length, clw_device_text, device, property));
}

}  // namespace clw::labview
