// Recurrences along one axis, in parallel along it. A row is cut into runs. Each is taken once from rest, for the state
// that it leaves; a scan of those gives the state at each run's start; and from that it is taken again.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

struct Recurrence {
    std::string name;
    int order = 1;  // values of its state
    int spare = 0;  // more, which start as 0 in each run
    // Writes `void advance(const COEFFICIENT* c, VALUE* state, VALUE* values)`, which puts a term's result in its
    // place.
    std::function<void(KernelWriter&)> write_advance;
    // The recurrence whose terms are the states that runs of this length leave from rest, and whose results are the
    // states after those runs.
    std::function<Recurrence(int64_t span)> of_runs;
    // In the shape of a state, but with its own count on the last axis.
    std::optional<LoadHook> coefficients = {};
};

// Floating sums are compensated.
Recurrence summation(const DeviceLimits& limits, ElementType type);

// A state has the shape of the terms without their axis, and then an axis of its values.
struct Scan {
    Recurrence recurrence;
    int axis = 0;
    LoadHook terms;
    StoreHook results;                         // not empty
    std::optional<LoadHook> first_state = {};  // by default, zeros
    std::optional<StoreHook> last_state = {};
    Parameter count = {};  // of the terms of a row that are taken; by default, all
};
void add_scan(Recipe& recipe, const Scan& scan);

}  // namespace clw
