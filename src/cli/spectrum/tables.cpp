// Spectra as text: the table of peaks, and CSV.
#include <fmt/format.h>

#include <algorithm>

#include "output/writer.hpp"
#include "spectrum/spectra.hpp"

namespace cli {
namespace {

// All the digits that were computed. -Inf is spelled as LabVIEW reads it.
std::string csv_number(double value, bool double_precision) {
    if (std::isinf(value)) return "-Inf";
    return double_precision ? fmt::format("{}", value) : fmt::format("{:.9g}", value);
}

}  // namespace

void print_peaks(std::FILE* file, const Spectra& spectra, const Peaks& found) {
    const std::string frequency_heading = fmt::format("frequency ({})", spectra.frequency_unit());
    const std::string unit = spectra.level_unit();
    const std::string level_heading = unit.empty() ? "   level" : fmt::format("level ({})", unit);
    size_t name_width = 0;
    for (const std::string& name : spectra.names) name_width = std::max(name_width, name.size());
    const auto row = [&](const std::string& name, const std::string& frequency, const std::string& level,
                         const std::string& own_unit) {
        fmt::print(file, "{:<{}}  {:>{}}  {:>{}}{}\n", name, name_width, frequency, frequency_heading.size() + 2, level,
                   level_heading.size() + 2, own_unit);
    };
    // To about a hundredth of a bin.
    const int decimals = std::max(0, static_cast<int>(std::ceil(2 - std::log10(spectra.spacing))));
    row("", frequency_heading, level_heading, "");
    for (size_t channel = 0; channel < spectra.names.size(); ++channel) {
        const std::vector<Peak>& peaks = found[channel];
        if (peaks.empty()) fmt::print(file, "{:<{}}  silent\n", spectra.names[channel], name_width);
        for (const Peak& peak : peaks) {
            const double level = spectra.scale.level(spectra.scale.density ? peak.power : peak.tone);
            row(&peak == peaks.data() ? spectra.names[channel] : "",
                fmt::format("{:.{}f}", spectra.frequency(peak.bin), decimals),
                spectra.scale.decibels ? fmt::format("{:.2f}", level) : fmt::format("{:.5g}", level),
                unit.empty() ? " " + spectra.level_units[channel] : "");
        }
    }
}

void write_csv(std::FILE* file, const Spectra& spectra) {
    std::string line = fmt::format("frequency ({})", spectra.frequency_unit());
    for (size_t channel = 0; channel < spectra.names.size(); ++channel) {
        line += ',' + csv_cell(fmt::format("{} ({})", spectra.names[channel], spectra.level_units[channel]));
    }
    fmt::print(file, "{}\n", line);
    for (size_t bin = 0; bin < spectra.bins(); ++bin) {
        line = fmt::format("{:.15g}", spectra.frequency(bin));
        for (const std::vector<double>& power : spectra.power) {
            line += ',' + csv_number(spectra.scale.level(power[bin]), spectra.double_precision);
        }
        fmt::print(file, "{}\n", line);
    }
}

}  // namespace cli
