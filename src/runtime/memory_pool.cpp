#include "runtime/memory_pool.hpp"

#include <algorithm>

#include "core/layout.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

constexpr size_t max_idle_buffers = 256;
constexpr size_t max_parts = 256;
// All the classes below this size come to less than 2 MiB, so each may keep its own buffers.
constexpr int64_t least_shared_bytes = 64 << 10;
// A new buffer replaces a smaller idle one once those come to this many times its size.
constexpr int64_t most_smaller_idle = 2;

// Sizes within a sixteenth of each other share buffers.
int64_t size_class(int64_t bytes) {
    int64_t grain = 256;
    while (grain * 32 <= bytes) grain *= 2;
    return divide_up(std::max<int64_t>(bytes, 1), grain) * grain;
}

}  // namespace

MemoryPool::MemoryPool(std::shared_ptr<OpenDevice> device) : device_(std::move(device)) {}

MemoryPool::~MemoryPool() { trim(0); }

std::shared_ptr<Storage> MemoryPool::allocate(int64_t bytes, MemoryUse use) {
    struct Lease : Storage {
        std::shared_ptr<MemoryPool> pool;
        MemoryUse use = MemoryUse::array;
        int64_t generation = 0;
        ~Lease() {
            pending_parts.reset();  // which may give other storage back
            if (pool) pool->give_back(*this, use, generation);
        }
    };
    const auto lease = std::make_shared<Lease>();
    const std::lock_guard lock(mutex_);
    static_cast<Storage&>(*lease) = take(bytes, use);
    lease->pool = shared_from_this();
    lease->use = use;
    lease->generation = generation_;
    in_use_[static_cast<int>(use)] += lease->capacity;
    return lease;
}

// Where lengths keep changing, a buffer for each size class would add up to dozens of arrays' worth. So a buffer also
// serves requests down to half its size, unless that wastes a noticeable part of the device.
bool MemoryPool::serves(int64_t capacity, int64_t wanted) const {
    const bool shares = shares_across_sizes_ && wanted >= least_shared_bytes;
    const int64_t most_waste = shares ? std::min(wanted, device_->info.memory_bytes / 32) : 0;
    return capacity >= wanted && capacity - wanted <= most_waste;
}

// The smallest that serves, and of those the most recently used. A table stays for long, so it wastes nothing.
std::list<Storage>::iterator MemoryPool::find_idle(int64_t capacity, MemoryUse use) {
    auto best = idle_.end();
    for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
        if (idle->capacity == capacity) return idle;
        if (use == MemoryUse::table || !serves(idle->capacity, capacity)) continue;
        if (best == idle_.end() || idle->capacity < best->capacity) best = idle;
    }
    return best;
}

// Frees the oldest idle buffer that a new one of this capacity can replace: one whose every request so far it would
// serve too, so that a loop does not come to miss it. Gives the least request that the new buffer now answers for.
int64_t MemoryPool::retire_for(int64_t capacity) {
    int64_t smaller = 0;
    for (const Storage& idle : idle_) smaller += idle.capacity < capacity ? idle.capacity : 0;
    if (smaller <= most_smaller_idle * capacity) return capacity;
    const auto old = std::find_if(idle_.rbegin(), idle_.rend(), [&](const Storage& idle) {
        return idle.capacity < capacity && serves(capacity, idle.least_served);
    });
    if (old == idle_.rend()) return capacity;
    const int64_t least_served = old->least_served;
    idle_bytes_ -= old->capacity;
    dispose(*old);
    idle_.erase(std::next(old).base());
    return least_served;
}

Storage MemoryPool::take(int64_t bytes, MemoryUse use) {
    const DeviceInfo& device = device_->info;
    if (bytes > device.max_array_bytes) {
        fail(CLW_ERROR_OUT_OF_MEMORY, "{} are needed in one piece, but {} allows at most {}; work in smaller blocks",
             describe_bytes(bytes), device.name, describe_bytes(device.max_array_bytes));
    }
    const int64_t capacity = std::min(size_class(bytes), device.max_array_bytes);
    const auto idle = find_idle(capacity, use);
    if (idle != idle_.end()) {
        Storage storage = std::move(*idle);
        idle_.erase(idle);
        idle_bytes_ -= storage.capacity;
        storage.least_served = std::min(storage.least_served, capacity);
        return storage;
    }
    const int64_t least_served = use == MemoryUse::array ? retire_for(capacity) : capacity;
    // Drivers promise memory that they do not have, and a CPU runtime then takes the process down with it.
    const auto fits = [&] { return device_->allocated_bytes + capacity <= device.memory_bytes; };
    if (!fits()) trim(0);
    device_->disposal.collect();
    device_->disposal.keep_below(
        std::min(device.memory_bytes / 4, device.memory_bytes - device_->allocated_bytes - capacity));
    if (!fits()) fail(CLW_ERROR_OUT_OF_MEMORY, "{} more do not fit: {}", describe_bytes(bytes), describe_usage());
    Storage storage{create_buffer(capacity), capacity, {}, {}, least_served};
    device_->allocated_bytes += capacity;
    ++allocations_;
    return storage;
}

cl::Buffer MemoryPool::create_buffer(int64_t bytes) {
    // PoCL backs a plain buffer at its first use, and aborts if it cannot. Host memory it allocates, or refuses, at
    // once.
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (device_->info.shares_host_memory ? CL_MEM_ALLOC_HOST_PTR : 0);
    for (bool made_room = false;; made_room = true) {
        try {
            return {device_->context, flags, static_cast<size_t>(bytes)};
        } catch (const cl::Error& error) {
            if (!is_refused_allocation(error)) throw;
            if (made_room) {
                fail(CLW_ERROR_OUT_OF_MEMORY, "{} more do not fit, as {}: {}", describe_bytes(bytes),
                     explain_refused_allocation(error), describe_usage());
            }
        }
        // Other programs have their share, so what is idle here may be just what is missing.
        trim(0);
        device_->disposal.free_now();
    }
}

cl::Buffer MemoryPool::part_of(Storage& storage, int64_t first, int64_t bytes) {
    const auto found = storage.parts.find({first, bytes});
    if (found != storage.parts.end()) return found->second;
    if (storage.parts.size() >= max_parts) {
        device_->disposal.add(std::exchange(storage.parts, {}), 0);
        device_->disposal.collect();
        device_->disposal.keep_below(device_->info.memory_bytes);
    }
    const cl_buffer_region region{static_cast<size_t>(first), static_cast<size_t>(std::max<int64_t>(bytes, 1))};
    cl::Buffer part = storage.buffer.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
    storage.parts.emplace(std::pair(first, bytes), part);
    return part;
}

void MemoryPool::give_back(Storage& storage, MemoryUse use, int64_t generation) noexcept {
    const std::lock_guard lock(mutex_);
    const int64_t capacity = storage.capacity;
    in_use_[static_cast<int>(use)] -= capacity;
    try {
        if (generation == generation_) {
            idle_.push_front(std::move(storage));
            idle_bytes_ += capacity;
            trim(idle_limit_);
            return;
        }
    } catch (const std::bad_alloc&) {
        // The buffer is freed instead.
    }
    dispose(storage);
}

void MemoryPool::dispose(Storage& storage) noexcept {
    const int64_t capacity = storage.capacity;
    device_->allocated_bytes -= capacity;
    device_->disposal.add(std::move(storage), capacity);
}

void MemoryPool::set_idle_limit(int64_t bytes) {
    const std::lock_guard lock(mutex_);
    idle_limit_ = bytes;
    trim(bytes);
}

void MemoryPool::keep_sizes_apart() {
    const std::lock_guard lock(mutex_);
    shares_across_sizes_ = false;
}

void MemoryPool::recover() {
    const std::lock_guard lock(mutex_);
    ++generation_;
    trim(0);
    device_->disposal.free_now();
}

void MemoryPool::trim(int64_t bytes) {
    const size_t before = idle_.size();
    while (idle_bytes_ > bytes || idle_.size() > max_idle_buffers) {
        idle_bytes_ -= idle_.back().capacity;
        dispose(idle_.back());
        idle_.pop_back();
    }
    if (idle_.size() < before) device_->disposal.collect();
}

std::string MemoryPool::describe_usage() const {
    return fmt::format("{} has {}, of which clwire holds {}; release arrays or work in smaller blocks",
                       device_->info.name, describe_bytes(device_->info.memory_bytes),
                       describe_bytes(device_->allocated_bytes));
}

}  // namespace clw
