// Checks of the pointers, shapes and texts that cross the C API.
#pragma once

#include <string>

#include "core/element_type.hpp"
#include "core/error.hpp"
#include "core/layout.hpp"
#include "core/properties.hpp"

namespace clw::api {

template <class T>
T& required(T* pointer, std::string_view name) {
    if (!pointer) fail(CLW_ERROR_ARGUMENT, "{} is NULL; pass a valid pointer", name);
    return *pointer;
}

inline std::string_view required_text(const char* text, std::string_view name) { return &required(text, name); }

Shape shape_from(const int32_t* shape, int32_t rank);
// The value for a formula's input, which may come as text. A whole number in digits is never rounded.
double number_for(std::string_view name, const Value& value);

// Any output may be NULL.
void give_info(ElementType element, const Shape& lengths, int32_t* type, int32_t* shape, int32_t* rank);
// Cuts to fit, on a character boundary, and terminates.
void give_text(const std::string& value, char* text, int32_t size);
void give_length(const std::string& value, int32_t* length);

}  // namespace clw::api
