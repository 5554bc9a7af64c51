// The shapes of tile that the packed matrix products can take.
#pragma once

#include "blas/call.hpp"
#include "blas/target.hpp"

namespace clw::blas {

// Columns and terms count reals: a complex product has twice as many of each.
struct Tiling {
    int64_t rows, columns;            // of a group's tile
    int64_t part_rows, part_columns;  // of a warp's part of it; on a CPU, of the sums in registers
    int64_t stage = 1;                // the terms that a GPU's group takes into local memory at a time
    int tensor_rows = 0;

    // "128x128x8 by 64x32"
    std::string name() const;
    int64_t gpu_group_size() const { return 32 * (rows / part_rows) * (columns / part_columns); }
    int64_t local_bytes(ElementType type, Schedule schedule) const;
};

// Whether the result has enough of the largest tiles to keep the device busy.
bool is_large(const Extent& extent, ElementType type, const DeviceLimits& limits);
// Those that fit the device, the default first. There may be none.
std::vector<Tiling> tilings_for(const Extent& extent, ElementType type, const DeviceLimits& limits,
                                const Traits& traits);

}  // namespace clw::blas
