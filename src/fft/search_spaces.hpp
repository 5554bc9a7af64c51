// The FFT problems that a tuner can measure.
#pragma once

#include "runtime/tuner.hpp"

namespace clw {

// Whether a folded request has the word "fft".
bool names_fft(const std::string& request);
// One for each axis of each request, as in "fft f32 480x640". Within a call of the context.
std::vector<SearchSpace> fft_search_spaces(Context& context, const std::vector<std::string>& requests);

}  // namespace clw
