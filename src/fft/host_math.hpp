// Roots of unity and DFTs on the host, in double: for tables and known answers, never for a caller's data.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "core/element_type.hpp"

namespace clw {

constexpr double pi = 3.14159265358979323846;

// exp(-2 pi i k / n) for k >= 0; exact on the axes.
std::complex<double> unit_root(int64_t k, int64_t n);
// unit_root(k * step, n) for k below count.
HostValues unit_roots(int64_t count, int64_t step, int64_t n);

// Bluestein: DFT(x)[k] = chirp[k] * sum of x[n] * chirp[n] * conj(chirp[k - n]), a cyclic convolution once padded.
HostValues chirp(int64_t length);
// The least length that holds that convolution, for the first `outputs` bins.
int64_t least_convolution(int64_t inputs, int64_t outputs);
// The transform of conj(chirp), wrapped into `padded` and divided by it. That is one of `fast_lengths_from`.
HostValues chirp_filter(int64_t inputs, int64_t outputs, int64_t padded);

// Forward, of any length.
HostValues host_dft(HostValues values);

}  // namespace clw
