// The peaks of spectra, placed between their bins.
#pragma once

#include "spectrum/averaging.hpp"

namespace cli {

struct Peak {
    double bin;
    double power;  // in the nearest bin
    double tone;   // the power of the steady tone that would give this peak
};

using Peaks = std::vector<std::vector<Peak>>;  // by channel

// At most `count` for each channel, the strongest first. On each side of a peak the power halves before it rises
// higher.
Peaks find_peaks(clw_handle context, const std::vector<std::vector<double>>& power, const Analysis& analysis,
                 bool two_sided, size_t count);

}  // namespace cli
