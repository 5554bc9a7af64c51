// Any length as a convolution: X = chirp * conj(FFT(conj(FFT(x * chirp) * filter))), padded between the chirps.
// host_math.hpp has the identity.
#pragma once

#include "fft/stockham.hpp"

namespace clw {

// The fastest padded length that gives the first `outputs` bins in one kernel, if any does.
std::optional<int64_t> convolution_in_kernel(const FftTarget& target, int64_t inputs, int64_t outputs,
                                             bool splits_real);
void add_bluestein_kernel(Recipe& recipe, const FftTarget& target, const Forward& problem, int64_t padded);

// Both transforms in four steps, of which the two in the middle share a kernel.
void add_long_bluestein(Recipe& recipe, const FftTarget& target, const Forward& problem);

}  // namespace clw
