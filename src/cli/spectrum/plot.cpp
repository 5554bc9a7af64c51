// Spectra as an SVG plot.
#include <fmt/format.h>

#include <algorithm>

#include "plot/chart.hpp"
#include "spectrum/spectra.hpp"

namespace cli {
namespace {

constexpr double most_decibels = 200;

struct Trace {
    std::string name;
    std::vector<double> levels;
};

// More channels than colours cannot be told apart, so those give their extremes and their mean power.
std::vector<Trace> traces_of(const Spectra& spectra) {
    const size_t channels = spectra.power.size();
    std::vector<Trace> traces;
    if (channels <= std::size(colours)) {
        for (size_t i = 0; i < channels; ++i) {
            const std::string unit = spectra.level_unit().empty() ? " (" + spectra.units[i] + ")" : "";
            traces.push_back({spectra.names[i] + unit, spectra.power[i]});
        }
    } else {
        traces = {{fmt::format("highest of {}", channels), spectra.power[0]},
                  {fmt::format("mean of {}", channels), std::vector<double>(spectra.bins())},
                  {fmt::format("lowest of {}", channels), spectra.power[0]}};
        for (const std::vector<double>& power : spectra.power) {
            for (size_t bin = 0; bin < power.size(); ++bin) {
                traces[0].levels[bin] = std::max(traces[0].levels[bin], power[bin]);
                traces[1].levels[bin] += power[bin] / channels;
                traces[2].levels[bin] = std::min(traces[2].levels[bin], power[bin]);
            }
        }
    }
    for (Trace& trace : traces) {
        if (*std::max_element(trace.levels.begin(), trace.levels.end()) == 0) trace.name += " (silent)";
        for (double& value : trace.levels) value = spectra.scale.level(value);
    }
    return traces;
}

Axis level_axis(const std::vector<Trace>& traces, size_t first_bin, bool decibels) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const Trace& trace : traces) {
        for (size_t bin = first_bin; bin < trace.levels.size(); ++bin) {
            if (std::isfinite(trace.levels[bin])) low = std::min(low, trace.levels[bin]);
            high = std::max(high, trace.levels[bin]);
        }
    }
    if (!decibels) return linear_axis(0, high, 8, true);
    if (std::isinf(high)) return linear_axis(-most_decibels, 0, 10, true);
    return linear_axis(std::clamp(low, high - most_decibels, high - 10), high + 1, 11, true);
}

class Plot {
public:
    Plot(std::FILE* file, const Spectra& spectra, bool log_frequency)
        : file_(file), spectra_(spectra), traces_(traces_of(spectra)), first_bin_(log_frequency ? 1 : 0) {
        const double low = spectra.frequency(first_bin_);
        const double high = spectra.frequency(spectra.bins() - 1);
        const double farthest = std::max(std::abs(low), std::abs(high));
        constexpr const char* prefixes[] = {"", "k", "M", "G"};
        size_t prefix = 0;
        // A logarithmic axis is named after its middle, not its end.
        const double typical = log_frequency ? std::sqrt(low * high) / 10 : farthest / 2;
        for (; prefix + 1 < std::size(prefixes) && typical >= 1000 * frequency_unit_; ++prefix) frequency_unit_ *= 1000;
        frequency_label_ = fmt::format("Frequency ({}{})", prefixes[prefix], spectra.frequency_unit());
        // A narrow band far from 0 has long labels, so it gets fewer.
        const int intervals = high - low < farthest / 1e4 ? 6 : 12;
        x_ = log_frequency ? logarithmic_axis(low / frequency_unit_, high / frequency_unit_)
                           : linear_axis(low / frequency_unit_, high / frequency_unit_, intervals, false);
        y_ = level_axis(traces_, first_bin_, spectra.scale.decibels);
    }

    void write(const std::string& title, const std::string& subtitle) const {
        Page page(file_, 1, title, subtitle);
        page.axes(x_, y_, frequency_label_, level_label());
        // The first channel is drawn last, on top.
        for (size_t i = traces_.size(); i-- > 0;) page.line(points_of(page, traces_[i].levels), i);
        std::vector<std::string> names;
        for (const Trace& trace : traces_) names.push_back(trace.name);
        page.legend(names);
        page.end();
    }

private:
    double frequency(size_t bin) const { return spectra_.frequency(bin) / frequency_unit_; }

    std::string level_label() const {
        std::string unit = spectra_.level_unit();
        if (unit.empty()) unit = fmt::format(fmt::runtime(spectra_.scale.unit), "unit");
        if (const size_t square = unit.rfind("^2"); square != std::string::npos) unit.replace(square, 2, "²");
        return fmt::format("{} ({})", spectra_.scale.quantity, unit);
    }

    // Of the bins that share a column of pixels, the lowest and the highest are drawn, so no peak is lost.
    std::vector<Point> points_of(const Page& page, const std::vector<double>& levels) const {
        std::vector<Point> points;
        for (size_t start = first_bin_, end = start; start < levels.size(); start = end) {
            const double column = page.column_of(frequency(start));
            while (end < levels.size() && page.column_of(frequency(end)) == column) ++end;
            const auto [lowest, highest] = std::minmax_element(levels.begin() + start, levels.begin() + end);
            const auto add = [&](auto at) { points.emplace_back(frequency(at - levels.begin()), *at); };
            add(std::min(lowest, highest));
            if (lowest != highest) add(std::max(lowest, highest));
        }
        return points;
    }

    std::FILE* file_;
    const Spectra& spectra_;
    std::vector<Trace> traces_;
    size_t first_bin_;
    double frequency_unit_ = 1;
    std::string frequency_label_;
    Axis x_{}, y_{};
};

}  // namespace

void write_svg(std::FILE* file, const Spectra& spectra, const std::string& title, const std::string& subtitle,
               bool log_frequency) {
    Plot(file, spectra, log_frequency).write(title, subtitle);
}

}  // namespace cli
