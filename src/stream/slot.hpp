#pragma once

#include "array/pending_checks.hpp"
#include "runtime/pinned_memory.hpp"

namespace clw::stream {

struct TransferQueues {
    cl::CommandQueue up, down;
};

// The memory of one block and its results, on the host and on a device, and the transfers between the two. A device
// that shares the host's memory gets no copies: its arrays are mapped and unmapped.
class Slot {
public:
    // Only within a call of the context, and before it has any work: the upload queue will not wait for that.
    Slot(Context& context, TransferQueues queues, ElementType type, const Shape& shape);
    // For what is left at a flush, which has results but no block.
    Slot(Context& context, TransferQueues queues);
    ~Slot();
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

    char* host_block() const { return block_.host; }
    bool is_mapped() const { return maps_; }
    // Of a full block. A shorter one lies at its start.
    const Array& device_block() const { return block_.array; }
    const Array& result(size_t i) const { return results_[i].array; }
    const char* host_result(size_t i) const { return results_[i].host; }
    const PendingChecks& pending_checks(size_t i) const { return results_[i].pending; }

    // The steps of one block, within a call of the context. The slot's previous block must have finished.
    void reserve(Context& context, const std::vector<Array>& results);
    cl::Event send(int64_t bytes);
    // Undoes `send`. The block keeps its content.
    void take_back(const cl::Event& sent);
    // Adds the events of the transfers, in order.
    void fetch(const cl::Event& computed, std::vector<cl::Event>& events);

    std::atomic<bool> taken{false};
    bool finished = false;

private:
    struct Side {
        Array array;
        char* host = nullptr;
        PinnedMemory pinned;
        int64_t pinned_bytes = 0;
        PendingChecks pending;
    };

    void unmap(const cl::CommandQueue& queue, Side& side, cl::Event* event = nullptr) const;

    std::shared_ptr<OpenDevice> device_;
    TransferQueues queues_;
    bool maps_;
    Side block_;
    std::vector<Side> results_;
};

}  // namespace clw::stream
