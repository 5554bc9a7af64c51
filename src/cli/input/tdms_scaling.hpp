// The scales that DAQmx stores beside raw values, which turn them into volts, strain or degrees.
#pragma once

#include <functional>

#include "input/tdms_segments.hpp"

namespace cli {

// A value, from that of each of a channel's sources.
using TdmsScale = std::function<double(const double* sources)>;

// Empty if the properties ask for none. It fails on a scale that it cannot apply.
TdmsScale tdms_scale(const TdmsProperties& properties, const std::vector<uint32_t>& sources);

// By the ITS-90 polynomials of the type with this DAQmx code: from microvolts to degrees Celsius, or the reverse.
std::function<double(double)> thermocouple(double type_code, bool to_volts);

}  // namespace cli
