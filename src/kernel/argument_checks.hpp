// Whether what a caller binds fits what the kernel declares. A driver would take a wrong argument, or die of it.
#pragma once

#include "array/array.hpp"
#include "kernel/user_program.hpp"

namespace clw {

// A caller's number, with all its digits.
using Number = std::variant<double, int64_t, uint64_t>;

// Refuses images, samplers and the like.
void check_bindable(const UserParameter& parameter);
void check_array(const UserParameter& parameter, const Array& array);
void check_local(const UserParameter& parameter, int64_t bytes);

// The argument's bytes: the caller's values in the declared type.
Bytes encode_argument(const UserParameter& parameter, const Number& number);
Bytes encode_argument(const UserParameter& parameter, ElementType type, const void* values, int64_t count);

}  // namespace clw
