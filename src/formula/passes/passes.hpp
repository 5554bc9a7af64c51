// The passes between a formula's graph and its recipe. Each is a pure function, and none needs a device.
#pragma once

#include "formula/graph/lowering.hpp"
#include "formula/time/timeline.hpp"

namespace clw::graph {

// What a run leaves in one array.
struct Output {
    Value value;
    Quantities lengths;  // of the elements that it has, which lie without gaps at its start
    Shape room;          // the most that those can be
    Quantity is_filled = 1;
};
Output whole_output(Value value);

// In units of the inputs' dt, or of its reciprocal. 0 is no known step.
struct AxisStep {
    Quantity size = 0;
    bool is_frequency = false;
};
// What a caller needs in order to plot a result, and to join its blocks.
struct Axes {
    AxisStep step;  // of the last
    int time_axis = -1;
    bool is_regular = false;      // along that axis, it has values at a fixed rate for as long as the signal lasts
    double rate = 0;              // of those values, for each sample of the signal; 0 if it has none
    bool mixes_channels = false;  // it is a list in another order than the whole signal's
};
// The last axis of each of the inputs is time. `timeline` is null outside a stream.
std::vector<Axes> axes_of(const Values& results, const Values& inputs, const Spacings& declared, Timeline* timeline);

// The stream pass: the outputs of one block, and then the arrays that it carries to the next.
struct Streamed {
    std::vector<Output> outputs;
    std::vector<const Carry*> carries;  // those that the outputs need, now or in a later block
    Quantity has_news;                  // a result has something that the block before did not give
    // What makes a result that runs in time depend on the cuts, and which result that is.
    const Origin* per_block_origin = nullptr;
    size_t per_block_result = 0;
    bool runs_in_time = true;  // every result does
};
// The first `results` of the values leave the stream; the others are states.
Streamed stream(Timeline& timeline, const Values& values, size_t results);

// Expands composite primitives, and leaves out work that has no elements.
Values simplify(const Values& roots);

// The launches of one anchor, of folds that share a walk, or of a plain map, with all that goes into their hooks.
struct Kernel {
    struct Store {
        // From a value that the kernel makes to the one that is stored. Each is an invertible view of the one before,
        // or element-wise work on it. The first is a result of the anchor, or else is made by a load hook.
        Values path;
        int root = -1;        // whose memory takes it; -1 for a temporary
        bool is_map = false;  // in a kernel of folds: it has a value for each term, and not one for each row

        Value value() const { return path.back(); }
    };

    const Node* anchor = nullptr;  // unless it is a fold
    // The results of its folds. Those of a later stage may have terms that depend on the earlier ones of their row.
    std::vector<Values> stages;
    // Where it walks its rows again: what the walks share, and what they need of each stage's totals.
    Values kept;
    std::vector<Values> settled;
    // Transforms, or a scan, whose first results stay on chip: each feeds the one before it in this list, and the first
    // the rest. A scan's other result is among the stores.
    std::vector<const Node*> feeders;
    std::vector<Store> stores;
    Quantity is_needed = 1;
    int pauses = 0;  // the numbers that the host has read before it
};

// A hook's weight bounds its code and its kernel arguments, of which OpenCL promises only 1024 bytes.
constexpr int max_weight = 240;
// Without its inputs'. A leaf is in memory.
int own_weight(Value x, bool is_leaf);

// The grouping pass: kernels in the order of their launch, with one anchor each. A value is read from memory once a
// kernel has stored it, and is else computed in the hook that needs it. `are_needed` says in which runs each root is.
// The roots past those are the readings.
std::vector<Kernel> group(const Values& roots, const Quantities& are_needed);
// How many readings the numbers in x wait for.
int pauses_before(Value x);

// The merging pass: joins kernels where that saves a trip through memory.
std::vector<Kernel> merge(const std::vector<Kernel>& kernels);

// Adds the kernels to the recipe. The roots' operands overlap no input and no other root. Each of the last `readings`
// gets a pause.
void emit(Lowering& lowering, const std::vector<Kernel>& kernels, const std::vector<Operand>& roots, int readings = 0);

}  // namespace clw::graph
