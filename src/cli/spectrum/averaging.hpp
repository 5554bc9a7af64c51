// The averaged spectra of a recording of any length, in bounded memory.
#pragma once

#include <clwire/clwire.h>

#include <cmath>

#include "input/recording.hpp"

namespace cli {

struct Analysis {
    int32_t frame = 0;
    int32_t hop = 0;
    int32_t window = CLW_WINDOW_HANNING;
    double window_parameter = NAN;
    bool density = false;
    bool double_precision = false;
    double rate = 1;
    double gain = 1;
    int64_t block_frames = 1;
};

struct Average {
    // Power or its density, by channel and bin. Two-sided spectra run from the most negative frequency up.
    std::vector<std::vector<double>> power;
    int64_t frames = 0;
    std::string route;  // of the transforms
};

// The recording must hold one frame. The result is that of one clw_spectrum call on all of it.
Average average_spectra(clw_handle context, Recording& recording, const Analysis& analysis);

}  // namespace cli
