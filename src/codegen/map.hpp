// The kernel that is nothing but its hooks.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Stores each loaded value at its own index. The hooks have one shape, which is not empty.
void add_map(Recipe& recipe, const std::vector<Assignment>& assignments);
inline void add_map(Recipe& recipe, const LoadHook& load, const StoreHook& store) { add_map(recipe, {{load, store}}); }
// The hook's values, in a new temporary.
Operand materialise(Recipe& recipe, const LoadHook& load);

}  // namespace clw
