// Which of an array's elements may be affected by a mistake that a device has found. Only within a call of its context.
#pragma once

#include "array/array.hpp"
#include "runtime/device_checks.hpp"

namespace clw {

// Of all that may share elements with the array.
PendingChecks pending_checks_of(const Array& array);
// For an array that has been written whole, from values with these checks. Every write must say so, as it also gives
// the storage a new version.
void set_pending_checks(const Array& array, PendingChecks pending);

}  // namespace clw
