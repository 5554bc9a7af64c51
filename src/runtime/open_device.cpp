#include "runtime/open_device.hpp"

#include <chrono>
#include <map>

#ifdef __linux__
#include <cxxabi.h>
#include <unistd.h>
#endif

namespace clw {
namespace {

struct OpenDevices {
    std::mutex mutex;
    std::map<int, std::shared_ptr<OpenDevice>> by_index;
};

using Clock = std::chrono::steady_clock;

// CPU runtimes work in threads of this process, which crash if its static destructors run meanwhile: PoCL's in a
// compile, and Intel's in an unmap. So before the library loses sight of that work, it gives it this long to end.
constexpr std::chrono::seconds longest_settling{20};
constexpr std::chrono::seconds longest_unmapping{1};

void let_settle(OpenDevice& device, Clock::time_point end) noexcept {
    if (device.lost || (device.info.type != "cpu" && device.info.platform != "Portable Computing Language")) return;
    try {
        device.disposal.wait_for_work(end);
    } catch (const std::exception&) {
        return;  // without the wait
    }
}

void let_settle(const OpenDevices& devices) {
    const Clock::time_point end = Clock::now() + longest_settling;
    for (const auto& [index, device] : devices.by_index) {
        if (device) let_settle(*device, end);
    }
}

#ifdef __linux__

thread_local bool thread_is_ending = false;

void settle_at_exit(void* /*unused*/) {
    if (!thread_is_ending) return;
    try {
        auto& devices = immortal<OpenDevices>();
        const std::lock_guard lock(devices.mutex);
        let_settle(devices);
    } catch (...) {
        return;  // the exit goes on without the wait
    }
}

// An exit handler made in advance comes too late: the compiler makes static objects as it goes, and those are destroyed
// first. The exiting thread's own destructors come before all of them. Only the main thread's prove an exit, so any
// other leaves a handler, the newest of all, in place of the one that an earlier thread left.
struct ThreadEnd {
    ~ThreadEnd() {
        static char handlers_key;
        abi::__cxa_finalize(&handlers_key);
        thread_is_ending = true;
        if (gettid() == getpid()) {
            settle_at_exit(nullptr);
        } else {
            abi::__cxa_atexit(settle_at_exit, nullptr, &handlers_key);
        }
    }
};

// For a thread that loads the library and leaves the calls to others.
[[gnu::constructor]] void prepare_loading_thread() { prepare_thread_for_exit(); }

#endif

bool takes_a_marker(const OpenDevice& device) {
    try {
        const cl::CommandQueue queue(device.context, device.info.handle);
        cl::Event marker;
        queue.enqueueMarkerWithWaitList(nullptr, &marker);
        queue.flush();
        return marker.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() >= 0;
    } catch (const cl::Error& error) {
        return translate(error).status() == CLW_ERROR_OUT_OF_MEMORY;
    }
}

}  // namespace

OpenDevice::OpenDevice(const DeviceInfo& device) : info(device), context(device.handle), programs(device, context) {}

OpenDevice::~OpenDevice() {
    disposal.free_now();
    let_settle(*this, Clock::now() + longest_unmapping);
}

bool OpenDevice::answers() const {
    // One failure may be a passing one, and too much would go with the device.
    for (int attempt = 0; attempt < 2 && !lost; ++attempt) {
        if (takes_a_marker(*this)) return true;
    }
    return false;
}

std::shared_ptr<OpenDevice> open_device(const DeviceInfo& device) {
    auto& devices = immortal<OpenDevices>();
    const std::lock_guard lock(devices.mutex);
    std::shared_ptr<OpenDevice>& open = devices.by_index[device.index];
    if (open && open->answers()) return open;
    const bool was_lost = open != nullptr;
    if (was_lost) open->lost = true;
    open.reset();
    try {
        open = std::make_shared<OpenDevice>(device);
    } catch (const cl::Error& error) {
        if (!was_lost) throw;
        fail(CLW_ERROR_DEVICE_LOST, "{} was lost and cannot be opened again: {}. Restart this program", device.name,
             translate(error).what());
    }
    return open;
}

void close_devices() {
    auto& devices = immortal<OpenDevices>();
    const std::lock_guard lock(devices.mutex);
    let_settle(devices);
    devices.by_index.clear();
}

// Windows ends the other threads before any destructor runs.
void prepare_thread_for_exit() noexcept {
#ifdef __linux__
    thread_local const ThreadEnd thread_end;
#endif
}

}  // namespace clw
