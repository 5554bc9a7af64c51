// A small transfer goes through pinned staging memory, so that it can be queued, and abandoned. A large one first waits
// for earlier work, which can be cancelled, and then runs to its end.
#include "runtime/transfer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/layout.hpp"
#include "core/parallel_copy.hpp"
#include "runtime/pinned_memory.hpp"

namespace clw {
namespace {

constexpr int64_t largest_staged = 256 << 10;
constexpr int64_t half_bytes = 4 * largest_staged;
constexpr int64_t alignment = 256;

// Below either of these, the driver's own staging is as fast as chunks are.
constexpr int64_t least_chunked_bytes = 8 << 20;
constexpr int least_chunking_threads = 4;
constexpr int64_t chunk_bytes = 8 << 20;
constexpr int64_t chunks_in_ring = 3;

// Two halves, filled in turn. A half is entered again only when the transfers that used it have ended.
class Staging {
public:
    char* reserve(Context& context, int64_t bytes) {
        if (!memory_) memory_ = allocate_pinned(context, context.queue(), 2 * half_bytes);
        if (used_ + bytes > half_bytes) {
            if (last_use_[1 - half_]()) context.wait(last_use_[1 - half_]);
            half_ = 1 - half_;
            used_ = 0;
        }
        char* place = memory_.get() + half_ * half_bytes + used_;
        used_ += divide_up(bytes, alignment) * alignment;
        return place;
    }

    // Takes the event of the transfer that uses the latest reservation.
    cl::Event& last_use() { return last_use_[half_]; }
    // Once that has ended, the next transfers can use the same memory, which is still in the processor's cache.
    void rewind() { used_ = 0; }

private:
    PinnedMemory memory_;
    int half_ = 0;
    int64_t used_ = 0;
    cl::Event last_use_[2];
};

struct Ring {
    PinnedMemory memory;
};

// One large transfer on an idle queue. Threads copy one chunk of the ring while the bus moves the others.
class Chunks {
public:
    Chunks(Context& context, const Storage& storage, int64_t offset, int64_t bytes)
        : queue_(context.queue()), buffer_(storage.buffer), offset_(offset), bytes_(bytes) {
        PinnedMemory& ring = context.attachments().get<Ring>().memory;
        if (!ring) ring = allocate_pinned(context, queue_, chunks_in_ring * chunk_bytes);
        ring_ = ring.get();
    }

    // The last chunks are still on their way at the return.
    void upload(const char* data) {
        for (int64_t i = 0; i < count(); ++i) {
            await(i);
            parallel_copy(place(i), data + i * chunk_bytes, size(i), NextReader::device);
            queue_.enqueueWriteBuffer(buffer_, CL_FALSE, start(i), size(i), place(i), nullptr, &event(i));
            queue_.flush();
        }
    }

    void download(char* data) {
        for (int64_t i = 0, asked = 0; i < count(); ++i) {
            for (; asked < std::min(count(), i + chunks_in_ring); ++asked)
                queue_.enqueueReadBuffer(buffer_, CL_FALSE, start(asked), size(asked), place(asked), nullptr,
                                         &event(asked));
            queue_.flush();
            await(i);
            parallel_copy(data + i * chunk_bytes, place(i), size(i), NextReader::processor);
        }
    }

private:
    int64_t count() const { return divide_up(bytes_, chunk_bytes); }
    int64_t start(int64_t i) const { return offset_ + i * chunk_bytes; }
    int64_t size(int64_t i) const { return std::min(chunk_bytes, bytes_ - i * chunk_bytes); }
    char* place(int64_t i) const { return ring_ + i % chunks_in_ring * chunk_bytes; }
    cl::Event& event(int64_t i) { return events_[i % chunks_in_ring]; }

    // The driver's own wait, which is short here. A cancel would leave the array half written.
    void await(int64_t i) {
        if (!event(i)()) return;
        const cl_int status = clWaitForEvents(1, &event(i)());
        if (!has_completed(event(i))) throw cl::Error(status, "clWaitForEvents");
    }

    const cl::CommandQueue& queue_;
    const cl::Buffer& buffer_;
    int64_t offset_, bytes_;
    char* ring_ = nullptr;
    std::array<cl::Event, chunks_in_ring> events_;
};

bool goes_in_chunks(Context& context, const void* data, int64_t bytes) {
    if (is_pinned(context.device(), data, bytes)) return false;
    if (context.options().transfers != "auto") return context.options().transfers == "pinned";
    return !context.device().info.shares_host_memory && bytes >= least_chunked_bytes &&
           copying_threads() >= least_chunking_threads;
}

}  // namespace

void upload(Context& context, const Storage& storage, int64_t offset, const void* data, int64_t bytes) {
    if (bytes > largest_staged) {
        context.finish();
        if (goes_in_chunks(context, data, bytes))
            return Chunks(context, storage, offset, bytes).upload(static_cast<const char*>(data));
        context.queue().enqueueWriteBuffer(storage.buffer, CL_TRUE, offset, bytes, data);
    } else if (bytes > 0) {
        auto& staging = context.attachments().get<Staging>();
        char* place = staging.reserve(context, bytes);
        std::memcpy(place, data, bytes);
        context.queue().enqueueWriteBuffer(storage.buffer, CL_FALSE, offset, bytes, place, nullptr,
                                           &staging.last_use());
    }
}

void download(Context& context, const Storage& storage, int64_t offset, void* data, int64_t bytes) {
    if (bytes > largest_staged) {
        context.finish();
        if (goes_in_chunks(context, data, bytes))
            return Chunks(context, storage, offset, bytes).download(static_cast<char*>(data));
        context.queue().enqueueReadBuffer(storage.buffer, CL_TRUE, offset, bytes, data);
    } else if (bytes > 0) {
        auto& staging = context.attachments().get<Staging>();
        char* place = staging.reserve(context, bytes);
        context.queue().enqueueReadBuffer(storage.buffer, CL_FALSE, offset, bytes, place, nullptr, &staging.last_use());
        context.wait(staging.last_use());
        std::memcpy(data, place, bytes);
        staging.rewind();
    }
}

}  // namespace clw
