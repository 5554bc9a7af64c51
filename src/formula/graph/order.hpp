// The primitives that order values. They work on keys: unsigned integers, in the order of the values that they stand
// for.
#pragma once

#include "formula/graph/operations.hpp"

namespace clw::graph {

// Of real values, as wide as those. NaN comes last. With `keeps_sign`, -0 comes before 0, and is else the same.
Value key_of(Value x, bool keeps_sign = false);
Value value_of_key(Value key, ElementType type);

// Along the last axis, and stable. The second result has the keys' old positions.
Value sorted(Value keys);
// The last axis becomes that of the I64 ranks: the keys that a sort would put there. The second result has those after.
Value ranked(Value keys, Value ranks);
// How many of the ascending keys, on one axis, are below each of the others, or with `or_equal` not above.
Value count_below(Value ascending, Value keys, bool or_equal);

// Walks in the rows of `keys`, one for each element of the I64 lists, from `from` to at most `limit`.
struct Walks {
    Value keys, row, from, limit;
};
// Each goes on while no key exceeds its first. Gives the position of the lowest key on the way; of equals, the nearest.
Value lowest_before_higher(const Walks& walks);
// The position of the first key that is `level` or less; else the limit.
Value first_not_above(const Walks& walks, Value level);

}  // namespace clw::graph
