#include "plot/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

constexpr double slack = 1e-9;

double round_step(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double digit : {1, 2, 5}) {
        if (digit * decade >= least * (1 - slack)) return digit * decade;
    }
    return 10 * decade;
}

std::string label_of(double value, double step) {
    if (value == 0) return "0";
    if (step >= 1e6 || step < 1e-6) return fmt::format("{:.10g}", value);
    return fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - slack))));
}

}  // namespace

double Axis::share(double value) const {
    const double place = logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    return std::clamp(place, 0.0, 1.0);
}

Axis linear_axis(double low, double high, int intervals, bool widen) {
    // A range too narrow to divide, such as that of silence.
    if (high - low <= std::max(1e-300, 1e-13 * std::abs(low))) high = low + std::max(1.0, std::abs(low));
    const double step = round_step((high - low) / intervals);
    const double first = widen ? std::floor(low / step + slack) : std::ceil(low / step - slack);
    const double last = widen ? std::ceil(high / step - slack) : std::floor(high / step + slack);
    Axis axis{widen ? first * step : low, widen ? last * step : high, false, {}};
    for (int i = 0; i <= last - first; ++i)
        axis.ticks.push_back({(first + i) * step, label_of((first + i) * step, step)});
    return axis;
}

Axis logarithmic_axis(double low, double high) {
    Axis axis{low, std::max(high, 2 * low), true, {}};
    const double decades = std::log10(axis.high / low);
    for (int exponent = static_cast<int>(std::floor(std::log10(low))); exponent <= std::log10(axis.high); ++exponent) {
        const double decade = std::pow(10, exponent);
        for (int digit = 1; digit < 10; ++digit) {
            const double value = digit * decade;
            if (value < low * (1 - slack) || value > axis.high * (1 + slack)) continue;
            const bool labelled = digit == 1 || decades < 1 || (decades < 4 && (digit == 2 || digit == 5));
            axis.ticks.push_back({value, labelled ? fmt::format("{:.9g}", value) : ""});
        }
    }
    return axis;
}

}  // namespace cli
