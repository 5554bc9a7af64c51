// Measuring the candidates of named problems, one a step, and storing the winners. It knows nothing of the problems.
#pragma once

#include <optional>

#include "runtime/tuning.hpp"

namespace clw {

// A problem's data on the device. Both functions are called within a call of its context.
struct Trial {
    // Queues the computation.
    std::function<void(const TunedChoice&)> run;
    // Spoils the result, runs, and compares with what the host knows.
    std::function<bool(const TunedChoice&)> gives_right_result;
};

struct SearchSpace {
    std::string problem;
    std::vector<TunedChoice> candidates;  // the first keeps its place unless another is clearly faster
    std::function<Trial(Context&)> set_up;
};

// The parts of a list, folded, without the empty ones.
std::vector<std::string> split_names(std::string_view text, char separator);
// The spaces whose names have all the words of a request. A request that finds none is refused.
std::vector<SearchSpace> selected(std::vector<SearchSpace> spaces, const std::vector<std::string>& requests);

class Tuner {
public:
    // Problems that `known` lacks are measured first, so that short runs add up.
    Tuner(std::vector<SearchSpace> spaces, double budget_seconds, const Tuning& known);

    // Within a call of the context. True once nothing is left to do. A step that throws can be made again.
    bool step(Context& context);

    // From any thread, at any time.
    struct Status {
        double progress = 0;
        std::string latest, report;
    };
    Status status() const;

private:
    bool is_done() const { return space_ == spaces_.size(); }
    std::string measure(Context& context, const TunedChoice& candidate);
    std::string conclude(Context& context);

    std::vector<SearchSpace> spaces_;
    double budget_seconds_, spent_seconds_ = 0;
    size_t space_ = 0, steps_ = 0, steps_made_ = 0;
    std::optional<Trial> trial_;
    std::vector<double> seconds_;  // of this search's candidates so far; infinite for one that failed

    mutable std::mutex mutex_;
    Status status_;
};

}  // namespace clw
