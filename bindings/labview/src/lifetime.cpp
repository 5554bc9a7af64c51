// Abort skips the nodes that would release things. So whatever holds a device on a VI's behalf is registered with
// LabVIEW, which has it released when the VI stops.
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "bodies.hpp"

namespace clw::labview {
namespace {

constexpr int32_t until_vi_stops = 0;
constexpr int32_t until_released = 1;

// LabVIEW is never called under the mutex, as it may hold a lock of its own while it runs a cleanup.
struct Registry {
    std::mutex mutex;
    std::set<clw_handle> reclaimed;
    std::map<NodeId, std::shared_ptr<Automatic>> automatic;
};

// Whether it was registered.
bool forget(clw_handle handle) {
    auto& registry = shared<Registry>();
    const std::lock_guard lock(registry.mutex);
    return registry.reclaimed.erase(handle) != 0;
}

int32_t reclaim(void* argument) noexcept {
    const auto handle = static_cast<clw_handle>(reinterpret_cast<uintptr_t>(argument));
    if (forget(handle)) clw_release(handle);
    return 0;
}

int32_t reclaim_automatic(void* argument) noexcept {
    drop_automatic_context(reinterpret_cast<NodeId>(argument));
    return 0;
}

void reclaim_when_vi_stops(clw_handle handle) {
    auto& registry = shared<Registry>();
    std::unique_lock lock(registry.mutex);
    registry.reclaimed.insert(handle);
    lock.unlock();
    add_cleanup(reclaim, handle);
}

// A loan outlasts the release of its context, and so needs a cleanup of its own if the context has one.
void reclaim_with_context(clw_handle loan, clw_handle lender) {
    const clw_handle context = context_of(lender);
    auto& registry = shared<Registry>();
    std::unique_lock lock(registry.mutex);
    const bool reclaimed = registry.reclaimed.count(context) != 0;
    lock.unlock();
    if (reclaimed) reclaim_when_vi_stops(loan);
}

}  // namespace

void open_context(Call& /*call*/, const std::string& device, int32_t lifetime, clw_handle* context) {
    if (lifetime != until_vi_stops && lifetime != until_released) {
        fail(CLW_ERROR_ARGUMENT, "lifetime is {}; use 0 (until the VI stops) or 1 (until it is released)", lifetime);
    }
    check(clw_open(device.c_str(), context));
    if (lifetime == until_vi_stops) reclaim_when_vi_stops(*context);
}

void release(Call& /*call*/, clw_handle handle) {
    if (forget(handle)) remove_cleanup(reclaim, handle);
    check(clw_release(handle));
}

// The cleanups stay: they find their handles dead, except those of loans.
void shut_down(Call& /*call*/) { check(clw_shutdown()); }

void borrow_context(Call& /*call*/, clw_handle context, void** opencl_context, void** opencl_device,
                    void** opencl_queue, clw_handle* loan) {
    check(clw_borrow_context(context, opencl_context, opencl_device, opencl_queue, loan));
    reclaim_with_context(*loan, context);
}

void borrow_array(Call& /*call*/, clw_handle array, void** opencl_buffer, int64_t* offset_bytes, clw_handle* loan) {
    check(clw_borrow_array(array, opencl_buffer, offset_bytes, loan));
    reclaim_with_context(*loan, array);
}

std::shared_ptr<Automatic> automatic_context(NodeId node) {
    auto& registry = shared<Registry>();
    std::unique_lock lock(registry.mutex);
    const auto found = registry.automatic.find(node);
    std::shared_ptr<Automatic> kept = found != registry.automatic.end() ? found->second : nullptr;
    lock.unlock();
    if (kept && is_live(kept->handle)) return kept;

    const auto opened = std::make_shared<Automatic>();
    check(clw_open("", &opened->handle));
    lock.lock();
    kept = std::exchange(registry.automatic[node], opened);
    lock.unlock();
    remove_cleanup(reclaim_automatic, node);
    add_cleanup(reclaim_automatic, node);
    return opened;
}

void drop_automatic_context(NodeId node) {
    auto& registry = shared<Registry>();
    std::unique_lock lock(registry.mutex);
    const auto dropped = registry.automatic.extract(node);
    lock.unlock();
}

}  // namespace clw::labview
