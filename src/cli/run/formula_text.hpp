// The little that the command must know of a formula's text.
#pragma once

#include <map>
#include <string>

namespace cli {

// A `state` changes once a run, so it would count the blocks of a stream.
bool declares_state(const std::string& text);

// A density needs the sample rate, which `spectrum` would take to be 1. It gets that of the input that it is given. If
// its samples may have another rate than an input's, the formula is refused. `rates` are those that are known.
std::string with_sample_rates(std::string text, const std::map<std::string, double>& rates);

}  // namespace cli
