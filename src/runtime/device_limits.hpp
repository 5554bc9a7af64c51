#pragma once

#include <cstdint>

namespace clw {

// How kernels divide their work. Either schedule runs on any device.
enum class Schedule {
    gpu,  // large work-groups that share local memory
    cpu,  // work-groups of one item, with explicit vectors and no barriers
};

// All that a planner may know of a device.
struct DeviceLimits {
    Schedule schedule = Schedule::gpu;
    int64_t compute_units = 1;
    int64_t max_group_size = 256;
    int64_t local_memory_bytes = 32768;
    bool fp64 = true;
    bool rounds_division = true;  // its compiler can round single quotients and roots correctly
};

}  // namespace clw
