// The native back end: serves every transform with kernels from cl/fft.
#pragma once

#include "fft/target.hpp"
#include "fft/transform.hpp"

namespace clw {

// These ask about the default style, and do not look at the store.
// Whether the transform and its feeder are one kernel.
bool native_can_feed(const DeviceLimits& limits, const Transform& transform);
// Whether its last kernel can have this folding as a Totalling.
bool native_can_fold(const DeviceLimits& limits, const Transform& transform, const Folding& folding);
void add_native_transform(Recipe& recipe, const FftStyle& style, const Transform& transform);

}  // namespace clw
