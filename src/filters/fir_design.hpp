// FIR filters: by the window method, and by fitting polynomials.
#pragma once

#include "filters/polynomials.hpp"

namespace clw::filters {

// The edges rise, as fractions of half the rate, and each two bound a pass band. With `is_scaled`, the gain is 1 in the
// first band: at DC or Nyquist if it has one of them, and else in its middle.
std::vector<Real> windowed_sincs(const std::vector<double>& window, const std::vector<Real>& edges, bool is_scaled);

// Least-squares fits of a polynomial to samples that are 1 apart.
class PolynomialFit {
public:
    PolynomialFit(int samples, int degree);
    // What each sample adds to that derivative of the fit, at a place that is counted from the first sample.
    std::vector<Real> weights(Real place, int derivative) const;

private:
    // Of the polynomials that are orthonormal on the samples.
    std::vector<Real> values_at(Real place, int derivative) const;

    int samples_, degree_;
    std::vector<std::vector<Real>> at_samples_;
};

}  // namespace clw::filters
