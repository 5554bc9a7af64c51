// The command line of `clwire spectrum`.
#pragma once

#include <clwire/clwire.h>

#include "input/options.hpp"
#include "spectrum/spectra.hpp"
#include "subcommand.hpp"

namespace cli {

struct Window {
    const char* name;
    int32_t code;
};

// The most samples in one frame of all channels together.
inline constexpr int64_t max_frame_samples = int64_t{1} << 26;
inline constexpr int64_t default_frame = 4096;

struct SpectrumOptions {
    SpectrumOptions();
    void declare(Arguments& arguments);
    // Refuses options that contradict each other.
    void check() const;
    // Refuses those that need a sample rate, which this file lacks.
    void require_no_rate(const std::string& file) const;

    InputOptions input;
    std::optional<double> center_frequency;
    double gain = 1;
    std::string unit, names;

    std::optional<int64_t> frame;
    bool whole_frame = false;
    std::optional<double> resolution, window_parameter;
    double overlap_percent = 50;
    Window window;
    Scale scale;

    std::optional<int64_t> peaks;
    std::string csv, svg, title;
    bool log_frequency = false;

    std::string device;
    std::string backend = "auto";
    std::string precision = "auto";
    std::optional<int64_t> block_frames;
};

}  // namespace cli
