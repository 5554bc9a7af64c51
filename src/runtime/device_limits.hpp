#pragma once

#include <cstdint>

namespace clw {

// How kernels divide their work. Either schedule runs on any device.
enum class Schedule {
    gpu,  // large work-groups that share local memory
    cpu,  // work-groups of one item, with explicit vectors and no barriers
};

// Of a GPU. They differ in registers and in local memory.
enum class Maker { nvidia, amd, intel, other };

// All that a planner may know of a device.
struct DeviceLimits {
    Schedule schedule = Schedule::gpu;
    int64_t compute_units = 1;
    int64_t max_group_size = 256;
    int64_t local_memory_bytes = 32768;
    bool fp64 = true;
    bool rounds_division = true;  // its compiler can round single quotients and roots correctly
    Maker maker = Maker::other;
    bool is_mesa = false;
    bool has_watchdog = false;  // the display's, which resets a GPU that one launch holds for 2 s

    // Their compilers spill, or leave few waves, where NVIDIA's does well with the same kernel.
    bool spares_registers() const { return maker == Maker::amd || maker == Maker::intel; }
};

}  // namespace clw
