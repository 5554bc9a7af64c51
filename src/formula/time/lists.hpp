// Lengths that depend on the data. A run pauses while the host reads one, and it is then a number like any other.
#pragma once

#include "formula/time/block.hpp"
#include "formula/time/memory.hpp"

namespace clw::graph {

// Ends the planning for a whole signal at the first number that no run has read yet. That plan only reads it.
struct UnreadNumber {};

// The elements of a time axis that earlier blocks have left, and then this block's. How many stay is up to its user.
class Queue {
public:
    Queue(Memory& memory, const std::string& role, const Block& x, int axis, int64_t usually_kept = 0);

    Value all() const { return all_; }
    const Quantity& count() const { return count_; }
    void keep_last(const Quantity& elements);

private:
    Memory& memory_;
    int axis_;
    Room room_;
    Carry* carry_;
    Quantity fresh_, count_;
    Value all_;
};

class Lists {
public:
    Lists(const Cuts& cuts, Memory& memory) : cuts_(cuts), memory_(memory) {}

    // The sum of these I64 values. For a stream it is planned as 0 until a run has read it.
    Quantity read(Value parts);
    const Values& readings() const { return readings_; }

    // The row-major positions, as I64, at which U8 flags are not 0. Past their count they are 0.
    struct Places {
        Value positions;
        Quantity count;
    };
    Places places(Value flags, bool is_users = true);
    // For a list of that many, which the user's `list_room` bounds.
    int64_t room_for(const Quantity& count, int64_t most, bool is_users = true);

    // For List::settled, where all that a time axis has given is decided. None if it has no clock.
    std::optional<Quantity> settled_after(const Length& length);

    // Holds lists that run in time back, until each of the others has as many elements.
    void pair_up(const std::vector<std::pair<Block*, int>>& lists);

private:
    const Cuts& cuts_;
    Memory& memory_;
    Values readings_;
    std::map<Value, Places> places_;
};

// count * times / over, rounded down.
Quantity rescaled(const Quantity& count, int64_t times, int64_t over);
// Refuses work that needs the order of the whole signal's list, which is by channel.
void require_one_channel(const Length& length);

}  // namespace clw::graph
