// Recurrences along one axis, in parallel along it. A row is cut into runs. Each is taken once from rest, for the state
// that it leaves; a scan of those gives the state at each run's start; and from that it is taken again.
#pragma once

#include "codegen/folding.hpp"

namespace clw {

struct Recurrence {
    std::string name;
    int order = 1;  // values of its state
    int spare = 0;  // more, which start as 0 in each run
    // Writes the statements that take the term `values` into `state`, with the coefficients `c`, and put its result
    // there.
    std::function<void(KernelWriter&)> write_advance;
    // Writes those that add to the state `own` what the state `before` becomes in 2^`power` samples with no input.
    std::function<void(KernelWriter&, const Index& row)> write_join;
    // In the shape of a state, but with its own count on the last axis.
    std::optional<LoadHook> coefficients = {};
    int64_t longest_run = INT64_MAX;
};

// Floating sums are compensated.
Recurrence summation(const DeviceLimits& limits, ElementType type);

// A state has the shape of the terms without their axis, and then an axis of its values.
struct Scan {
    Recurrence recurrence;
    int axis = 0;
    LoadHook terms;  // not empty
    std::optional<StoreHook> results;
    std::optional<LoadHook> first_state = {};  // by default, zeros
    std::optional<StoreHook> last_state = {};
    Parameter count = {};  // of the terms of a row that are taken; by default, all
    // Along the same axis, of one stage. Its terms read the results from the relay.
    std::optional<Folding> folding = {};
    Relay relay = {};
};
void add_scan(Recipe& recipe, const Scan& scan);

}  // namespace clw
