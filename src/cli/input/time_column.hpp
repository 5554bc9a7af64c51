// The sample rate that a column of times shows, and the units of both.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "input/reader.hpp"

namespace cli {

// The seconds in "ms", or the hertz in "kHz" or "MS/s".
std::optional<double> seconds_in(std::string_view unit);
std::optional<double> hertz_in(std::string_view unit);
// Whether a column or a channel of this name holds times.
bool is_name_of_time(const std::string& name);
// The rate, as round as this relative error of the interval allows. 0 if it is no rate.
double rate_of_interval(double seconds, double error = 1e-15);

// Times are even if each is within half a step of a straight line, and no step is far from the mean. That allows for
// the digits that a file leaves out, and not for a lost row.
class TimeColumn {
public:
    // `place` is where the file has it, for a message.
    void add(double seconds, int64_t place);
    int64_t count() const { return count_; }
    double last() const { return last_; }
    double mean_step() const { return (last_ - first_) / (count_ - 1); }
    // Gives the channel its rate or a timing fault. A rate that it has stays if the times agree with it.
    // `label` names this column, and `places` is "line" or "sample".
    void apply(Channel& channel, const std::string& label, const char* places) const;

private:
    struct Step {
        double seconds;
        int64_t place;
    };

    int64_t count_ = 0;
    double first_ = 0, last_ = 0;
    Step shortest_{INFINITY, 0}, longest_{-INFINITY, 0};
    double least_slope_ = 0, most_slope_ = INFINITY;
    std::optional<int64_t> bend_, missing_;
};

}  // namespace cli
