#include "filters/sections.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace clw::filters {
namespace {

constexpr Real least_denominator = 1e-15L;  // at DC or Nyquist. Below it a pole lies there, to within rounding
constexpr Real least_damping = 1e-6L;
constexpr Real least_entry = 1e-36L;  // of a matrix. Smaller ones would be slow in single, and change nothing

// The real ones, and one of each conjugate pair.
Roots upper_half(const Roots& roots) {
    Roots upper;
    for (const Root root : roots) {
        const bool is_real = std::abs(root.imag()) <= 1e-17L * std::abs(root.real());
        if (is_real || root.imag() > 0) upper.emplace_back(root.real(), is_real ? 0 : root.imag());
    }
    const auto key = [](Root root) { return std::pair(root.imag() == 0, root.real()); };
    std::sort(upper.begin(), upper.end(), [&](Root a, Root b) { return key(a) < key(b); });
    return upper;
}

// Removes the nearest, and then its conjugate or the nearest other real one. Gives their polynomial.
std::array<Real, 3> take_pair(Roots& roots, const std::function<Real(Root)>& distance, Root* first = nullptr) {
    const auto take = [&](bool only_real) {
        const auto key = [&](Root root) {
            return std::pair(only_real && root.imag() != 0, static_cast<double>(distance(root)));
        };
        const auto nearest =
            std::min_element(roots.begin(), roots.end(), [&](Root a, Root b) { return key(a) < key(b); });
        const Root root = *nearest;
        roots.erase(nearest);
        return root;
    };
    const Root root = take(false);
    if (first) *first = root;
    if (root.imag() != 0) return {1, -2 * root.real(), std::norm(root)};
    const auto factor = [](Real r) { return std::isinf(r) ? std::pair(0.0L, 1.0L) : std::pair(1.0L, -r); };
    const auto [p, q] = factor(root.real());
    const auto [r, s] = factor(take(true).real());
    return {p * r, p * s + q * r, q * s};
}

// state' = sign * state + (change * state + input * x), and y = output . state + direct * x.
// With the sign apart, a pole near 1 or -1 keeps its digits in single.
struct StateSpace {
    Real sign;
    std::array<Real, 4> change;
    std::array<Real, 2> input, output;
    Real direct;
    Real size;  // about its greatest gain

    Real step(Real* state, Real x) const {
        const Real first = state[0], second = state[1];
        state[0] = sign * first + change[0] * first + change[1] * second + input[0] * x;
        state[1] = sign * second + change[2] * first + change[3] * second + input[1] * x;
        return output[0] * first + output[1] * second + direct * x;
    }

    void scale(Real factor) {
        for (Real* gain : {&output[0], &output[1], &direct}) *gain *= factor;
    }
};

// The states are those of a state-variable filter with trapezoidal integrators: its band-pass and its low-pass. They
// mean the same at any cut-off, so that may change while it runs. A pole at or beyond 1 or -1 has no such form.
StateSpace state_space(const Section& section) {
    const Real b0 = section[0] / section[3], b1 = section[1] / section[3], b2 = section[2] / section[3];
    const Real a1 = section[4] / section[3], a2 = section[5] / section[3];
    const Real low = 1 + a1 + a2, high = 1 - a1 + a2, sign = low <= high ? 1 : -1;
    if (std::min(low, high) < least_denominator) {
        const Real linear = 2 * sign + a1, constant = 1 + sign * a1 + a2;
        return {sign,   {0, 1, -constant, -linear},
                {0, 1}, {b0 + sign * b1 + b2 - b0 * constant, 2 * sign * b0 + b1 - b0 * linear},
                b0,     std::abs(b0) + std::abs(b1) + std::abs(b2)};
    }
    const Real root = std::sqrt(low * high), damping = 2 * (1 - a2) / root;
    const Real highs = (b0 - b1 + b2) / high, bands = 2 * (b0 - b2) / root, lows = (b0 + b1 + b2) / low;
    const Real of_band = (bands - damping * highs) * high / 4 + (lows - highs) * root / 4;
    const Real at_resonance = std::hypot(lows - highs, bands) / std::max(std::abs(damping), least_damping);
    return {
        sign, {high / 2 - 1 - sign, -root / 2, root / 2, 1 - sign - low / 2}, {root / 2, low / 2}, {of_band, lows - b0},
        b0,   std::max({std::abs(highs), std::abs(lows), at_resonance})};
}

using Matrix = std::vector<std::vector<Real>>;

Matrix squared(const Matrix& matrix) {
    Matrix square(matrix.size(), std::vector<Real>(matrix.size()));
    for (size_t i = 0; i < matrix.size(); ++i) {
        for (size_t j = 0; j < matrix.size(); ++j) {
            for (size_t k = j / 2 * 2; k <= (i | 1); ++k) square[i][j] += matrix[i][k] * matrix[k][j];
            if (std::abs(square[i][j]) < least_entry) square[i][j] = 0;
        }
    }
    return square;
}

}  // namespace

Sections paired(Factored filter) {
    const size_t count = std::max<size_t>((std::max(filter.zeros.size(), filter.poles.size()) + 1) / 2, 1);
    filter.zeros.resize(2 * count);
    filter.poles.resize(2 * count);
    Roots zeros = upper_half(filter.zeros), poles = upper_half(filter.poles);
    Sections sections(count);
    for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
        Root pole;
        const auto a = take_pair(
            poles, [](Root root) { return std::abs(1 - std::abs(root)); }, &pole);
        const auto b = take_pair(zeros, [&](Root root) { return std::abs(root - pole); });
        *section = {b[0], b[1], b[2], a[0], a[1], a[2]};
    }
    for (int i = 0; i < 3; ++i) sections[0][i] *= filter.gain;
    return sections;
}

Sections sections_of(Polynomial b, Polynomial a) {
    if (std::max(b.size(), a.size()) <= 3) {
        b.resize(3);
        a.resize(3);
        return {{b[0] / a[0], b[1] / a[0], b[2] / a[0], 1, a[1] / a[0], a[2] / a[0]}};
    }
    const auto first = std::find_if(b.begin(), b.end(), [](Real value) { return value != 0; });
    return paired({roots_of(b), roots_of(a), first == b.end() ? 0 : *first / a[0]});
}

// An error grows with the greatest gain before it, times the greatest after it. Each step makes that least.
Sections balanced(Sections sections) {
    constexpr size_t points = 256;
    using Levels = std::array<double, points>;
    std::vector<Levels> levels;
    Levels before{}, all{};
    for (const Section& s : sections) {
        Levels& own = levels.emplace_back();
        for (size_t i = 0; i < points; ++i) {
            const Root z = std::polar(1.0, static_cast<double>(half_turn) * (static_cast<double>(i) + 0.5) / points);
            const Real gain = std::norm((s[0] * z + s[1]) * z + s[2]) / std::norm((s[3] * z + s[4]) * z + s[5]);
            all[i] += own[i] = std::log(std::clamp(static_cast<double>(gain), 1e-300, 1e300));
        }
    }
    const auto growth = [&](const Levels& next) {
        double up_to = -INFINITY, after = -INFINITY;
        for (size_t i = 0; i < points; ++i) {
            up_to = std::max(up_to, before[i] + next[i]);
            after = std::max(after, all[i] - before[i] - next[i]);
        }
        return up_to + after;
    };
    for (size_t place = 0; place < sections.size(); ++place) {
        const auto best = std::min_element(levels.begin() + place, levels.end(),
                                           [&](const Levels& a, const Levels& b) { return growth(a) < growth(b); });
        std::swap(sections[place], sections[best - levels.begin()]);
        std::swap(levels[place], *best);
        for (size_t i = 0; i < points; ++i) before[i] += levels[place][i];
    }
    return sections;
}

// Each section but the last gets a gain of about 1, as a design's first may have one that single cannot hold.
std::vector<Real> realisation(const Sections& cascade, int first, int count) {
    std::vector<StateSpace> all;
    Real left_out = 1;
    for (const Section& section : cascade) {
        StateSpace& form = all.emplace_back(state_space(section));
        if (form.size > 0) form.scale(1 / form.size);
        left_out *= form.size;
    }
    all.back().scale(left_out);
    const std::vector<StateSpace> own(all.begin() + first, all.begin() + first + count);
    std::vector<Real> values;
    for (const auto& [sign, change, input, output, direct, size] : own)
        values.insert(values.end(), {sign, change[0], change[1], change[2], change[3], input[0], input[1], output[0],
                                     output[1], direct});

    const size_t order = 2 * own.size();
    Matrix matrix(order, std::vector<Real>(order));
    for (size_t j = 0; j < order; ++j) {
        std::vector<Real> state(order);
        state[j] = 1;
        Real x = 0;
        for (size_t i = 0; i < own.size(); ++i) x = own[i].step(&state[2 * i], x);
        for (size_t i = 0; i < order; ++i) matrix[i][j] = state[i];
    }
    for (int power = 0; power < powers_of_two; ++power, matrix = squared(matrix)) {
        for (size_t i = 0; i < order; ++i)
            values.insert(values.end(), matrix[i].begin(), matrix[i].begin() + (i | 1) + 1);
    }
    return values;
}

}  // namespace clw::filters
