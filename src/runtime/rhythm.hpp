#pragma once

#include <array>
#include <atomic>

namespace clw {

// When a wait spins, and for how long it sleeps. Times are in milliseconds. The waits of a loop repeat, so it spins
// where a recent one has ended: a sleep may last longer than the delay that is acceptable.
class Rhythm {
public:
    // `overshoot` is the most that a sleep lasts longer than asked.
    explicit Rhythm(double overshoot) : overshoot_(overshoot) {}

    // 0 is to spin.
    double pause_after(double waited) const;
    void note_end(double waited) { ends_[noted_++ % ends_.size()] = waited; }

private:
    const double overshoot_;
    std::array<std::atomic<double>, 3> ends_{};
    std::atomic<size_t> noted_{0};
};

}  // namespace clw
