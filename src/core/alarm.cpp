#include "core/alarm.hpp"

#ifdef _WIN32
#include <windows.h>

#include <algorithm>
#include <memory>
#endif

namespace clw {

#ifdef _WIN32

void Alarm::ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    for (HANDLE sleeper : sleepers_) SetEvent(sleeper);
}

// Windows 10 has the precise timer from version 1803. Without it, the sleep ends at a ring or a tick.
void Alarm::sleep(uint64_t rings_heard, Duration longest) {
    constexpr DWORD high_resolution = 2;
    using Owned = std::unique_ptr<void, decltype(&CloseHandle)>;
    const Owned event(CreateEventW(nullptr, FALSE, FALSE, nullptr), CloseHandle);
    const Owned timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS), CloseHandle);
    LARGE_INTEGER due{};
    due.QuadPart = -1 - static_cast<LONGLONG>(longest.count() * 1e4);  // from now, in units of 100 ns
    const bool is_timed = timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE);
    const HANDLE endings[] = {event.get(), timer.get()};

    std::unique_lock lock(mutex_);
    if (rings_ != rings_heard) return;
    sleepers_.push_back(event.get());
    lock.unlock();
    WaitForMultipleObjects(is_timed ? 2 : 1, endings, FALSE, static_cast<DWORD>(longest.count()) + 1);
    lock.lock();
    sleepers_.erase(std::find(sleepers_.begin(), sleepers_.end(), event.get()));
}

#else

void Alarm::ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    rung_.notify_all();
}

void Alarm::sleep(uint64_t rings_heard, Duration longest) {
    std::unique_lock lock(mutex_);
    rung_.wait_for(lock, longest, [&] { return rings_ != rings_heard; });
}

#endif

}  // namespace clw
