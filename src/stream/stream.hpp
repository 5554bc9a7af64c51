#pragma once

#include "core/parallel_copy.hpp"
#include "runtime/dependents.hpp"
#include "stream/backlog.hpp"

namespace clw::stream {

struct Result {
    ElementType type = ElementType::f32;
    Shape shape{0};
    int64_t block = -1;  // negative at the end of a signal
};

// Blocks through a formula, on one device or several. It has no threads: a commit queues all of a block's work, and
// whoever waits asks the devices. Any call may come from any thread.
class Stream {
public:
    static std::shared_ptr<Stream> create(const std::vector<std::shared_ptr<Context>>& contexts,
                                          const Settings& settings);
    Stream(const std::vector<std::shared_ptr<Context>>& contexts, const Settings& settings);

    const Settings& settings() const { return settings_; }
    void bind(std::string_view name, double number);
    void bind(std::string_view name, ElementType type, const Shape& shape, const void* data);
    // The option "blocks".
    void set_blocks(std::string_view kind);
    void set_list_room(double room);
    bool has_input(std::string_view name) const;
    void prepare();

    Lease borrow(double timeout_ms);
    // The stream shares the lease from then on.
    void commit(const Lease& lease, int64_t bytes);
    void push(const void* data, int64_t bytes, double timeout_ms);
    void flush();

    Result peek(std::string_view name, double timeout_ms);
    Result pop(std::string_view name, void* data, int64_t capacity, double timeout_ms);
    void wait(int64_t count, double timeout_ms);

    // Ends all waits, now and later, with this reason. What is ready can still be popped.
    void close(const char* reason);
    Properties properties();

private:
    // Shared with the leases, which may outlive the stream.
    struct Room {
        Waiter waiter;
        std::atomic<int32_t> taken{0};
    };
    enum class Side { producer, consumer, observer };

    void hear(Dependents::News news);
    size_t index_of(std::string_view name) const;
    void check_bindable(std::string_view name) const;
    void survey(Lane& lane);
    void enter(Item item, const std::function<void(Item&)>& submit);
    void restart();
    void copy(void* to, const void* from, int64_t bytes, NextReader reader);
    // Repeats `attempt`, with the mutex held, until it succeeds.
    void wait_for(Side side, double timeout_ms, const std::function<bool()>& attempt);
    // With the mutex held.
    void advance();
    void stop(const Error& cause, bool with_ready);

    const Settings settings_;
    const std::shared_ptr<Room> room_ = std::make_shared<Room>();
    std::shared_ptr<const Dependents::Listener> listener_;

    // The producer's turn, which may last for a compile.
    std::mutex turn_;
    formula::Signal signal_;
    bool surveyed_ = false, in_signal_ = false;
    std::atomic<bool> has_records_{false};
    std::atomic<int64_t> list_room_{0};
    std::vector<std::unique_ptr<Lane>> lanes_;
    Lane* latest_lane_ = nullptr;  // it has the arrays that the signal has kept

    std::mutex mutex_;
    Backlog backlog_;
    std::optional<Error> failure_;
    int64_t bound_from_block_ = 0, pushes_timed_out_ = 0;
    double copy_seconds_ = 0, wait_seconds_[3] = {};
};

}  // namespace clw::stream
