#pragma once

#include "formula/block_formula.hpp"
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
    const std::vector<std::string>& names() const { return formula_.names(); }

    // These take turns with each other.
    void bind(std::string_view name, double number) { formula_.bind(name, number); }
    void bind(std::string_view name, const Array& array);
    // Refuses what cannot go on through full blocks. Gives the functions that carry samples from one to the next.
    std::vector<std::string> survey();
    // Runs blocks of zeros through every plan that a block may need.
    void rehearse();
    // These add the block's events to `events`. While that is empty, a failure has changed nothing.
    void submit(Slot& slot, int64_t length, std::vector<cl::Event>& events);
    // What is left at the flush, if anything is, in a slot beyond the stream's depth.
    std::shared_ptr<Slot> submit_tail(std::vector<cl::Event>& events);
    void restart() { formula_.reset(); }

    // And these with each other.
    std::shared_ptr<Slot> take_slot(double now);
    Pace pace() const;
    // For each block that has finished, in order. `share` is its size over a full block's.
    Seconds account(const std::vector<cl::Event>& events, double share);
    int64_t blocks_done() const { return blocks_done_; }

private:
    using Launch = formula::Launch;

    Launch plan(const Array& block, int64_t length, bool is_flush = false);
    std::vector<Array> results_of(const Launch& launch) const;
    void start(Slot& slot, Launch& launch, int64_t bytes, std::vector<cl::Event>& events);
    void fetch(Slot& slot, std::vector<cl::Event>& events);
    std::shared_ptr<Slot> idle_tail();

    const Settings& settings_;
    Context context_;
    TransferQueues queues_;
    Disposal::Watch watch_up_, watch_down_;
    formula::BlockFormula formula_;
    std::map<int, std::shared_ptr<const Array>> bound_;
    std::vector<std::shared_ptr<Slot>> slots_, tails_;

    Pace pace_;
    cl_ulong idle_from_ = 0;
    int64_t blocks_done_ = 0;
};

}  // namespace clw::stream
