// The primitives of lists, whose lengths depend on the data.
#pragma once

#include "formula/graph/operations.hpp"

namespace clw::graph {

// The elements along an axis at which the U8 flags, which have one axis, are not 0.
Value selected(Value x, int axis, Value flags, bool is_interleaved = false);
// As `gather`, for a signal and the I64 positions of its events, which count from its start. It has `stride` elements
// for each sample.
Value at_events(Value x, int axis, Value positions, int64_t stride);
// The last axis is replaced by those of the positions, and by `length` elements, `stride` apart, of which number
// `before` is at the position. Those outside x are 0.
Value records(Value x, Value positions, int64_t length, int64_t before, int64_t stride);
// How often each number from 0 to the greatest of these I32 occurs, leaving out negative ones. There are at least
// `least`.
Value counts_of_values(Value values, int64_t least);
// Along the last axis: the latest of the I32 values so far that is not 0.
Value latest_nonzero(Value x);

// The conditions of scipy.signal.find_peaks. A bound is F64, and broadcasts to the signal; a null one is not given.
struct PeakConditions {
    enum Measure { plateau_size, height, threshold, prominence, width, measures };
    std::array<std::array<Value, 2>, measures> bounds;
    int64_t distance = 1;
    int64_t reach = beyond;  // of the search for a peak's bases
    Quantity relative_height = 0;
    bool is_interleaved = false;  // the rows are several channels' in turn
};
enum class PeakResult {
    position,
    row,
    left_edge,
    right_edge,
    left_base,
    right_base,  // I64
    height,
    left_threshold,
    right_threshold,
    prominence,
    width,
    width_height,
    left_ip,
    right_ip  // F64
};
// Of floating values [rows, samples]. It has one result for each of the above.
Value peaks(Value x, const PeakConditions& conditions);

// These are for time rules. No length varies, and the flags are not empty.

// I64 values whose sum is the number of flags that are set.
Value counts_of_flags(Value flags);
Value places_of_flags(Value flags, const Quantity& count, int64_t room);

// Of the first `count` candidates, at ascending I64 positions, the highest is kept, those nearer than `distance` to it
// are dropped, and so on down. Of equal keys the earlier is the higher. Each U8 state is one of these.
enum Candidate : uint8_t { no_candidate, candidate, candidate_that_may_yet_lose };
// For each: the position of the last that is kept up to it; -1 if none is; -2 if it is a candidate that is not decided.
Value thinned(Value states, Value positions, Value keys, const Quantity& count, int64_t distance);

}  // namespace clw::graph
