#include "stream/slot.hpp"

#include <algorithm>
#include <utility>

namespace clw::stream {
namespace {

// OpenCL refuses an empty transfer, and even an empty array has some storage.
int64_t at_least_one(int64_t bytes) { return std::max<int64_t>(bytes, 1); }

char* map(const cl::CommandQueue& queue, const Array& array, cl_map_flags flags, const std::vector<cl::Event>* after,
          cl::Event* event) {
    return static_cast<char*>(queue.enqueueMapBuffer(array.storage->buffer, event ? CL_FALSE : CL_TRUE, flags, 0,
                                                     at_least_one(array.bytes()), after, event));
}

}  // namespace

Slot::Slot(Context& context, TransferQueues queues)
    : device_(context.shared_device()),
      queues_(std::move(queues)),
      maps_(context.options().transfers == "auto" && context.device().info.shares_host_memory) {}

Slot::Slot(Context& context, TransferQueues queues, ElementType type, const Shape& shape)
    : Slot(context, std::move(queues)) {
    block_.array = allocate(context, type, shape);
    if (!maps_) block_.pinned = allocate_pinned(context, queues_.up, block_.array.bytes());
    block_.host =
        maps_ ? map(queues_.up, block_.array, CL_MAP_WRITE_INVALIDATE_REGION, nullptr, nullptr) : block_.pinned.get();
}

Slot::~Slot() {
    try {
        unmap(queues_.down, block_);
        for (Side& result : results_) unmap(queues_.down, result);
        if (maps_) device_->disposal.count_work_in(queues_.down);
    } catch (const cl::Error&) {
        // The device is lost, and its mappings with it.
    }
}

void Slot::unmap(const cl::CommandQueue& queue, Side& side, cl::Event* event) const {
    if (maps_ && side.host)
        queue.enqueueUnmapMemObject(side.array.storage->buffer, std::exchange(side.host, nullptr), nullptr, event);
}

void Slot::reserve(Context& context, const std::vector<Array>& results) {
    results_.resize(results.size());
    for (size_t i = 0; i < results.size(); ++i) {
        Side& side = results_[i];
        // On the context's queue, which is the next to use the array.
        unmap(context.queue(), side);
        side.array = results[i];
        // A result's array has room for the longest that its plan gives, and pinning is slow.
        const int64_t room = side.array.storage->capacity;
        if (maps_ || room <= side.pinned_bytes) continue;
        side.pinned = allocate_pinned(context, queues_.down, room);
        side.pinned_bytes = room;
        side.host = side.pinned.get();
    }
}

cl::Event Slot::send(int64_t bytes) {
    cl::Event event;
    if (!block_.array.storage) {
        queues_.up.enqueueMarkerWithWaitList(nullptr, &event);
    } else if (maps_) {
        unmap(queues_.up, block_, &event);
    } else {
        queues_.up.enqueueWriteBuffer(block_.array.storage->buffer, CL_FALSE, 0, at_least_one(bytes), block_.host,
                                      nullptr, &event);
    }
    queues_.up.flush();
    return event;
}

void Slot::take_back(const cl::Event& sent) {
    sent.wait();
    if (maps_ && block_.array.storage) block_.host = map(queues_.up, block_.array, CL_MAP_WRITE, nullptr, nullptr);
}

void Slot::fetch(const cl::Event& computed, std::vector<cl::Event>& events) {
    const std::vector<cl::Event> after{computed};
    for (Side& side : results_) {
        side.pending = pending_checks_of(side.array);
        cl::Event* const event = &events.emplace_back();
        if (maps_) {
            side.host = map(queues_.down, side.array, CL_MAP_READ, &after, event);
        } else {
            queues_.down.enqueueReadBuffer(side.array.storage->buffer, CL_FALSE, 0, at_least_one(side.array.bytes()),
                                           side.host, &after, event);
        }
    }
    if (maps_ && block_.array.storage)
        block_.host = map(queues_.down, block_.array, CL_MAP_WRITE_INVALIDATE_REGION, &after, &events.emplace_back());
    queues_.down.flush();
}

}  // namespace clw::stream
