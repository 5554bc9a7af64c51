// Small jobs whose answers the host knows. `clwire selftest` runs them all, and the examiner those of a kernel that is
// about to be used on an untested driver.
#pragma once

#include "array/host_values.hpp"

namespace clw::checks {

// In units of the precision's epsilon. Right answers, the reference's own rounding included, stay well below it.
constexpr double allowed_error = 64;

// Whole numbers from 0 to 99, in rows.
struct Sample {
    int64_t rows, columns;
    HostValues values;

    std::complex<double> at(int64_t row, int64_t column) const { return values[row * columns + column]; }
};

struct KnownAnswer {
    const char* name;     // its area, a colon, and the rest
    const char* kernels;  // that it vouches for, in either schedule, with spaces between them
    ElementType type;     // of the sample; a floating one takes the context's precision
    int64_t rows;
    int64_t columns;  // 0 for so many that a product has work for the whole device
    std::function<Array(Context&, const Array&)> compute;
    std::function<HostValues(const Sample&)> expect;

    bool vouches_for(const std::string& kernel) const;
    // Within a call of the context, on its back ends.
    double relative_error(Context& context) const;
};

const std::vector<KnownAnswer>& known_answers();

}  // namespace clw::checks
