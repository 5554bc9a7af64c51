#include "runtime/rhythm.hpp"

#include <algorithm>

namespace clw {
namespace {

constexpr double first_spin = 0.5;  // left out where all recent waits were much longer
constexpr double late_spin = 0.1;   // past the end of a recent wait
constexpr double shortest_pause = 0.1, longest_pause = 2, pause_share = 1.0 / 512;

}  // namespace

double Rhythm::pause_after(double waited) const {
    const double pause = std::clamp(waited * pause_share, shortest_pause, longest_pause);
    const auto calls_for_spinning = [&](double end) {
        return (end < 2 * first_spin && waited < first_spin) ||
               (waited + pause + overshoot_ > end && waited < end + late_spin);
    };
    return std::any_of(ends_.begin(), ends_.end(), calls_for_spinning) ? 0 : pause;
}

}  // namespace clw
