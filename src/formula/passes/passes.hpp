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

// The stream pass: the outputs of one block, and then the arrays that it carries to the next.
struct Streamed {
    std::vector<Output> outputs;
    std::vector<const Carry*> carries;  // those that the outputs need, now or in a later block
    Quantity has_news;                  // a result has something that the block before did not give
    // What makes a result that runs in time depend on the cuts, and which result that is.
    const Origin* blame = nullptr;
    size_t blamed = 0;
    bool runs_in_time = true;  // every result does
};
// The first `results` of the values leave the stream; the others are states.
Streamed stream(Timeline& timeline, const Values& values, size_t results);

// Expands composite primitives, and leaves out work that has no elements.
Values simplify(const Values& roots);

// The launches of one primitive that needs kernels of its own, or of a plain map, with all that goes into their hooks.
struct Kernel {
    struct Store {
        // From one of the anchor's results to the value that is stored. Each is an invertible view of the one before,
        // or element-wise work on it. Without an anchor, it has only the stored value.
        Values path;
        int root = -1;  // whose memory takes it; -1 for a temporary

        Value value() const { return path.back(); }
    };

    const Node* anchor = nullptr;
    std::vector<Store> stores;
    // If the anchor is a sum that another anchor makes on chip: the path from that one's result to the terms.
    Values summed;
    Quantity is_needed = 1;
};

// The grouping pass: kernels in the order of their launch. A value is read from memory once a kernel has stored it, and
// is else computed in the hook that needs it. `are_needed` says in which runs each root is.
std::vector<Kernel> group(const Values& roots, const Quantities& are_needed);

// Adds the kernels to the recipe. The roots' operands overlap no input and no other root.
void emit(Lowering& lowering, const std::vector<Kernel>& kernels, const std::vector<Operand>& roots);

}  // namespace clw::graph
