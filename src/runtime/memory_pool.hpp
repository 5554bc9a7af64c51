#pragma once

#include <list>
#include <map>

#include "runtime/open_device.hpp"
#include "runtime/version.hpp"

namespace clw {

class MemoryPool;
struct PendingParts;

enum class MemoryUse { array, table };

// A device buffer, never null, that goes back to its pool when its last owner lets go.
// NOLINTNEXTLINE(bugprone-exception-escape): OpenCL-CLHPP's moves are noexcept, yet check the driver's status.
struct Storage {
    cl::Buffer buffer;
    int64_t capacity = 0;                                     // in bytes, at least what was asked for
    std::map<std::pair<int64_t, int64_t>, cl::Buffer> parts;  // sub-buffers, by first byte and size
    std::shared_ptr<PendingParts> pending_parts = {};         // see array/pending_checks.hpp
    int64_t least_served = 0;                                 // the smallest size class that the pool has used it for
    Version version = {};
};

// One context's device memory. Its queue is in order, so a buffer can be handed out again while work on it is pending.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
public:
    explicit MemoryPool(std::shared_ptr<OpenDevice> device);
    ~MemoryPool();

    // The content is undefined.
    std::shared_ptr<Storage> allocate(int64_t bytes, MemoryUse use = MemoryUse::array);
    // A sub-buffer, which the storage keeps. `first` is a multiple of the device's alignment. Only within a call.
    cl::Buffer part_of(Storage& storage, int64_t first, int64_t bytes);
    // Frees idle buffers beyond this many bytes, now and from now on.
    void set_idle_limit(int64_t bytes);
    // From now on a buffer serves only its own size and is never replaced, so that one rehearsal of a loop is enough.
    void keep_sizes_apart();
    // Frees all idle buffers. Also forgets the buffers in use, as a driver may have failed to back one of them.
    void recover();
    // The sizes that explain a failed allocation.
    std::string describe_usage() const;

    int64_t bytes_in_use(MemoryUse use) const { return in_use_[static_cast<int>(use)]; }
    int64_t idle_bytes() const { return idle_bytes_; }
    int64_t allocations() const { return allocations_; }

private:
    bool serves(int64_t capacity, int64_t wanted) const;
    std::list<Storage>::iterator find_idle(int64_t capacity, MemoryUse use);
    int64_t retire_for(int64_t capacity);
    Storage take(int64_t bytes, MemoryUse use);
    cl::Buffer create_buffer(int64_t bytes);
    void give_back(Storage& storage, MemoryUse use, int64_t generation) noexcept;
    void trim(int64_t bytes);
    void dispose(Storage& storage) noexcept;

    std::shared_ptr<OpenDevice> device_;
    std::mutex mutex_;
    std::list<Storage> idle_;  // the most recently used first
    int64_t idle_limit_ = 0;
    bool shares_across_sizes_ = true;
    int64_t generation_ = 0;
    std::atomic<int64_t> in_use_[2] = {};
    std::atomic<int64_t> idle_bytes_{0};
    std::atomic<int64_t> allocations_{0};
};

}  // namespace clw
