// Real polynomials and their roots, on the host. Long double leaves the results all the digits of double.
#pragma once

#include <complex>
#include <vector>

namespace clw::filters {

using Real = long double;
using Root = std::complex<Real>;
using Roots = std::vector<Root>;
// From the highest power down.
using Polynomial = std::vector<Real>;

constexpr Real half_turn = 3.141592653589793238462643383279502884L;

// A complex root's conjugate follows it. Each leading zero gives an infinite root. Multiple roots come out scattered,
// but so that their product is the polynomial.
Roots roots_of(Polynomial polynomial);
// The roots are real, or come with their conjugates.
Polynomial with_roots(const Roots& roots, Real gain);

}  // namespace clw::filters
