// A value as one block of a stream sees it. Its array has room for the longest block, so one plan serves every length;
// how much of it is filled is a number that each run gives. What lies beyond that is undefined.
#pragma once

#include <optional>
#include <set>

#include "formula/graph/quantity.hpp"

namespace clw::graph {

// How the elements along a time axis follow the signal's samples. Values on one clock have the same elements in each
// block.
struct Clock {
    Quantity count;  // in this block
    // Elements for each sample, as a fraction in its lowest terms.
    int64_t elements = 1, samples = 1;
    // After any block, the elements so far exceed that share of the samples by at most `ahead`, and miss it by at most
    // `behind`. On a whole signal that is long enough, the excess lies between the other two.
    double ahead = 0, behind = 0, least_excess = 0, most_excess = 0;
    // The most elements of a block that the plan serves, and of the flush.
    int64_t most = 0, most_at_end = 0;
    // The most elements of a full block, and those of a whole signal that is as long as one.
    int64_t usual = 0, whole = 0;
    bool is_steady = false;            // every full block has `usual` elements
    std::set<const Clock*> waits_for;  // clocks that are never behind this one

    int64_t room() const { return std::max<int64_t>({most, most_at_end, 1}); }
};

// What is known of an axis whose length depends on the data.
struct List {
    // Lists of one source have the same events, though some may give them later.
    const Calculation* source = nullptr;
    // The sample of the signal before which, after this block, all events have been given.
    std::optional<Quantity> settled = {};
    bool is_interleaved = false;  // it has several channels' events, in order of time
};

inline std::optional<List> list_if_read(const Quantity& count) {
    return count.pauses() > 0 ? std::optional(List{count.node}) : std::nullopt;
}

// An axis whose length varies.
struct Length {
    enum class Kind {
        plain,  // each block's elements stand alone
        time,   // the blocks' elements follow one another
        cut,    // samples of the signal, taken from each block alone
        // A time axis after a transform, which the opposite transform gives back.
        transformed,
        inversely_transformed,
    } kind = Kind::plain;
    Quantity count;
    const Clock* clock = nullptr;  // null where the rate is irregular
    int64_t usual = 0;             // of a counter that stands alone: its length beside a full block
    std::optional<List> list = {};

    bool is_time() const { return kind == Kind::time; }
    bool is_regular() const { return is_time() && clock != nullptr; }
    // Of the same kind, but in no known relation to the signal.
    Length irregular(const Quantity& other_count) const {
        return {kind, other_count, nullptr, 0, list_of(other_count)};
    }
    // For work that takes each block alone.
    Length alone(const Quantity& other_count) const {
        return {is_time() ? Kind::cut : kind, other_count, nullptr, 0, list_of(other_count)};
    }
    std::optional<List> list_of(const Quantity& other_count) const {
        return !list || same(count, other_count) ? list : List{other_count.node, {}, list->is_interleaved};
    }
    bool is_signal() const { return is_time() || kind == Kind::cut; }
};

struct Block {
    Value value;
    std::vector<std::optional<Length>> lengths;  // an entry for each axis
    // A value of frames has none in a block that completes no frame. A result then has length 0 along `vacant_axis`.
    Quantity present = 1;
    int vacant_axis = -1;
    Quantity updated = 0;                      // it depends on a state that this block has changed, or on its events
    const Origin* per_block_origin = nullptr;  // what makes it depend on where the blocks are cut
    bool depends_on_signal = false;            // on its samples, and not only on its length
    Values others = {};                        // the node's later results, unless they follow `value` in its own node

    Quantity count(int axis) const { return lengths[axis] ? lengths[axis]->count : value.shape()[axis]; }
    Quantities counts() const;
    int64_t room(int axis) const { return value.shape()[axis]; }
    bool has_varying_axis() const;
    bool runs_in_time() const;
    // Whether this block has any of its elements.
    Quantity is_filled() const;
};

// The value, with `fill` beyond its length along one axis.
Value masked(const Block& block, int axis, Value fill);
Value zero_padded(const Block& block, int axis);
// The value, with `fill` wherever it is undefined.
Value masked(const Block& block, Value fill);
Value masked(const Block& block, int64_t fill);
// The value's elements without gaps, at the start of the array.
Value packed(const Block& block);

}  // namespace clw::graph
