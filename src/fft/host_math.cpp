#include "fft/host_math.hpp"

#include <cmath>

#include "fft/radices.hpp"

namespace clw {
namespace {

// In place: decimation in frequency, then the bit reversal.
void transform_power_of_two(HostValues& x) {
    const size_t n = x.size();
    const HostValues roots = unit_roots(n / 2, 1, n);
    for (size_t half = n / 2, step = 1; half >= 1; half /= 2, step *= 2) {
        for (size_t block = 0; block < n; block += 2 * half) {
            for (size_t k = 0; k < half; ++k) {
                const std::complex<double> difference = x[block + k] - x[block + k + half];
                x[block + k] += x[block + k + half];
                x[block + k + half] = difference * roots[k * step];
            }
        }
    }
    for (size_t i = 1, reversed = 0; i < n; ++i) {
        for (size_t bit = n / 2; ((reversed ^= bit) & bit) == 0;) bit /= 2;
        if (i < reversed) std::swap(x[i], x[reversed]);
    }
}

// A power of two times a small odd factor: a transform of each decimated part, then the sums that join them.
void transform_fast_length(HostValues& x) {
    const auto n = static_cast<int64_t>(x.size());
    const int64_t length = n & -n, odd = n / length;
    if (odd == 1) return transform_power_of_two(x);
    std::vector<HostValues> parts(odd, HostValues(length));
    for (int64_t i = 0; i < n; ++i) parts[i % odd][i / odd] = x[i];
    for (HostValues& part : parts) transform_power_of_two(part);
    const HostValues roots = unit_roots(odd, 1, odd);
    for (int64_t k = 0; k < length; ++k) {
        for (int64_t r = 1; r < odd; ++r) parts[r][k] *= unit_root(r * k, n);
        for (int64_t q = 0; q < odd; ++q) {
            x[k + q * length] = 0;
            for (int64_t r = 0; r < odd; ++r) x[k + q * length] += parts[r][k] * roots[r * q % odd];
        }
    }
}

}  // namespace

std::complex<double> unit_root(int64_t k, int64_t n) {
    // Whole quarter turns come off in integers, which leaves at most an eighth of a turn.
    k %= n;
    const int64_t quarters = (8 * k + n) / (2 * n);
    const double angle = -(pi / 2) * (static_cast<double>(4 * k - quarters * n) / static_cast<double>(n));
    std::complex<double> root(std::cos(angle), std::sin(angle));
    for (int64_t turn = 0; turn < quarters; ++turn) root = {root.imag(), -root.real()};
    return root;
}

HostValues unit_roots(int64_t count, int64_t step, int64_t n) {
    HostValues roots(count);
    for (int64_t k = 0; k < count; ++k) roots[k] = unit_root(k * step, n);
    return roots;
}

HostValues chirp(int64_t length) {
    HostValues values(length);
    for (int64_t n = 0; n < length; ++n) values[n] = unit_root(n * n, 2 * length);
    return values;
}

// The chirp is even, so where it reaches as far on both sides, its two ends may share a place.
int64_t least_convolution(int64_t inputs, int64_t outputs) { return inputs + outputs - (inputs == outputs ? 2 : 1); }

HostValues chirp_filter(int64_t inputs, int64_t outputs, int64_t padded) {
    HostValues filter(padded);
    for (int64_t n = 0; n < inputs; ++n) {
        const std::complex<double> value = std::conj(unit_root(n * n, 2 * inputs)) / static_cast<double>(padded);
        filter[(padded - n) % padded] = value;
        if (n < outputs) filter[n] = value;
    }
    transform_fast_length(filter);
    return filter;
}

HostValues host_dft(HostValues values) {
    const auto length = static_cast<int64_t>(values.size());
    if (fast_lengths_from(length).front() == length) {
        transform_fast_length(values);
        return values;
    }
    const HostValues sweep = chirp(length);
    const HostValues filter =
        chirp_filter(length, length, fast_lengths_from(least_convolution(length, length)).front());
    for (int64_t n = 0; n < length; ++n) values[n] *= sweep[n];
    values.resize(filter.size());
    transform_fast_length(values);
    for (size_t k = 0; k < filter.size(); ++k) values[k] = std::conj(values[k] * filter[k]);
    transform_fast_length(values);
    values.resize(length);
    for (int64_t k = 0; k < length; ++k) values[k] = std::conj(values[k]) * sweep[k];
    return values;
}

}  // namespace clw
