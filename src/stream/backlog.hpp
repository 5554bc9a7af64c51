#pragma once

#include <chrono>
#include <deque>

#include "stream/lane.hpp"

namespace clw::stream {

// A slot in somebody's hands. It has its place in the stream's depth until the last of them lets go.
struct Lease {
    Lane* lane = nullptr;  // valid while the stream is
    std::shared_ptr<Slot> slot;
};

// A block on its way, or with no lease the end of a signal.
struct Item {
    int64_t number = -1;
    int64_t bytes = 0;
    Lease lease;
    std::vector<cl::Event> events;
    size_t completed = 0;  // of those
};

// The blocks of a stream in their order, how far each has come, and the counters. Not thread-safe.
class Backlog {
public:
    Backlog(int64_t block_bytes, size_t names) : block_bytes_(block_bytes), cursors_(names) {}

    // Numbers a block.
    void add(Item item);
    // Asks the devices what has finished. Throws what has failed.
    void advance();
    // The next item for a name, if it is ready.
    const Item* next_for(size_t name) const;
    void take(size_t name);

    int64_t ready() const { return ready_; }
    int64_t pushed() const { return pushed_; }
    int64_t ends_held() const { return static_cast<int64_t>(items_.size()) - (pushed_ - popped_); }
    // The name that holds the oldest block up while others have moved on.
    std::optional<size_t> straggler() const;
    // "blocks 5 to 8 were not delivered". The ready ones count, or not.
    std::string describe_undelivered(bool with_ready) const;
    Properties properties() const;

private:
    using Clock = std::chrono::steady_clock;
    bool has_finished(Item& item);

    int64_t block_bytes_;
    std::deque<Item> items_;
    // Places in the sequence of all items ever: the first one held, the first not ready, and each name's next.
    int64_t first_ = 0, ready_ = 0;
    std::vector<int64_t> cursors_;

    int64_t pushed_ = 0, done_ = 0, popped_ = 0, most_held_ = 0, bytes_done_ = 0;
    Seconds seconds_;
    Clock::time_point start_, latest_;
};

}  // namespace clw::stream
