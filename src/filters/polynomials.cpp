#include "filters/polynomials.hpp"

#include <cmath>
#include <limits>

namespace clw::filters {
namespace {

constexpr int most_iterations = 400;

// Laguerre's method from 0, which tends to find the smallest root. Every tenth step is shortened, to break cycles.
Root some_root(const Polynomial& polynomial) {
    const auto degree = static_cast<Real>(polynomial.size() - 1);
    Root z = 0;
    for (int iteration = 1; iteration < most_iterations; ++iteration) {
        Root value = 0, slope = 0, half_bend = 0;
        Real size = 0;
        for (const Real coefficient : polynomial) {
            half_bend = half_bend * z + slope;
            slope = slope * z + value;
            value = value * z + coefficient;
            size = size * std::abs(z) + std::abs(value);
        }
        if (std::abs(value) <= std::numeric_limits<Real>::epsilon() * size) break;
        const Root g = slope / value, h = g * g - 2.0L * half_bend / value;
        const Root spread = std::sqrt((degree - 1) * (degree * h - g * g));
        const Root larger = std::abs(g + spread) > std::abs(g - spread) ? g + spread : g - spread;
        Root step = larger == 0.0L ? std::polar(1.0L, static_cast<Real>(iteration)) : degree / larger;
        // No root is further than this from the nearest.
        const Real reach = std::pow(std::abs(value / polynomial.front()), 1 / degree);
        if (std::abs(step) > reach) step *= reach / std::abs(step);
        z -= step * (iteration % 10 == 0 ? 0.3L + 0.001L * iteration : 1);
    }
    return z;
}

// The factor starts with 1. Gives the size of the remainder.
Real divide(Polynomial& polynomial, const Polynomial& factor) {
    const size_t length = polynomial.size() + 1 - factor.size();
    for (size_t i = 0; i < length; ++i) {
        for (size_t k = 1; k < factor.size(); ++k) polynomial[i + k] -= polynomial[i] * factor[k];
    }
    Real remainder = 0;
    for (size_t i = length; i < polynomial.size(); ++i) remainder += std::abs(polynomial[i]);
    polynomial.resize(length);
    return remainder;
}

}  // namespace

Roots roots_of(Polynomial polynomial) {
    Roots roots;
    for (; polynomial.size() > 1 && polynomial.front() == 0; polynomial.erase(polynomial.begin()))
        roots.emplace_back(INFINITY);
    while (polynomial.size() > 1) {
        const Root z = some_root(polynomial);
        Polynomial without_one = polynomial, without_two = polynomial;
        const Real as_real = divide(without_one, {1, -z.real()});
        if (polynomial.size() > 2 && z.imag() != 0 && divide(without_two, {1, -2 * z.real(), std::norm(z)}) < as_real) {
            roots.insert(roots.end(), {z, std::conj(z)});
            polynomial = without_two;
        } else {
            roots.emplace_back(z.real());
            polynomial = without_one;
        }
    }
    return roots;
}

Polynomial with_roots(const Roots& roots, Real gain) {
    Roots product{gain};
    for (const Root root : roots) {
        product.emplace_back();
        for (size_t i = product.size() - 1; i > 0; --i) product[i] -= root * product[i - 1];
    }
    Polynomial polynomial;
    for (const Root coefficient : product) polynomial.push_back(coefficient.real());
    return polynomial;
}

}  // namespace clw::filters
