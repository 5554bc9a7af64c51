// Failures of the command. main prints the message and ends with status 1, or with 2 for a UsageError.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace cli {

// The command line is wrong, whatever the files and devices are.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class Error = std::runtime_error, class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
    throw Error(fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void warn(fmt::format_string<Values...> format, Values&&... values) {
    fmt::print(stderr, "clwire: warning: {}\n", fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace cli
