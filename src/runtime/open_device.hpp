#pragma once

#include "core/attachments.hpp"
#include "runtime/disposal.hpp"
#include "runtime/program_cache.hpp"

namespace clw {

// A device's one cl_context and its programs, shared by all clwire contexts on it.
struct OpenDevice {
    explicit OpenDevice(const DeviceInfo& device);
    ~OpenDevice();
    // False once the device is lost. A driver may report that as CL_OUT_OF_RESOURCES, which has lesser causes too.
    bool answers() const;

    const DeviceInfo& info;
    const cl::Context context;
    ProgramCache programs;
    std::atomic<int64_t> allocated_bytes{0};  // by all pools
    std::atomic<bool> lost{false};
    Disposal disposal;
    Attachments attachments;
};

// The device stays open until close_devices or until it is lost, so that reopening compiles nothing.
std::shared_ptr<OpenDevice> open_device(const DeviceInfo& device);
void close_devices();
// If the calling thread ever ends the process, it will first let the drivers get to a point where that is safe.
void prepare_thread_for_exit() noexcept;

}  // namespace clw
