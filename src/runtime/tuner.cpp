#include "runtime/tuner.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace clw {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double burst_seconds = 0.02;
constexpr int bursts = 5;
constexpr double hopeless_ratio = 3;  // a candidate this much slower than the best is timed only once
constexpr double clear_gain = 0.97;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

bool has_words(const std::string& problem, const std::string& words) {
    const std::vector<std::string> own = split_names(problem, ' '), wanted = split_names(words, ' ');
    return std::all_of(wanted.begin(), wanted.end(),
                       [&](const std::string& word) { return std::count(own.begin(), own.end(), word) > 0; });
}

// The fastest burst counts: other programs only ever add time.
double seconds_per_call(Context& context, const std::function<void()>& call, double best_so_far) {
    const auto burst = [&](int calls) {
        const Clock::time_point start = Clock::now();
        for (int i = 0; i < calls; ++i) call();
        context.finish();
        return seconds_since(start) / calls;
    };
    double fastest = burst(1);
    if (fastest > std::max(hopeless_ratio * best_so_far, burst_seconds)) return fastest;
    const int calls = static_cast<int>(std::clamp(burst_seconds / fastest, 1.0, 200.0));
    for (int i = 0; i < bursts; ++i) fastest = std::min(fastest, burst(calls));
    return fastest;
}

std::string milliseconds(double seconds) { return fmt::format("{:.4g} ms", seconds * 1e3); }

}  // namespace

std::vector<std::string> split_names(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (const std::string& part : split(text, separator)) {
        if (!trim(part).empty()) parts.push_back(fold(part));
    }
    return parts;
}

std::vector<SearchSpace> selected(std::vector<SearchSpace> spaces, const std::vector<std::string>& requests) {
    std::vector<std::string> names;
    names.reserve(spaces.size());
    for (const SearchSpace& space : spaces) names.push_back(space.problem);
    for (const std::string& request : requests) {
        if (std::any_of(names.begin(), names.end(), [&](const std::string& name) { return has_words(name, request); }))
            continue;
        fail(CLW_ERROR_ARGUMENT, "problems has \"{}\", which names none of: {}, or an FFT such as \"fft c64 1000\"",
             request, join(names, ", "));
    }
    const auto unwanted = [&](const SearchSpace& space) {
        return std::none_of(requests.begin(), requests.end(),
                            [&](const std::string& request) { return has_words(space.problem, request); });
    };
    spaces.erase(std::remove_if(spaces.begin(), spaces.end(), unwanted), spaces.end());
    return spaces;
}

Tuner::Tuner(std::vector<SearchSpace> spaces, double budget_seconds, const Tuning& known)
    : spaces_(std::move(spaces)), budget_seconds_(budget_seconds) {
    if (!(budget_seconds > 0)) fail(CLW_ERROR_ARGUMENT, "budget_seconds is {}; use more than 0", budget_seconds);
    std::stable_partition(spaces_.begin(), spaces_.end(),
                          [&](const SearchSpace& space) { return known.choices.count(space.problem) == 0; });
    for (const SearchSpace& space : spaces_) steps_ += space.candidates.size();
}

std::string Tuner::measure(Context& context, const TunedChoice& candidate) {
    double seconds = INFINITY;
    std::string outcome = "wrong result, left out";
    try {
        if (!trial_) trial_ = spaces_[space_].set_up(context);
        const Trial& trial = *trial_;
        if (trial.gives_right_result(candidate)) {
            const double best = seconds_.empty() ? INFINITY : *std::min_element(seconds_.begin(), seconds_.end());
            seconds = seconds_per_call(
                context, [&] { trial.run(candidate); }, best);
            outcome = milliseconds(seconds);
        }
    } catch (const Error& error) {
        const clw_status status = error.status();
        if (status == CLW_ERROR_CANCELLED || status == CLW_ERROR_TIMEOUT || status == CLW_ERROR_DEVICE_LOST) throw;
        const std::string_view message = error.what();
        outcome = fmt::format("left out ({})", message.substr(0, message.find('\n')));
    }
    seconds_.push_back(seconds);
    ++steps_made_;
    return fmt::format("{}: {}: {}", spaces_[space_].problem, describe(candidate), outcome);
}

// Gives the report's line. A search that the budget cut short counts only if it has found something better.
std::string Tuner::conclude(Context& context) {
    const SearchSpace& space = spaces_[space_];
    size_t winner = std::min_element(seconds_.begin(), seconds_.end()) - seconds_.begin();
    if (seconds_[winner] > clear_gain * seconds_[0]) winner = 0;
    if (std::isinf(seconds_[winner])) return space.problem + ": no candidate gave the right result\n";
    const bool complete = seconds_.size() == space.candidates.size();
    if (!complete && (winner == 0 || tuning_of(context)->choices.count(space.problem) > 0))
        return space.problem + ": not finished\n";
    store_choice(context, space.problem, space.candidates[winner]);
    const std::string gain = winner == 0 || std::isinf(seconds_[0])
                                 ? ""
                                 : fmt::format(", {:.2f} times as fast as the default", seconds_[0] / seconds_[winner]);
    return fmt::format("{}: {}, {}{}\n", space.problem, describe(space.candidates[winner]),
                       milliseconds(seconds_[winner]), gain);
}

bool Tuner::step(Context& context) {
    if (is_done()) return true;
    const Clock::time_point start = Clock::now();
    const std::vector<TunedChoice>& candidates = spaces_[space_].candidates;
    Status now = status();
    if (seconds_.size() < candidates.size()) now.latest = measure(context, candidates[seconds_.size()]);
    spent_seconds_ += seconds_since(start);
    const bool out_of_time = spent_seconds_ >= budget_seconds_;
    if (out_of_time || seconds_.size() == candidates.size()) {
        now.report += conclude(context);
        trial_.reset();
        seconds_.clear();
        ++space_;
    }
    if (out_of_time && !is_done()) {
        now.report +=
            fmt::format("not reached within the budget: {} of {} problems\n", spaces_.size() - space_, spaces_.size());
        space_ = spaces_.size();
    }
    now.progress = is_done() ? 1
                             : std::max(static_cast<double>(steps_made_) / static_cast<double>(steps_),
                                        spent_seconds_ / budget_seconds_);
    const std::lock_guard lock(mutex_);
    status_ = now;
    return is_done();
}

Tuner::Status Tuner::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

}  // namespace clw
