// Forward transforms of any length, complex and real, which the inverses reduce to.
#pragma once

#include "fft/stockham.hpp"

namespace clw {

// Whether the functions below need only one kernel, and so can fold; or else two, of which the last can fold frames.
bool is_one_kernel(const FftTarget& target, int64_t length, bool real);
bool is_two_kernels(const FftTarget& target, int64_t length, bool real);
void add_complex_forward(Recipe& recipe, const FftTarget& target, const Forward& problem);
// The load is real, and the store takes length / 2 + 1 bins.
void add_real_forward(Recipe& recipe, const FftTarget& target, const Forward& problem);

}  // namespace clw
