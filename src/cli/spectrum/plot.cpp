// Spectra as an SVG plot.
#include <fmt/format.h>

#include <algorithm>

#include "spectrum/axis.hpp"
#include "spectrum/spectra.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int page_width = 1000, page_height = 500;
constexpr int left = 84, right = 790, top = 66, bottom = 444;
constexpr double most_decibels = 200;
constexpr const char* colours[] = {"#1668b8", "#e0660b", "#1b9150", "#cc2f3d", "#7d4fc2",
                                   "#8a5a2b", "#d650a8", "#555f6b", "#9a9a00", "#0aa5b8"};

struct Trace {
    std::string name;
    std::vector<double> levels;
};

std::string escaped(const std::string& text) {
    std::string result;
    for (const char letter : printable(text)) {
        result += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
    }
    return result;
}

// At most this many characters. The middle goes, since files and channels tend to differ at their ends.
std::string shortened(const std::string& text, size_t most) {
    std::vector<size_t> starts;
    for (size_t i = 0; i < text.size(); ++i) {
        if ((text[i] & 0xC0) != 0x80) starts.push_back(i);
    }
    if (starts.size() <= most) return text;
    return text.substr(0, starts[(most - 1) / 2]) + "…" + text.substr(starts[starts.size() - most / 2]);
}

// More channels than colours cannot be told apart, so those give their extremes and their mean power.
std::vector<Trace> traces_of(const Spectra& spectra) {
    const size_t channels = spectra.power.size();
    std::vector<Trace> traces;
    if (channels <= std::size(colours)) {
        for (size_t i = 0; i < channels; ++i) traces.push_back({spectra.names[i], spectra.power[i]});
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
        fmt::print(file_,
                   "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
                   "font-family='Helvetica, Arial, sans-serif' font-size='13' fill='#222'>\n"
                   "<title>{2}</title>\n<rect width='{0}' height='{1}' fill='#fff'/>\n",
                   page_width, page_height, escaped(title));
        text(left, 30, "font-size='17' font-weight='bold'", shortened(printable(title), 80));
        text(left, 51, "fill='#555'", subtitle);
        draw_axes();
        // The first channel is drawn last, on top.
        for (size_t i = traces_.size(); i-- > 0;) draw_trace(traces_[i], colours[i]);
        for (size_t i = 0; i < traces_.size(); ++i) {
            const double y = top + 10 + 22.0 * i;
            fmt::print(file_, "<path d='M{} {}h22' stroke='{}' stroke-width='3'/>\n", right + 14, y, colours[i]);
            text(right + 42, y + 4.5, "", shortened(traces_[i].name, 22));
        }
        fmt::print(file_, "</svg>\n");
    }

private:
    double x_of(double value) const { return left + (right - left) * x_.share(value); }
    double x_of_bin(size_t bin) const { return x_of(spectra_.frequency(bin) / frequency_unit_); }
    double y_of(double value) const { return bottom - (bottom - top) * y_.share(value); }

    void text(double x, double y, const char* attributes, const std::string& words) const {
        fmt::print(file_, "<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(words));
    }

    void draw_axes() const {
        for (const Tick& tick : x_.ticks) {
            fmt::print(file_, "<path d='M{:.1f} {}V{}' stroke='{}'/>\n", x_of(tick.value), top, bottom,
                       tick.label.empty() ? "#f0f0f0" : "#ddd");
            if (!tick.label.empty()) text(x_of(tick.value), bottom + 19, "text-anchor='middle'", tick.label);
        }
        for (const Tick& tick : y_.ticks) {
            fmt::print(file_, "<path d='M{} {:.1f}H{}' stroke='#ddd'/>\n", left, y_of(tick.value), right);
            text(left - 7, y_of(tick.value) + 4.5, "text-anchor='end'", tick.label);
        }
        fmt::print(file_, "<path d='M{} {}H{}V{}H{}z' fill='none' stroke='#777'/>\n", left, top, right, bottom, left);
        text((left + right) / 2.0, bottom + 42, "text-anchor='middle'", frequency_label_);
        std::string label = fmt::format("{} ({})", spectra_.scale.quantity, spectra_.level_unit);
        if (const size_t square = label.rfind("^2"); square != std::string::npos) label.replace(square, 2, "²");
        text(-(top + bottom) / 2.0, 18, "text-anchor='middle' transform='rotate(-90)'", label);
    }

    // Of the bins that share a column of pixels, the lowest and the highest are drawn, so no peak is lost.
    void draw_trace(const Trace& trace, const char* colour) const {
        fmt::print(file_, "<polyline fill='none' stroke='{}' stroke-linejoin='round' points='", colour);
        const auto levels = trace.levels.begin();
        for (size_t start = first_bin_, end = start; start < trace.levels.size(); start = end) {
            const double column = std::floor(x_of_bin(start));
            while (end < trace.levels.size() && std::floor(x_of_bin(end)) == column) ++end;
            const auto [lowest, highest] = std::minmax_element(levels + start, levels + end);
            const auto point = [&](auto at) { fmt::print(file_, "{:.1f},{:.1f} ", x_of_bin(at - levels), y_of(*at)); };
            point(std::min(lowest, highest));
            if (lowest != highest) point(std::max(lowest, highest));
        }
        fmt::print(file_, "'/>\n");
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
