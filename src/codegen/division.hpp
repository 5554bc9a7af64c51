// What the kernels of maps, folds, scans and stencils share in dividing their work.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Whether the device's own arithmetic serves this type.
inline bool is_native_floating(const DeviceLimits& limits, ElementType type) {
    return is_floating(type) && (limits.fp64 || !is_double(type));
}
// For kernels that work with any size of group: a power of two.
int64_t usual_group_size(const DeviceLimits& limits);
// Of local memory, less what drivers take for themselves.
int64_t usable_local_bytes(const DeviceLimits& limits);
// The multiply-adds that one launch may give each compute unit. The slowest GPUs do so many in about 0.5 s.
double most_work_per_unit(const DeviceLimits& limits, ElementType type);
// The smallest power of two that reaches `wanted`, or else the largest within `limit`.
int64_t power_of_two(int64_t wanted, int64_t limit);

// The axis for a CPU's strips: the fastest of those that fill its vectors, or else the longest.
int strip_axis(const Space& space);

// Cuts the axis into `chunks`, with neighbours in memory counted one after the other. Defines AXIS, COUNT and `locate`.
Index locate_chunks(KernelWriter& writer, const Space& space, int axis, int64_t chunks);
// Launches a kernel of the CPU schedule, whose work-items take PER_ITEM of `count` tasks with this many values each.
void launch_tasks(KernelWriter& writer, const std::string& file, const std::string& description, int64_t count,
                  int64_t values);

// For cl/tuples.cl.
struct Field {
    std::string cl_type, name;
    int stage = 0;
};
void define_fields(KernelWriter& writer, const std::vector<Field>& fields);

}  // namespace clw
