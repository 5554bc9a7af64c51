#pragma once

#include "core/attachments.hpp"
#include "runtime/disposal.hpp"
#include "runtime/program_cache.hpp"

namespace clw {

class Context;

// A kernel of the library, whatever it is specialised for.
struct KernelKind {
    std::string name;
    bool in_double = false;
};
// Refuses, as CLW_ERROR_BUILD, kernels that the driver does not get right.
using Examiner = void(Context&, const std::vector<KernelKind>&);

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
    std::atomic<Examiner*> examiner{nullptr};
    Disposal disposal;
    Attachments attachments;
};

// The device stays open until close_devices or until it is lost, so that reopening compiles nothing.
std::shared_ptr<OpenDevice> open_device(const DeviceInfo& device);
void close_devices();
// If the calling thread ever ends the process, it will first let the drivers get to a point where that is safe.
void prepare_thread_for_exit() noexcept;

}  // namespace clw
