#include "runtime/waiter.hpp"

#include <thread>
#include <utility>

namespace clw {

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

// After a wake, what is waited for has just begun.
Waiter::Outcome Waiter::poll(const std::function<bool()>& is_ready, const Ticket& ticket) {
    using Clock = std::chrono::steady_clock;
    const auto since = [](Clock::time_point then) { return Alarm::Duration(Clock::now() - then).count(); };
    const Clock::time_point start = Clock::now();
    Clock::time_point begun = start;
    uint64_t heard = alarm_.rings();
    if (is_ready()) return Outcome::ready;
    do {
        if (cancels_ != ticket.cancels) return Outcome::cancelled;
        if (ticket.timeout_ms >= 0 && since(start) >= ticket.timeout_ms) return Outcome::timed_out;
        const double pause = rhythm_.pause_after(since(begun));
        pause > 0 ? alarm_.sleep(heard, Alarm::Duration(pause)) : std::this_thread::yield();
        if (const uint64_t rings = alarm_.rings(); std::exchange(heard, rings) != rings) begun = Clock::now();
    } while (!is_ready());
    rhythm_.note_end(since(begun));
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
