#include "input/time_column.hpp"

#include <fmt/core.h>

#include <cfloat>

#include "text.hpp"

namespace cli {
namespace {

// The factor of a prefix before one of these names.
std::optional<double> prefixed(std::string_view unit, std::initializer_list<std::string_view> names) {
    constexpr std::pair<std::string_view, double> prefixes[] = {
        {"", 1},        {"k", 1e3},      {"K", 1e3},  {"M", 1e6},     {"G", 1e9},
        {"m", 1e-3},    {"milli", 1e-3}, {"u", 1e-6}, {"µ", 1e-6},    {"μ", 1e-6},
        {"\xB5", 1e-6}, {"micro", 1e-6}, {"n", 1e-9}, {"nano", 1e-9}, {"p", 1e-12}};
    for (const auto& [prefix, factor] : prefixes) {
        if (starts_with(unit, prefix) && is_among(folded(unit.substr(prefix.size())), names)) return factor;
    }
    return std::nullopt;
}

double rounded(double value, int digits) {
    return parse_number(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
}

}  // namespace

std::optional<double> seconds_in(std::string_view unit) {
    if (is_among(folded(unit), {"min", "minute", "minutes"})) return 60;
    if (unit == "h" || is_among(folded(unit), {"hr", "hour", "hours"})) return 3600;
    const std::optional<double> factor = prefixed(unit, {"s", "sec", "secs", "second", "seconds"});
    return factor && *factor <= 1 ? factor : std::nullopt;
}

std::optional<double> hertz_in(std::string_view unit) {
    return prefixed(unit, {"hz", "s/s", "sa/s", "sps", "samples/s"});
}

bool is_name_of_time(const std::string& name) {
    // A capital T is a temperature as often. A graph's export from LabVIEW has "Time - Plot 0".
    return name == "t" || starts_with(name, "Time - ") ||
           is_among(folded(name), {"time", "times", "time*", "elapsedtime", "relativetime", "timestamp", "second",
                                   "seconds", "zeit", "temps", "tiempo", "tempo", "tijd"});
}

double rate_of_interval(double seconds, double error) {
    if (!(seconds >= 1e-15 && seconds <= 1e12)) return 0;
    for (int digits = 1; digits < 16; ++digits) {
        for (const double rate : {rounded(1 / seconds, digits), 1 / rounded(seconds, digits)}) {
            if (std::abs(rate * seconds - 1) <= error) return rate;
        }
    }
    return 1 / seconds;
}

void TimeColumn::add(double seconds, int64_t place) {
    if (!std::isfinite(seconds) && !missing_) missing_ = place;
    if (count_ == 0) first_ = seconds;
    if (count_ > 0) {
        const double step = seconds - last_;
        if (step < shortest_.seconds) shortest_ = {step, place};
        if (step > longest_.seconds) longest_ = {step, place};
        least_slope_ = std::max(least_slope_, (seconds - first_) / (count_ + 0.5));
        most_slope_ = std::min(most_slope_, (seconds - first_) / (count_ - 0.5));
        if (least_slope_ > most_slope_ && !bend_) bend_ = place;
    }
    last_ = seconds;
    ++count_;
}

void TimeColumn::apply(Channel& channel, const std::string& label, const char* places) const {
    if (count_ < 2 || !channel.timing_fault.empty()) return;
    const double span = last_ - first_;
    const double mean = mean_step();
    const double noise =
        longest_.seconds - shortest_.seconds + 4 * DBL_EPSILON * std::max(std::abs(first_), std::abs(last_));
    const double stated = channel.rate;
    const bool agrees = stated > 0 && std::abs((count_ - 1) / stated - span) <= noise + 1e-7 * span;
    // Times with too few digits to show each step.
    if (agrees && shortest_.seconds == 0 && span >= 4 * longest_.seconds && !missing_) return;

    const Step worst = longest_.seconds - mean > mean - shortest_.seconds ? longest_ : shortest_;
    const std::string column = "the time column " + label;
    channel.rate = 0;
    if (missing_) {
        channel.timing_fault = fmt::format("{} has no time at {} {}", column, places, *missing_);
    } else if (!(std::abs(worst.seconds - mean) < 0.4 * mean)) {
        channel.timing_fault = fmt::format("{} steps by {:.6g} s at {} {}, and by {:.6g} s on average", column,
                                           worst.seconds, places, worst.place, mean);
    } else if (bend_) {
        channel.timing_fault = fmt::format("{} changes its step before {} {}", column, places, *bend_);
    } else {
        channel.rate = agrees ? stated : rate_of_interval(mean, noise / span);
    }
}

}  // namespace cli
