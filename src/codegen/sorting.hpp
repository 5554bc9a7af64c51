// Sorting and selection along the last axis, of unsigned keys that are not empty.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Stable. `places` takes each key's old position, as I64.
void add_sort(Recipe& recipe, const LoadHook& keys, const std::optional<StoreHook>& sorted,
              const std::optional<StoreHook>& places);

// For each of the I64 ranks, the key that a sort would put there and the next one, which after the last is the greatest
// possible. Their last axis is that of the ranks, which are clamped to the row.
void add_selection(Recipe& recipe, const LoadHook& keys, const LoadHook& ranks, const std::optional<StoreHook>& found,
                   const std::optional<StoreHook>& next);

}  // namespace clw
