// Finished spectra with their axes, and the forms in which they are written.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "spectrum/peaks.hpp"

namespace cli {

struct Scale {
    const char* name;
    const char* quantity;
    const char* unit;  // {} stands for the unit of the samples
    bool density, root, decibels;

    double level(double power) const { return decibels ? 10 * std::log10(power) : root ? std::sqrt(power) : power; }
};

struct Spectra {
    std::vector<std::string> names;          // by channel, fit to print
    std::vector<std::vector<double>> power;  // by channel and bin
    Scale scale{};
    std::vector<std::string> units, level_units;  // by channel: of its samples, and of its levels
    bool in_hertz = true;                         // else in cycles a sample
    double spacing = 1;
    double center = 0;  // the frequency of center_bin
    int64_t center_bin = 0;
    bool double_precision = false;

    // That of all channels, or "" if they differ.
    std::string level_unit() const {
        const bool alike = std::equal(level_units.begin() + 1, level_units.end(), level_units.begin());
        return alike ? level_units.front() : "";
    }
    size_t bins() const { return power.front().size(); }
    double frequency(double bin) const { return center + (bin - center_bin) * spacing; }
    const char* frequency_unit() const { return in_hertz ? "Hz" : "cycles/sample"; }
};

void print_peaks(std::FILE* file, const Spectra& spectra, const Peaks& found);
void write_csv(std::FILE* file, const Spectra& spectra);
void write_svg(std::FILE* file, const Spectra& spectra, const std::string& title, const std::string& subtitle,
               bool log_frequency);

}  // namespace cli
