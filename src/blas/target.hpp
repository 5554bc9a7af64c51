#pragma once

#include <string>

#include "codegen/division.hpp"

namespace clw::blas {

// What BLAS needs to know of a device, besides its DeviceLimits.
struct Traits {
    bool native_is_faster = false;  // known for this family of devices, from measurements
    int tensor_rows = 0;            // of its f64 tensor instruction; 0 if it has none
    int vector_bytes = 32;          // of a CPU's registers
    int64_t max_array_bytes = int64_t{1} << 30;
    bool copies_directly = false;  // from global into local memory, past the registers
};

// What the native kernels are planned for.
struct Target {
    Traits traits;
    std::string variant;    // tuned parameters; any that do not apply give the default
    bool cautious = false;  // only the plainest kernels: the others did not compile
};

// An index with two more axes.
inline Index extended(Index index, const std::string& first, const std::string& second) {
    index.push_back(first);
    index.push_back(second);
    return index;
}

}  // namespace clw::blas
