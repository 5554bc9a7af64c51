// clw_spectrum, as a graph.
#pragma once

#include "formula/graph/graph.hpp"
#include "formula/windows.hpp"

namespace clw {

// clw_spectrum's arguments.
struct SpectrumSettings {
    int32_t axis = -1;
    int64_t frame = 0;
    int64_t hop = 0;
    int64_t average = 0;
    Window window;
    int32_t scale = 0;
    double sample_rate = 0;
};

NamedCodes scale_names();

// In `precision`; see graph::transformed for `minds_offset`. In a stream, a spectrum of up to `longest_kept` samples
// waits for them all, so that one kernel can make it; a longer one is a running total.
graph::Value spectra(graph::Value samples, const SpectrumSettings& settings, ElementType precision, bool minds_offset,
                     int64_t longest_kept = 0);

Array spectrum(Context& context, const Array& samples, const SpectrumSettings& settings,
               const std::optional<Array>& given);

}  // namespace clw
