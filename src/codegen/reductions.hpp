// Kernels that combine the values along one axis. No store is empty.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// NaN wins a minimum and a maximum, and the first of equals gives the position, as in NumPy.
enum class Reduction { sum, product, min, max };
inline bool is_extreme(Reduction reduction) { return reduction >= Reduction::min; }
inline const char* name_of(Reduction reduction) {
    constexpr const char* names[] = {"sum", "product", "min", "max"};
    return names[static_cast<int>(reduction)];
}

// The stores lack the axis. They take the load's type, and an extreme's position as I64. Floating sums are compensated.
void add_reduction(Recipe& recipe, Reduction reduction, const LoadHook& load, int axis,
                   const std::optional<StoreHook>& values, const std::optional<StoreHook>& positions = {});
// A sum in one kernel, however long the axis.
void add_sum(Recipe& recipe, const LoadHook& load, int axis, const StoreHook& store);
// Running sums.
void add_scan(Recipe& recipe, const LoadHook& load, int axis, const StoreHook& store);
// Counts the I32 bin numbers along the last axis, leaving out negative ones. The store has the bins last, and takes
// I64.
void add_histogram(Recipe& recipe, const LoadHook& bins, const StoreHook& store);

}  // namespace clw
