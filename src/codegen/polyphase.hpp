// A filter between an upsampler and a downsampler, which computes only the products that are not 0 and are kept.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Along the last axis, output m is the sum over n of samples[n] * taps[first + m * down - n * up], of those that exist.
// The hooks are floating, in one precision, and not empty. Their other axes broadcast to the store's.
struct Polyphase {
    LoadHook samples, taps;
    int64_t up = 1, down = 1, first = 0;
    StoreHook store;
};
void add_polyphase(Recipe& recipe, const Polyphase& problem);

}  // namespace clw
