// The kernels that combine the values along one axis. Floating sums are compensated, and a plan fixes their order.
#pragma once

#include "codegen/folding.hpp"

namespace clw {

constexpr int64_t usual_groups_per_unit = 32;

// There is at least one row. Long rows are cut until each compute unit has that many groups, and a second kernel then
// joins their totals.
void add_folds(Recipe& recipe, Folding folding, int64_t groups_per_unit = usual_groups_per_unit);
// The store lacks the axis.
void add_sum(Recipe& recipe, const LoadHook& terms, int axis, const StoreHook& store);
// The same as a hook, for a few terms.
LoadHook folded(Reduction reduction, const LoadHook& terms, int axis);

}  // namespace clw
