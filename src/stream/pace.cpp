#include "stream/pace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clw::stream {
namespace {

// A first block may include a compile.
constexpr size_t least_measured = 2;
// A device that has been passed over for this many of its own blocks' time is tried again, at a cost of one in as many.
constexpr double retry_after = 100;

// The least is the one that nothing disturbed.
double seconds_a_block(const Pace& pace) {
    if (pace.measured < least_measured) return INFINITY;
    return *std::min_element(pace.recent.begin(), pace.recent.begin() + std::min(pace.measured, pace.recent.size()));
}

}  // namespace

size_t choose_device(const std::vector<Pace>& paces, double now) {
    const auto wants_trial = [&](const Pace& pace) {
        return pace.load == 0 &&
               (pace.measured < least_measured || now - pace.latest_start > retry_after * seconds_a_block(pace));
    };
    const auto cost = [&](const Pace& pace) {
        return wants_trial(pace) ? std::pair(-1.0, pace.latest_start)
                                 : std::pair((pace.load + 1) * seconds_a_block(pace), static_cast<double>(pace.load));
    };
    const auto is_cheaper = [&](const Pace& a, const Pace& b) { return cost(a) < cost(b); };
    return std::min_element(paces.begin(), paces.end(), is_cheaper) - paces.begin();
}

}  // namespace clw::stream
