#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <vector>

namespace clw {

// Short sleeps that another thread can end. On Windows they are not rounded up to the timer's tick of 15.6 ms, as
// those of a condition variable are.
class Alarm {
public:
    using Duration = std::chrono::duration<double, std::milli>;
    // About the most that a sleep lasts longer than asked, on a system that has a core to spare.
#ifdef _WIN32
    static constexpr Duration overshoot{0.55};
#else
    static constexpr Duration overshoot{0.06};
#endif

    uint64_t rings() const { return rings_; }
    void ring();
    // Returns at once if it has rung since `rings` gave that count.
    void sleep(uint64_t rings_heard, Duration longest);

private:
    std::atomic<uint64_t> rings_{0};
    std::mutex mutex_;
#ifdef _WIN32
    std::vector<void*> sleepers_;  // an event each
#else
    std::condition_variable rung_;
#endif
};

}  // namespace clw
