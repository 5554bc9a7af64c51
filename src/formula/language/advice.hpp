// What to write in the place of a name from MATLAB, a Formula Node or another library.
#pragma once

#include <string>
#include <vector>

namespace clw::formula {

// To add to the message that there is no such function or value: "; write ...", a near miss among `known`, or nothing.
std::string advice_on_function(const std::string& name, const std::vector<std::string>& known);
std::string advice_on_value(const std::string& name, const std::vector<std::string>& known);

}  // namespace clw::formula
