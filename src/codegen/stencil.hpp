// Weighted sums of neighbouring samples along the last axis, from a tile with a halo.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Output m is the sum over k of weights[k] * samples[start + m * step + k], where samples that do not exist are 0.
// The hooks are floating, in one precision. They agree in all other axes, and none is empty.
struct Stencil {
    LoadHook samples, weights;
    int64_t start = 0, step = 1;
    StoreHook store;
    // Output m may be left out unless wanted[m * step / segment].
    std::optional<LoadHook> wanted = {};
    int64_t segment = 0;
};
void add_stencil(Recipe& recipe, const Stencil& stencil);

}  // namespace clw
