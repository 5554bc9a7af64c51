// The native back end: serves every transform with kernels from cl/fft.
#pragma once

#include "fft/target.hpp"
#include "fft/transform.hpp"

namespace clw {

// Whether it is a forward transform in one kernel in the default style, as a FrameSum needs. The store is not looked
// at.
bool native_can_sum(const DeviceLimits& limits, const Transform& transform);
void add_native_transform(Recipe& recipe, const FftStyle& style, const Transform& transform);

}  // namespace clw
