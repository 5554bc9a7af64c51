#include "runtime/disposal.hpp"

#include <chrono>
#include <thread>

namespace clw {
namespace {

using Clock = std::chrono::steady_clock;

// Even an idle queue takes a moment to pass a marker.
constexpr std::chrono::milliseconds grace{1};
constexpr size_t max_objects = 1024;

// A command that failed, or that cannot be asked about, is not running either.
bool has_ended(const cl::Event& event) {
    cl_int status = CL_COMPLETE;
    clGetEventInfo(event(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status <= CL_COMPLETE;
}

}  // namespace

Disposal::Watch::Watch(Disposal& disposal, const cl::CommandQueue& queue) : disposal_(disposal) {
    disposal_.collect();
    const std::lock_guard lock(disposal_.mutex_);
    queue_ = disposal_.queues_.insert(disposal_.queues_.end(), queue);
}

Disposal::Watch::~Watch() {
    disposal_.collect();
    disposal_.count_work_in(*queue_);
    const std::lock_guard lock(disposal_.mutex_);
    disposal_.queues_.erase(queue_);
}

void Disposal::count_work_in(const cl::CommandQueue& queue) noexcept {
    const std::lock_guard lock(mutex_);
    marks_.remove_if(has_ended);
    mark(queue);
}

void Disposal::add_shared(std::shared_ptr<void> object, int64_t bytes) {
    const std::lock_guard lock(mutex_);
    objects_.push_back(std::move(object));
    count_ = objects_.size();
    bytes_ += bytes;
}

void Disposal::collect() noexcept {
    if (count_ > 0 && is_idle()) free_now();
}

void Disposal::free_now() {
    Objects freed;  // destroyed after the lock is dropped
    const std::lock_guard lock(mutex_);
    freed.swap(objects_);
    count_ = 0;
    bytes_ = 0;
}

void Disposal::keep_below(int64_t bytes) {
    if (bytes_ > bytes || count_ > max_objects) free_now();
}

void Disposal::wait_for_work(Clock::time_point end) {
    std::unique_lock lock(mutex_);
    for (const cl::CommandQueue& queue : queues_) mark(queue);
    const std::list<cl::Event> marks = marks_;
    lock.unlock();
    for (const cl::Event& event : marks) {
        while (!has_ended(event) && Clock::now() < end) std::this_thread::sleep_for(grace / 4.0);
    }
}

void Disposal::mark(const cl::CommandQueue& queue) noexcept {
    try {
        cl::Event event;
        queue.enqueueMarkerWithWaitList(nullptr, &event);
        queue.flush();
        marks_.push_back(event);
    } catch (const std::exception&) {
        // A queue that takes no marker belongs to a lost device.
    }
}

bool Disposal::marks_have_passed() {
    marks_.remove_if(has_ended);
    return marks_.empty();
}

bool Disposal::is_idle() {
    const std::lock_guard lock(mutex_);
    if (!marks_have_passed()) return false;
    for (const cl::CommandQueue& queue : queues_) mark(queue);
    const Clock::time_point end = Clock::now() + grace;
    while (!marks_have_passed() && Clock::now() < end) std::this_thread::yield();
    return marks_have_passed();
}

}  // namespace clw
