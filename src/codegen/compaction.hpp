// The positions of the flags that are set, in two kernels, between which their count is known.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// How flags of one shape, which is not empty, become bits. It is the same on every device.
struct FlagTiling {
    explicit FlagTiling(const Shape& flags);

    Shape shape;  // that of the flags, or flat where its rows are short
    int64_t in_row = 0, tiles = 0, per_chunk = 0, chunks = 0;

    Shape words() const;
};

// Stores the U32 words, and each chunk's count as I64.
void add_flag_packing(Recipe& recipe, const LoadHook& flags, const std::optional<StoreHook>& words,
                      const std::optional<StoreHook>& counts);
// Stores `length` row-major positions as I64, and then zeros.
void add_flag_places(Recipe& recipe, const FlagTiling& tiling, const LoadHook& words, const LoadHook& counts,
                     const Parameter& length, const StoreHook& places);

}  // namespace clw
