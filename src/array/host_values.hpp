// Arrays of any type from and to complex doubles, for checking a device's answers.
#pragma once

#include "array/array.hpp"

namespace clw {

Array array_of(Context& context, ElementType type, const Shape& shape, const HostValues& values);
HostValues values_of(Context& context, const Array& array);
// |actual - expected| / |expected| in the L2 norm; infinite for a NaN, or for different sizes.
double relative_error(const HostValues& actual, const HostValues& expected);

}  // namespace clw
