// Every window that lies wholly within the last two axes. The store, which is not empty, tells the windows' size.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Of unsigned keys.
void add_ranked_windows(Recipe& recipe, const LoadHook& keys, int64_t rank, const StoreHook& store);
// The sum with weights [height, width], and then with `across` along the last axis. All have one real floating type.
void add_weighted_windows(Recipe& recipe, const LoadHook& pixels, const LoadHook& weights,
                          const std::optional<LoadHook>& across, const StoreHook& store);

}  // namespace clw
