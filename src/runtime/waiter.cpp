#include "runtime/waiter.hpp"

#include <algorithm>
#include <thread>

namespace clw {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

// Short waits spin. Longer ones sleep for a small share of the time so far, which bounds the delay that they add.
constexpr Milliseconds spin_time{0.5};
constexpr Milliseconds longest_sleep{2};
constexpr double sleep_share = 1.0 / 32;

}  // namespace

bool has_completed(const cl::Event& event) {
    const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (status >= 0) return status == CL_COMPLETE;
    const Error error = translate(cl::Error(status, "queued work"));
    if (error.status() == CLW_ERROR_OUT_OF_MEMORY) throw cl::Error(status, "queued work");
    throw Error(CLW_ERROR_DEVICE_LOST, error.what());
}

void Waiter::cancel() {
    ++cancels_;
    wake();
}

void Waiter::wake() {
    const std::lock_guard lock(mutex_);
    ++wakes_;
    woken_.notify_all();
}

Waiter::Outcome Waiter::poll(const std::function<bool()>& is_ready, const Ticket& ticket) {
    const Clock::time_point start = Clock::now();
    for (uint64_t wakes = wakes_; !is_ready(); wakes = wakes_) {
        const Milliseconds waited = Clock::now() - start;
        if (cancels_ != ticket.cancels) return Outcome::cancelled;
        if (ticket.timeout_ms >= 0 && waited.count() >= ticket.timeout_ms) return Outcome::timed_out;
        if (waited < spin_time) {
            std::this_thread::yield();
        } else {
            std::unique_lock lock(mutex_);
            woken_.wait_for(lock, std::min(waited * sleep_share, longest_sleep), [&] { return wakes_ != wakes; });
        }
    }
    return Outcome::ready;
}

void Waiter::wait(const cl::Event& event, const Ticket& ticket) {
    const Outcome outcome = poll([&] { return has_completed(event); }, ticket);
    if (outcome == Outcome::cancelled) fail(CLW_ERROR_CANCELLED, "the wait was cancelled; the queued work goes on");
    if (outcome == Outcome::timed_out) {
        fail(CLW_ERROR_TIMEOUT, "the device was still busy after {} ms (the option timeout_ms); the work goes on",
             ticket.timeout_ms);
    }
}

}  // namespace clw
