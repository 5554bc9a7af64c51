// A formula's matrix product, between hooks.
#pragma once

#include "blas/router.hpp"

namespace clw::blas {

// Adds the steps of c = a b, where b may be one vector. The batch axes broadcast. `one` and `zero` are those numbers.
// On the native route, the hooks go into the kernels that read the factors and store the result.
void add_multiplication(Recipe& recipe, const Router& router, const LoadHook& a, const LoadHook& b, const StoreHook& c,
                        const Operand& one, const Operand& zero);

}  // namespace clw::blas
