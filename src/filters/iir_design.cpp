#include "filters/iir_design.hpp"

#include <algorithm>
#include <cmath>

namespace clw::filters {
namespace {

constexpr Root unit_j{0, 1};

Real ripple_factor(Real decibels) { return std::sqrt(std::expm1(decibels * std::log(10.0L) / 10)); }

// Of (s - root).
Root product_at(const Roots& roots, Root s) {
    Root product = 1;
    for (const Root root : roots) product *= s - root;
    return product;
}

Real ratio_at(const Factored& filter, Root s) {
    return (product_at(filter.zeros, s) / product_at(filter.poles, s)).real();
}

Factored with_dc_gain(Factored filter, Real gain) {
    filter.gain = gain / ratio_at(filter, 0);
    return filter;
}

// An even order starts at the bottom of a ripple.
Real rippled_gain(int order, Real ripple) { return order % 2 == 0 ? std::pow(10, -ripple / 20) : 1; }

// Butterworth's poles, on an ellipse with these half axes.
Roots on_ellipse(int order, Real real_axis, Real imaginary_axis) {
    Roots poles;
    for (int m = 1 - order; m < order; m += 2) {
        const Real angle = half_turn * m / (2 * order);
        poles.emplace_back(-real_axis * std::cos(angle), -imaginary_axis * std::sin(angle));
    }
    return poles;
}

// Jacobi's functions, by Landen's transformation, which takes the modulus to 0.
class Modulus {
public:
    Modulus(Real k, Real complement) : moduli_{k} {
        while (k > 1e-20L && complement > 0) {
            k = k * k / ((1 + complement) * (1 + complement));
            complement = 2 * std::sqrt(complement) / (1 + complement);
            moduli_.push_back(k);
        }
    }

    // K
    Real quarter_period() const {
        Real period = half_turn / 2;
        for (size_t i = 1; i < moduli_.size(); ++i) period *= 1 + moduli_[i];
        return period;
    }

    // cd(u K)
    Root cd(Root u) const {
        Root w = std::cos(u * (half_turn / 2));
        for (size_t i = moduli_.size() - 1; i > 0; --i) w = (1 + moduli_[i]) * w / (1.0L + moduli_[i] * w * w);
        return w;
    }

    // The v for which sn(j v K) is j t.
    Real inverse_sn(Real t) const {
        for (size_t i = 1; i < moduli_.size(); ++i)
            t *= 2 / ((1 + moduli_[i]) * (1 + std::hypot(1.0L, t * moduli_[i - 1])));
        return std::asinh(t) * 2 / half_turn;
    }

private:
    std::vector<Real> moduli_;
};

// The modulus of this nome, and its complement, by Jacobi's products.
std::pair<Real, Real> modulus_of(Real nome) {
    Real k = 4 * std::sqrt(nome), complement = 1;
    Real odd = nome;
    while (odd > 1e-21L) {
        k *= std::pow((1 + odd * nome) / (1 + odd), 4);
        complement *= std::pow((1 - odd) / (1 + odd), 4);
        odd *= nome * nome;
    }
    return {k, complement};
}

Factored scaled(Factored filter, Real frequency) {
    for (Roots* roots : {&filter.zeros, &filter.poles}) {
        for (Root& root : *roots) root *= frequency;
    }
    filter.gain *= std::pow(frequency, static_cast<int>(filter.poles.size() - filter.zeros.size()));
    return filter;
}

// s becomes 1 / s.
Factored inverted(Factored filter) {
    filter.gain *= ratio_at(filter, 0);
    for (Roots* roots : {&filter.zeros, &filter.poles}) {
        for (Root& root : *roots) root = 1.0L / root;
    }
    filter.zeros.resize(filter.poles.size());
    return filter;
}

// s becomes s + centre^2 / s.
Factored centred(const Factored& filter, Real centre) {
    const auto split = [&](const Roots& roots) {
        Roots both;
        for (const Real sign : {1, -1}) {
            for (const Root root : roots)
                both.push_back(root / 2.0L + sign * std::sqrt(root * root / 4.0L - centre * centre));
        }
        return both;
    };
    Factored band{split(filter.zeros), split(filter.poles), filter.gain};
    band.zeros.resize(filter.zeros.size() + filter.poles.size());
    return band;
}

}  // namespace

Factored butterworth(int order) { return {{}, on_ellipse(order, 1, 1), 1}; }

Factored chebyshev1(int order, Real ripple) {
    const Real stretch = std::asinh(1 / ripple_factor(ripple)) / order;
    return with_dc_gain({{}, on_ellipse(order, std::sinh(stretch), std::cosh(stretch))}, rippled_gain(order, ripple));
}

Factored chebyshev2(int order, Real attenuation) {
    const Real stretch = std::asinh(ripple_factor(attenuation)) / order;
    Factored filter{{}, on_ellipse(order, std::sinh(stretch), std::cosh(stretch))};
    for (Root& pole : filter.poles) pole = 1.0L / pole;
    for (const Root on_axis : on_ellipse(order, 0, 1)) {
        if (on_axis.imag() != 0) filter.zeros.push_back(1.0L / on_axis);
    }
    return with_dc_gain(filter, 1);
}

// The order is the ratio of the logarithms of two nomes: that of the ripple factors' ratio, and that of the edges'.
Factored elliptic(int order, Real ripple, Real attenuation) {
    const Real ratio = ripple_factor(ripple) / ripple_factor(attenuation), complement = std::sqrt(1 - ratio * ratio);
    const Modulus levels(ratio, complement);
    const Real periods = Modulus(complement, ratio).quarter_period() / levels.quarter_period();
    const auto [k, k_complement] = modulus_of(std::exp(-half_turn * periods / order));
    const Modulus edges(k, k_complement);
    const Real damping = levels.inverse_sn(1 / ripple_factor(ripple)) / order;
    Factored filter;
    for (int m = 1; m <= order; m += 2) {
        const Real u = static_cast<Real>(m) / order;
        const Root pole = unit_j * edges.cd({u, -damping}), zero = unit_j / (k * edges.cd(u));
        if (m == order) {
            filter.poles.emplace_back(pole.real());
        } else {
            filter.poles.insert(filter.poles.end(), {pole, std::conj(pole)});
            filter.zeros.insert(filter.zeros.end(), {zero, std::conj(zero)});
        }
    }
    return with_dc_gain(filter, rippled_gain(order, ripple));
}

Factored bessel(int order, BesselNorm norm) {
    Polynomial polynomial{1};
    for (int k = 1; k <= order; ++k) polynomial.push_back(polynomial.back() * (order + k) * (order - k + 1) / (2 * k));
    const Real mean_pole = std::pow(polynomial.back(), 1.0L / order);
    for (int k = 1; k <= order; ++k) polynomial[k] /= std::pow(mean_pole, k);
    Factored filter{{}, roots_of(polynomial), 1};
    if (norm != BesselNorm::magnitude) return norm == BesselNorm::delay ? scaled(filter, mean_pole) : filter;
    Real low = 0, high = 2;
    for (int halving = 0; halving < 64; ++halving)
        (std::norm(product_at(filter.poles, unit_j * ((low + high) / 2))) < 2 ? low : high) = (low + high) / 2;
    return scaled(filter, 1 / low);
}

// With s = (z - 1) / (z + 1).
Factored digital(Factored prototype, Band band, const std::vector<Real>& edges) {
    const Real low = std::tan(half_turn / 2 * edges.front()), high = std::tan(half_turn / 2 * edges.back());
    if (band == Band::highpass || band == Band::bandstop) prototype = inverted(prototype);
    Factored filter =
        edges.size() == 1 ? scaled(prototype, low) : centred(scaled(prototype, high - low), std::sqrt(low * high));
    filter.gain *= ratio_at(filter, 1);
    for (Roots* roots : {&filter.zeros, &filter.poles}) {
        for (Root& root : *roots) root = (1.0L + root) / (1.0L - root);
    }
    filter.zeros.resize(filter.poles.size(), -1);
    return filter;
}

}  // namespace clw::filters
