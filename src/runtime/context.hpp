#pragma once

#include <deque>
#include <functional>

#include "core/element_type.hpp"
#include "runtime/memory_pool.hpp"
#include "runtime/options.hpp"
#include "runtime/waiter.hpp"

namespace clw {

// One in-order queue on a device, with its own options, memory and plans. Calls take turns, through `call`.
class Context {
public:
    explicit Context(const DeviceInfo& device) : Context(open_device(device)) {}
    explicit Context(std::shared_ptr<OpenDevice> device);

    // From any thread at any time; none of these waits for a call in progress.
    OpenDevice& device() const { return *device_; }
    const std::shared_ptr<OpenDevice>& shared_device() const { return device_; }
    const cl::CommandQueue& queue() const;
    MemoryPool& pool() const { return *pool_; }
    Counters& counters() { return counters_; }
    Attachments& attachments() { return attachments_; }
    void cancel() { waiter_.cancel(); }
    void set_option(std::string_view name, const Value& value);
    Properties properties() const;
    // Refuses a device that is lost.
    void require_device() const;
    // Runs `work` alone in this context, then starts what it queued. Turns the driver's errors into the library's.
    void call(const std::function<void()>& work);

    // Only within `call`.
    const Options& options() const { return *call_options_; }
    // The device's limits, with the schedule that the options ask for.
    DeviceLimits limits() const;
    cl::Program program(const std::string& source, const std::string& options);
    void launch(const cl::Kernel& kernel, const cl::NDRange& global, const cl::NDRange& local,
                const cl::NDRange& offset = cl::NullRange);
    void wait(const cl::Event& event);
    void finish();
    // Asks the device's examiner, unless this context is aside.
    void examine(const std::vector<KernelKind>& kernels);
    // Runs `work` in a new context on this device, whose waits end as this call's do. Nothing of it is counted here.
    // It has this call's schedule, the native back ends, and that precision.
    void aside(const std::function<void(Context&)>& work, const char* precision = "auto");
    // Records which back end served the call, and why.
    void set_route(std::string route);
    // F32 or F64: what a transform of this type computes in, by the "precision" option.
    ElementType precision_for(ElementType input) const;
    // Refuses double on a device without it.
    void require_support(ElementType type) const;

private:
    void bound_queue();
    cl::Event mark();
    [[noreturn]] void report(const Error& error) const;

    std::shared_ptr<OpenDevice> device_;
    cl::CommandQueue queue_;
    mutable std::atomic<bool> may_need_flush_{false};
    Disposal::Watch watch_;
    std::shared_ptr<MemoryPool> pool_;
    Counters counters_;
    Waiter waiter_;
    Context* served_ = this;  // another, if this one is aside

    mutable std::mutex state_mutex_;
    std::shared_ptr<const Options> options_;
    std::string route_;

    std::mutex call_mutex_;
    std::shared_ptr<const Options> call_options_;
    Waiter::Ticket call_ticket_;
    int calls_since_mark_ = 0;
    std::deque<cl::Event> marks_;
    Attachments attachments_;
};

}  // namespace clw
