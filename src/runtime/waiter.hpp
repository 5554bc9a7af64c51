#pragma once

#include <atomic>
#include <functional>

#include "core/alarm.hpp"
#include "runtime/opencl.hpp"
#include "runtime/rhythm.hpp"

namespace clw {

// A command that failed is CLW_ERROR_DEVICE_LOST, or the driver's own error where memory ran out.
bool has_completed(const cl::Event& event);

// The one way to wait for a device. It polls: OpenCL cannot interrupt its own waits, Wine has no event callbacks, and
// NVIDIA's come up to 20 ms late, from a thread that spins until then.
class Waiter {
public:
    // What ends one call's waits. A call takes its ticket first of all, so that a cancel reaches it wherever it is.
    struct Ticket {
        uint64_t cancels = 0;
        double timeout_ms = -1;  // negative: none
    };
    enum class Outcome { ready, cancelled, timed_out };

    Ticket ticket(double timeout_ms) const { return {cancels_, timeout_ms}; }
    void cancel();
    // Makes those who wait look again now.
    void wake() { alarm_.ring(); }
    Outcome poll(const std::function<bool()>& is_ready, const Ticket& ticket);
    // The event's queue must have been flushed.
    void wait(const cl::Event& event, const Ticket& ticket);

private:
    std::atomic<uint64_t> cancels_{0};
    Alarm alarm_;
    Rhythm rhythm_{Alarm::overshoot.count()};
};

}  // namespace clw
