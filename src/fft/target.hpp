// What the native planner plans for: a device, a precision, and the habits that tuning may change.
#pragma once

#include "core/element_type.hpp"
#include "runtime/device_limits.hpp"

namespace clw {

// Every style gives right results on every device; they differ in speed alone.
struct FftStyle {
    int largest_radix = 0;       // 0: by the schedule and the length
    int64_t group_size = 128;    // short rows share a work-group up to this
    int64_t across_bytes = 128;  // of neighbouring rows that a group takes, where the axis is strided
    int64_t tile_bytes = 16384;  // of the rows that share a tile
    int64_t longest_kernel = 0;  // longer transforms take two kernels even if they fit one; 0: no such limit
};

struct FftTarget {
    DeviceLimits limits;
    ElementType type;  // complex
    FftStyle style;
};

}  // namespace clw
