// An axis of a plot: its range, and round numbers to mark on it.
#pragma once

#include <string>
#include <vector>

namespace cli {

struct Tick {
    double value;
    std::string label;  // empty for a minor tick
};

struct Axis {
    double low, high;
    bool logarithmic;
    std::vector<Tick> ticks;

    // 0 at the low end and 1 at the high end. Values beyond, -inf among them, are at the ends.
    double share(double value) const;
};

// With at most about `intervals` steps of 1, 2 or 5 times a power of ten. `widen` moves the ends out to ticks.
Axis linear_axis(double low, double high, int intervals, bool widen);
Axis logarithmic_axis(double low, double high);

}  // namespace cli
