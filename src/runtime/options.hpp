#pragma once

#include <string>
#include <string_view>

#include "core/properties.hpp"

namespace clw {

// A context's options, in their checked form.
struct Options {
    std::string fft_backend = "auto";
    std::string blas_backend = "auto";
    std::string precision = "auto";
    std::string schedule = "auto";
    std::string transfers = "auto";
    std::string kernel_guards = "off";
    double timeout_ms = -1;
    double pool_bytes = 0;
    double max_plans = 128;

    void set(std::string_view name, const Value& value);
    Properties properties() const;
};

}  // namespace clw
