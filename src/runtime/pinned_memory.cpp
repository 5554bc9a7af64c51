#include "runtime/pinned_memory.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace clw {
namespace {

// OpenCL's one way to pin memory is to map a buffer of this kind.
class Mapping {
public:
    // Mapped on a queue of its own, so that it does not wait for other work.
    Mapping(OpenDevice& device, cl::CommandQueue queue, int64_t bytes)
        : disposal_(device.disposal), queue_(std::move(queue)), buffer_(device.context, CL_MEM_ALLOC_HOST_PTR, bytes) {
        const cl::CommandQueue idle(device.context, device.info.handle);
        memory_ = static_cast<char*>(idle.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes));
    }
    // The driver frees the buffer once the queue has passed this point.
    ~Mapping() {
        clEnqueueUnmapMemObject(queue_(), buffer_(), memory_, 0, nullptr, nullptr);
        disposal_.count_work_in(queue_);
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    char* data() const { return memory_; }

private:
    Disposal& disposal_;
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
    char* memory_ = nullptr;
};

struct Ledger {
    std::mutex mutex;
    std::map<uintptr_t, int64_t> bytes_at;
    int64_t total = 0;
};

class Allocation {
public:
    Allocation(std::shared_ptr<OpenDevice> device, const cl::CommandQueue& queue, int64_t bytes)
        : device_(std::move(device)), ledger_(device_->attachments.get<Ledger>()), bytes_(bytes) {
        require_room();
        mapping_ = std::make_unique<Mapping>(*device_, queue, bytes);
        const std::lock_guard lock(ledger_.mutex);
        ledger_.bytes_at[reinterpret_cast<uintptr_t>(data())] = bytes;
        ledger_.total += bytes;
    }

    ~Allocation() {
        std::unique_lock lock(ledger_.mutex);
        ledger_.bytes_at.erase(reinterpret_cast<uintptr_t>(data()));
        ledger_.total -= bytes_;
        lock.unlock();
        device_->disposal.add(std::move(mapping_), bytes_);
    }

    char* data() const { return mapping_->data(); }

private:
    // Drivers promise memory that they do not have.
    void require_room() const {
        const DeviceInfo& info = device_->info;
        device_->disposal.collect();
        device_->disposal.keep_below(info.memory_bytes / 4);
        const std::lock_guard lock(ledger_.mutex);
        if (bytes_ <= info.max_array_bytes && ledger_.total + bytes_ <= info.memory_bytes) return;
        fail(CLW_ERROR_OUT_OF_MEMORY,
             "{} of pinned host memory are needed, but {} allows {} in one piece and {} in all, of which {} are in use",
             describe_bytes(bytes_), info.name, describe_bytes(info.max_array_bytes), describe_bytes(info.memory_bytes),
             describe_bytes(ledger_.total));
    }

    std::shared_ptr<OpenDevice> device_;
    Ledger& ledger_;
    int64_t bytes_;
    std::unique_ptr<Mapping> mapping_;
};

}  // namespace

PinnedMemory allocate_pinned(Context& context, const cl::CommandQueue& queue, int64_t bytes) {
    try {
        const auto allocation =
            std::make_shared<Allocation>(context.shared_device(), queue, std::max<int64_t>(bytes, 1));
        return {allocation, allocation->data()};
    } catch (const cl::Error& error) {
        if (!is_refused_allocation(error)) throw;
        context.pool().recover();  // which may make room for the next attempt
        fail(CLW_ERROR_OUT_OF_MEMORY,
             "{} of pinned host memory do not fit, as {}; release arrays or work in smaller blocks",
             describe_bytes(bytes), explain_refused_allocation(error));
    }
}

bool is_pinned(OpenDevice& device, const void* data, int64_t bytes) {
    auto& ledger = device.attachments.get<Ledger>();
    const auto first = reinterpret_cast<uintptr_t>(data);
    const std::lock_guard lock(ledger.mutex);
    const auto after = ledger.bytes_at.upper_bound(first);
    if (after == ledger.bytes_at.begin()) return false;
    const auto& [start, length] = *std::prev(after);
    return first + bytes <= start + length;
}

}  // namespace clw
