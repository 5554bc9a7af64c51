// The names under which the tuning file knows FFT problems and styles.
#pragma once

#include <string>
#include <vector>

#include "fft/target.hpp"
#include "fft/transform.hpp"

namespace clw {

// "fft f32 1000" for real rows and "fft c64 1000" for complex ones, in both directions. "columns" follows where
// neighbouring transforms are closer in memory than neighbouring values.
std::string tuning_name(ElementType samples, int64_t length, bool columns);
std::string tuning_name(const Transform& transform);

struct NamedStyle {
    std::string name;
    FftStyle style;
};

// The default comes first, and has an empty name.
std::vector<NamedStyle> fft_styles(Schedule schedule, int64_t length);

}  // namespace clw
