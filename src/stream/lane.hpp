#pragma once

#include "formula/formula.hpp"
#include "stream/pace.hpp"
#include "stream/settings.hpp"
#include "stream/slot.hpp"

namespace clw::stream {

// Where a block's time went, by the device's clock.
struct Seconds {
    double upload = 0, compute = 0, download = 0;
};

// One device's part of a stream. It computes in a context of its own, with the options of the caller's, so that neither
// waits for the other's work.
class Lane {
public:
    Lane(const Context& model, const Settings& settings, formula::Signal& signal);

    // From any thread.
    Context& context() { return context_; }
    const formula::Formula& formula() const { return formula_; }
    const std::vector<std::string>& names() const { return names_; }

    // These take turns with each other.
    void bind(std::string_view name, double number) { formula_.bind(name, number); }
    void bind(std::string_view name, const Array& array);
    // Plans a full block, and gives what its sites would leave for the next.
    std::vector<formula::Compiled::Remainder> survey();
    // Runs blocks of zeros, which reach both the first block's kernels and those that carry samples over.
    void rehearse();
    // Adds the block's events to `events`. While that is empty, a failure has changed nothing.
    void submit(Slot& slot, const Shape& shape, std::vector<cl::Event>& events);
    void restart() { formula_.reset(); }

    // And these with each other.
    std::shared_ptr<Slot> take_slot(double now);
    Pace pace() const;
    // For each block that has finished, in order. `share` is its size over a full block's.
    Seconds account(const std::vector<cl::Event>& events, double share);
    int64_t blocks_done() const { return blocks_done_; }

private:
    formula::Formula::Launch plan(const Array& block);
    std::vector<Array> results_of(const formula::Formula::Launch& launch) const;

    const Settings& settings_;
    Context context_;
    TransferQueues queues_;
    Disposal::Watch watch_up_, watch_down_;
    formula::Formula formula_;
    std::vector<std::string> names_;
    std::map<int, std::shared_ptr<const Array>> bound_;
    std::vector<std::shared_ptr<Slot>> slots_;

    Pace pace_;
    cl_ulong idle_from_ = 0;
    int64_t blocks_done_ = 0;
};

}  // namespace clw::stream
