#include "filters/fir_design.hpp"

#include <cmath>
#include <numeric>

namespace clw::filters {

std::vector<Real> windowed_sincs(const std::vector<double>& window, const std::vector<Real>& edges, bool is_scaled) {
    const Real measured_at = edges[0] == 0 ? 0 : edges[1] == 1 ? 1 : (edges[0] + edges[1]) / 2;
    std::vector<Real> taps(window.size());
    Real gain = 0;
    for (size_t n = 0; n < taps.size(); ++n) {
        const Real angle = half_turn * (static_cast<Real>(n) - static_cast<Real>(taps.size() - 1) / 2);
        for (size_t i = 0; i < edges.size(); ++i)
            taps[n] += (i % 2 == 0 ? -1 : 1) * (angle == 0 ? edges[i] : std::sin(edges[i] * angle) / angle) * window[n];
        gain += taps[n] * std::cos(measured_at * angle);
    }
    for (Real& tap : taps) tap /= is_scaled ? gain : 1;
    return taps;
}

PolynomialFit::PolynomialFit(int samples, int degree) : samples_(samples), degree_(degree) {
    for (int n = 0; n < samples; ++n) at_samples_.push_back(values_at(n, 0));
}

// Gram's polynomials follow x p[k] = link(k + 1) p[k + 1] + link(k) p[k - 1], with x from the middle. Each derivative
// of that adds a multiple of the one before.
std::vector<Real> PolynomialFit::values_at(Real place, int derivative) const {
    const Real x = place - (samples_ - 1) / 2.0L;
    const auto link = [&](Real k) {
        return k / 2 * std::sqrt((static_cast<Real>(samples_) * samples_ - k * k) / (4 * k * k - 1));
    };
    std::vector<Real> values(degree_ + 1);
    for (int order = 0; order <= std::min(derivative, degree_ + 1); ++order) {
        const std::vector<Real> lower = values;
        values[0] = order == 0 ? 1 / std::sqrt(static_cast<Real>(samples_)) : 0;
        for (int k = 0; k < degree_; ++k)
            values[k + 1] = (x * values[k] + order * lower[k] - (k > 0 ? link(k) * values[k - 1] : 0)) / link(k + 1);
    }
    return values;
}

std::vector<Real> PolynomialFit::weights(Real place, int derivative) const {
    const std::vector<Real> values = values_at(place, derivative);
    std::vector<Real> weights;
    for (const std::vector<Real>& own : at_samples_)
        weights.push_back(std::inner_product(own.begin(), own.end(), values.begin(), 0.0L));
    return weights;
}

}  // namespace clw::filters
