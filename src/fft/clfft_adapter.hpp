// clFFT as a back end. It sees dense rows only: hooks run in element-wise kernels before and after it.
#pragma once

#include "fft/transform.hpp"

namespace clw {

// Whether clFFT accepts the transform, and its hooks are nothing but dense rows.
bool clfft_serves_directly(const Transform& transform);
void add_clfft_transform(Recipe& recipe, const Transform& transform);

}  // namespace clw
