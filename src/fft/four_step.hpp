// A long transform as two short ones. With N = A B, n = a B + b, k = p + q A and w(N) = exp(-2 pi i / N):
//   X[p + q A] = sum over b of w(B)^(b q) * w(N)^(b p) * (sum over a of w(A)^(a p) * x[a B + b]).
// The middle factor and the transposition are hooks.
#pragma once

#include "fft/stockham.hpp"

namespace clw {

// w(N)^(b p) at [p, b], for p below `rows`. If `transposed`, neighbours in p are neighbours in memory.
LoadHook middle_factors(Recipe& recipe, ElementType type, int64_t first, int64_t second, int64_t rows, bool transposed);

// `first` is A. A real load gives the bins up to N / 2, from the values of p up to A / 2.
void add_four_step(Recipe& recipe, const FftTarget& target, const Forward& problem, int64_t first);

}  // namespace clw
