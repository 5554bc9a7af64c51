// The classical IIR filters: an analogue low-pass, moved to its band, and then through the bilinear transform.
#pragma once

#include "filters/polynomials.hpp"

namespace clw::filters {

struct Factored {
    Roots zeros, poles;
    Real gain = 1;
};

// With the edge at 1 rad/s. The ripple and the attenuation are in dB.
Factored butterworth(int order);
Factored chebyshev1(int order, Real ripple);
Factored chebyshev2(int order, Real attenuation);
Factored elliptic(int order, Real ripple, Real attenuation);
// Where its edge lies: as Butterworth's far above it, at a delay of 1 s, or at -3 dB.
enum class BesselNorm { phase, delay, magnitude };
Factored bessel(int order, BesselNorm norm);

enum class Band { lowpass, highpass, bandpass, bandstop };
// The edges, one or two, are fractions of half the rate.
Factored digital(Factored prototype, Band band, const std::vector<Real>& edges);

}  // namespace clw::filters
