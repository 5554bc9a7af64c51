#pragma once

#include <string>

#include "codegen/kernel_writer.hpp"

namespace clw::blas {

// What BLAS needs to know of a device, besides its DeviceLimits.
struct Traits {
    bool native_is_faster = false;  // known for this family of devices, from measurements
    int tensor_rows = 0;            // of its f64 tensor instruction; 0 if it has none
    int vector_bytes = 32;          // of a CPU's registers
    int64_t max_array_bytes = int64_t{1} << 30;
};

// What the native kernels are planned for.
struct Target {
    Traits traits;
    std::string variant;    // tuned parameters; any that do not apply give the default
    bool cautious = false;  // only the plainest kernels: the others did not compile
};

// The multiply-adds that one launch may give each compute unit. The slowest GPUs do so many in about 0.5 s.
inline double most_work_per_unit(const DeviceLimits& limits, ElementType type) {
    return limits.has_watchdog ? (is_double(type) ? 3e8 : 1e9) / (is_complex(type) ? 4 : 1) : 0x1p62;
}

inline int64_t round_up(int64_t value, int64_t multiple) { return divide_up(value, multiple) * multiple; }

// The smallest power of two that reaches `wanted`, or else the largest within `limit`.
inline int64_t power_of_two(int64_t wanted, int64_t limit) {
    int64_t power = 1;
    while (power < wanted && power * 2 <= limit) power *= 2;
    return power;
}

// An index with two more axes.
inline Index extended(Index index, const std::string& first, const std::string& second) {
    index.push_back(first);
    index.push_back(second);
    return index;
}

}  // namespace clw::blas
