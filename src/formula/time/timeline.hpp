// Translates values of a whole signal into those of one block, by their primitives' time rules.
#pragma once

#include "formula/time/clocks.hpp"
#include "formula/time/lists.hpp"

namespace clw::graph {

// A number that depends on lengths that vary.
struct Measure {
    Quantity now;
    // With each of those lengths at the most that the plan serves, and as on a whole signal of one full block.
    Number most, usual;
    Quantity present = 1;  // none of them is 0
    const Origin* per_block_origin = nullptr;
    Quantity has_events = 0;  // one of them is that of a list in time, and is not 0
};

class Timeline {
public:
    Timeline(Graph& graph, const Cuts& cuts_to_serve)
        : cuts(cuts_to_serve), memory(graph, cuts), clocks(graph, cuts, memory), lists(cuts, memory), graph_(graph) {}

    const Cuts& cuts;
    Memory memory;
    Clocks clocks;
    Lists lists;
    bool has_expected_full = false;
    // The places of work that stands alone in each block, but would run in time if Cuts::running asked for it.
    std::set<std::string> could_run;
    std::set<std::string> must_run;  // those of the library's calls in which such work always runs in time

    Block block_of(Value x);
    const Measure& measure(const Quantity& quantity);
    // The quantity's value in this block, which the plan then assumes.
    Number pin(const Quantity& streamed);

    // x, with the counters that give it this axis made to run on beside a length, or with `runs` false to stand alone.
    Value retimed(Value x, int axis, const std::optional<Quantity>& length, bool runs);

private:
    Graph& graph_;
    std::map<const Node*, Block> blocks_;
    std::map<const Calculation*, Measure> measures_;
    std::deque<Measure> plain_measures_;
};

// What a time rule works with: one node's inputs in a block, lined up along their pointwise axes.
class Timing {
public:
    Timing(Timeline& its_timeline, const Node& its_node);

    Timeline& timeline;
    const Node& node;
    std::vector<Block> inputs;
    Quantities numbers;
    // All that follows from the inputs: the lengths of the pointwise axes, and so on. It has no value yet.
    Block result;

    Memory& memory() const { return timeline.memory; }
    Clocks& clocks() const { return timeline.clocks; }
    Lists& lists() const { return timeline.lists; }
    Value value(size_t input = 0) const { return inputs[input].value; }
    const std::optional<Length>& length(int axis, size_t input = 0) const { return inputs[input].lengths[axis]; }

    // The node's own work on the inputs as they are.
    Block pointwise();
    Block giving(Value value);
    Block giving(Value value, int axis, const Length& length);
    // Windows along the first input. In time, a block that lacks that input only adds no samples.
    Slide slide(int axis, const Sliding& sliding);
    // The result depends on the cuts, so a result that runs in time must not have it.
    void depends_on_cuts();
    // It takes in all of a block along this axis, and has no value where that is empty, unless it is a list.
    void uses_up(const Length& length);
    // Where this is not so, a block has no value, and a whole signal is refused with the message.
    void needs(const Quantity& truth, const std::string& message);
    // For work that can run in time, but within a value of one block is meant for that block: which it is to be.
    bool is_asked_to_run();
    // The room for a length that the node's number gives.
    int64_t room_for(size_t number);

private:
    struct Side {
        size_t input;
        int axis;
    };
    using Sides = std::vector<Side>;

    std::map<int, Sides> shared_axes() const;
    std::optional<Side> leader_of(const Sides& sides) const;
    void recount(const Sides& sides);
    void synchronise(const Sides& sides);
    std::optional<Length> line_up(const Sides& sides);
    void broadcast_single(Side side);
    void fit(Side side, Side leader);
    void share_presence();
    Block held(Block x);

    std::optional<Length>& at(Side side) { return inputs[side.input].lengths[side.axis]; }
    int64_t room(Side side) const { return inputs[side.input].room(side.axis); }
};

}  // namespace clw::graph
