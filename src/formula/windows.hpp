// LabVIEW's windows: periodic and unscaled.
#pragma once

#include "array/array.hpp"

namespace clw {

struct Window {
    int32_t code = 0;
    double parameter = 0;  // 0 for a window that has none
};

// Checks a caller's code and parameter. A NaN parameter is the window's default.
Window checked_window(int32_t code, double parameter);
// A window of one point is 1.
std::vector<double> window_values(const Window& window, int64_t length);

// The periodic window of one point less, with its first value again at the end.
std::vector<double> symmetric_window(const Window& window, int64_t length);

// Names in formulas, with their codes.
using NamedCodes = std::vector<std::pair<std::string, int32_t>>;
NamedCodes window_names();

// clw_window.
Array window_array(Context& context, const Window& window, int64_t length, ElementType type,
                   const std::optional<Array>& given);

}  // namespace clw
