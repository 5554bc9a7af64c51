// How many elements each block gives along a time axis, and the samples that must wait for a later block.
#pragma once

#include <functional>
#include <tuple>

#include "formula/graph/operations.hpp"
#include "formula/time/block.hpp"
#include "formula/time/memory.hpp"

namespace clw::graph {

// Output m needs the `length` samples from `first + m * hop` on. Those before the signal's start are zeros.
struct Sliding {
    int64_t first = 0, length = 1, hop = 1;
    // For work that reaches past the end of a signal, by at most `length` outputs: the `first` and the number of
    // outputs of a whole signal of so many samples. They agree with the above once it has `least`.
    std::function<Range(const Quantity& samples)> whole = nullptr;
    int64_t least = 0;
    // A changed setting keeps the phase, unless it changes this name too.
    std::string phase_name = "phase";
};

// One block's outputs, and where in the block their samples start.
struct Slide {
    Length outputs;
    int64_t room = 0;
    Quantity start;
    Quantity waiting;     // samples before the block's end that later outputs need
    int64_t history = 0;  // the most that ever do
};

class Clocks {
public:
    Clocks(Graph& graph, const Cuts& cuts, Memory& memory);

    // The signal's axis.
    const Length& signal() const { return signal_; }
    const Quantity& is_flush() const { return is_flush_; }
    // Whether anything may be left for the flush.
    bool has_tail() const { return has_tail_; }
    void note_tail() { has_tail_ = true; }

    // Along an axis that is not time, each block is a whole signal.
    Slide slide(const Block& x, int axis, const Sliding& sliding);
    // The `span` samples from the slide's start on, of this block and earlier ones, with zeros where there are none.
    // `known` takes which of them are samples.
    Value samples(const Block& x, int axis, const Slide& slide, int64_t span, Range* known = nullptr);

    // Each element becomes `factor`.
    Length multiplied(const Length& length, int64_t factor);
    // With elements before the signal's first and after its last. `is_first` is true in the block that has the former.
    Length extended(const Length& length, int64_t before, int64_t after, const Quantity& is_first);
    // The flush gives `by` fewer, which is at most `most`. A whole signal of one full block then has `whole`.
    Length cut_short(const Length& length, const Quantity& by, int64_t most, int64_t whole);

    // The clock on which all have their elements. Rates that differ are an error.
    const Clock* joint(const std::vector<const Clock*>& clocks);
    // A value on one of those, held back until the others have caught up.
    Block held_back(Block x, int axis, const Clock* joint);

private:
    Slide slide_in_time(const Length& length, int64_t room, const Sliding& sliding);
    const Clock* slid(const Clock& from, const Sliding& sliding, const Quantity& count);
    Register& lead_of(const Clock* clock, const Clock* joint);

    Memory& memory_;
    Quantity is_flush_;
    Length signal_;
    bool has_tail_ = false;
    std::deque<Clock> clocks_;

    // Equal work on one clock gives one clock, so that its results need no lining up.
    struct Stride {
        Length outputs;
        Register* phase;
    };
    std::map<std::tuple<const Calculation*, int64_t, int64_t, std::string>, Stride> strides_;
    std::map<std::pair<const Clock*, int64_t>, const Clock*> multiples_;
    std::map<std::set<const Clock*>, const Clock*> joints_;
    std::map<std::pair<const Clock*, const Clock*>, Register*> leads_;
};

}  // namespace clw::graph
