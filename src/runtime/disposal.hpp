#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>

#include "runtime/opencl.hpp"

namespace clw {

// NVIDIA's driver frees no buffer, not even an unused one or a sub-buffer, before the device has ended its work, and
// makes the caller wait for that. So what is to be freed is kept here until a moment when the device is idle.
class Disposal {
public:
    // Makes a queue's work count, for as long as this lives and then until that work has ended.
    class Watch {
    public:
        Watch(Disposal& disposal, const cl::CommandQueue& queue);
        ~Watch();
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;

    private:
        Disposal& disposal_;
        std::list<cl::CommandQueue>::iterator queue_;
    };

    // Takes over anything whose destructor frees buffers, of this many bytes in all.
    template <class T>
    void add(T object, int64_t bytes) noexcept {
        try {
            add_shared(std::make_shared<T>(std::move(object)), bytes);
        } catch (const std::bad_alloc&) {
            // It is freed at once instead.
        }
    }

    // Makes the work that is now in this queue count, also if nothing watches the queue any more.
    void count_work_in(const cl::CommandQueue& queue) noexcept;

    // Frees everything if the device is idle. Finding out takes a millisecond at most.
    void collect() noexcept;
    // Frees everything, and the driver may wait for the device.
    void free_now();
    // The same if so much has gathered that a device that is never idle must be waited for.
    void keep_below(int64_t bytes);
    // Waits until the work that has been queued so far has ended, or until `end`.
    void wait_for_work(std::chrono::steady_clock::time_point end);
    int64_t bytes() const { return bytes_; }

private:
    using Objects = std::vector<std::shared_ptr<void>>;

    void add_shared(std::shared_ptr<void> object, int64_t bytes);
    void mark(const cl::CommandQueue& queue) noexcept;
    bool marks_have_passed();
    bool is_idle();

    std::mutex mutex_;
    std::list<cl::CommandQueue> queues_;
    std::list<cl::Event> marks_;
    Objects objects_;
    std::atomic<size_t> count_{0};
    std::atomic<int64_t> bytes_{0};
};

}  // namespace clw
