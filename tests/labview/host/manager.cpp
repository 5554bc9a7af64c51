#include "manager.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

namespace {

using Bytes = std::vector<unsigned char>;
using Cleanup = std::tuple<const void*, int32_t (*)(void*), void*>;

constexpr size_t guard_bytes = 64;
constexpr unsigned char poison = 0xDD;

std::mutex mutex;
std::atomic<int> faults{0};
std::atomic<int> resizes{0};
std::atomic<size_t> limit{SIZE_MAX};
std::vector<Cleanup> cleanups;
std::multimap<uint32_t, double> events;
thread_local const void* running_vi = nullptr;

// Each move poisons the old place, and keeps it until the next to see that nothing writes there.
struct Block {
    unsigned char* start = nullptr;
    Bytes memory = Bytes(2 * guard_bytes, poison);
    Bytes old_place;

    size_t size() const { return memory.size() - 2 * guard_bytes; }

    void check() const {
        const auto spoiled = [](unsigned char byte) { return byte != poison; };
        faults += static_cast<int>(std::count_if(memory.begin(), memory.begin() + guard_bytes, spoiled) +
                                   std::count_if(memory.end() - guard_bytes, memory.end(), spoiled) +
                                   std::count_if(old_place.begin(), old_place.end(), spoiled));
    }

    void move(size_t bytes) {
        check();
        Bytes moved(bytes + 2 * guard_bytes, poison);
        std::copy_n(memory.begin() + guard_bytes, std::min(bytes, size()), moved.begin() + guard_bytes);
        old_place = std::move(memory);
        std::fill(old_place.begin(), old_place.end(), poison);
        memory = std::move(moved);
        start = memory.data() + guard_bytes;
    }
};

std::map<Handle, std::unique_ptr<Block>> blocks;

Block* find(Handle handle) {
    const std::lock_guard lock(mutex);
    const auto found = blocks.find(handle);
    if (found != blocks.end()) return found->second.get();
    ++faults;
    return nullptr;
}

}  // namespace

size_t manager_data_offset(int32_t type, int32_t dimensions) {
    constexpr size_t narrow[] = {4, 8, 12};  // integers up to 32 bits, SGL and CSG
    constexpr size_t wide[] = {8, 8, 16};    // I64, U64, DBL and CDB
    return (type == 4 || type == 8 || type == 10 || type == 13 ? wide : narrow)[dimensions - 1];
}

Handle manager_allocate(size_t bytes) {
    auto block = std::make_unique<Block>();
    block->move(bytes);
    Handle handle = &block->start;
    const std::lock_guard lock(mutex);
    blocks[handle] = std::move(block);
    return handle;
}

void manager_move(Handle handle) {
    if (Block* block = handle ? find(handle) : nullptr) block->move(block->size());
}

void manager_free(Handle handle) {
    if (const Block* block = handle ? find(handle) : nullptr) block->check();
    const std::lock_guard lock(mutex);
    blocks.erase(handle);
}

int manager_faults() { return faults; }
int manager_resizes() { return resizes; }
void manager_limit(size_t bytes) { limit = bytes; }
void manager_enter(const void* vi) { running_vi = vi; }

double manager_take_event(uint32_t event) {
    const std::lock_guard lock(mutex);
    const auto oldest = events.lower_bound(event);
    return oldest != events.end() && oldest->first == event ? events.extract(oldest).mapped() : NAN;
}

int manager_cleanups(const void* vi) {
    const std::lock_guard lock(mutex);
    const auto is_its = [&](const Cleanup& cleanup) { return std::get<0>(cleanup) == vi; };
    return static_cast<int>(std::count_if(cleanups.begin(), cleanups.end(), is_its));
}

void manager_run_cleanups(const void* vi) {
    std::unique_lock lock(mutex);
    const auto is_anothers = [&](const Cleanup& cleanup) { return std::get<0>(cleanup) != vi; };
    const auto first = std::stable_partition(cleanups.begin(), cleanups.end(), is_anothers);
    const std::vector<Cleanup> due(first, cleanups.end());
    cleanups.erase(first, cleanups.end());
    lock.unlock();
    for (const auto& [owner, function, argument] : due) function(argument);
}

MANAGER_API int32_t NumericArrayResize(int32_t type, int32_t dimensions, Handle* handle, size_t elements) {
    constexpr size_t element_bytes[] = {0, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 0, 8, 16};
    if (type < 1 || type > 13 || type == 11 || dimensions < 1 || dimensions > 3 || !handle) return 1;
    const size_t bytes = manager_data_offset(type, dimensions) + elements * element_bytes[type];
    if (bytes > limit) return 2;
    if (!*handle) *handle = manager_allocate(0);
    Block* block = find(*handle);
    if (!block) return 1;
    block->move(bytes);
    ++resizes;
    return 0;
}

MANAGER_API size_t DSGetHandleSize(Handle handle) {
    const Block* block = find(handle);
    return block ? block->size() : 0;
}

MANAGER_API int32_t RTSetCleanupProc(int32_t (*function)(void*), void* argument, int32_t mode) {
    const std::lock_guard lock(mutex);
    const Cleanup cleanup{running_vi, function, argument};
    if (mode == 0) cleanups.erase(std::remove(cleanups.begin(), cleanups.end(), cleanup), cleanups.end());
    if (mode == 2) cleanups.push_back(cleanup);
    return mode == 0 || mode == 2 ? 0 : 1;
}

MANAGER_API int32_t PostLVUserEvent(uint32_t event, void* data) {
    const std::lock_guard lock(mutex);
    events.emplace(event, *static_cast<const double*>(data));
    return 0;
}

void manager_call(void (*node)(void*), void* data) {
    node(data);
    manager_enter(nullptr);  // which also keeps this frame on the stack
}
