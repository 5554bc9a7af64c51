// What one block of a stream leaves for the next, and what a plan takes for granted about its blocks.
#pragma once

#include <map>
#include <set>

#include "formula/graph/quantity.hpp"

namespace clw::graph {

// The names under which a run gives its block's length, and 1 at the flush.
constexpr const char* block_length_name = "block length";
constexpr const char* is_flush_name = "is flush";

// The blocks that a plan is for, and the one that it is being made for.
struct Cuts {
    int64_t full = 0;      // the length of a full block
    int64_t longest = 0;   // that the plan serves
    bool records = false;  // each block stands alone
    // A transform of a length that varies may take it to be the longest. Other blocks then need another plan.
    bool expects_full = false;
    // The places of work that either runs in time or stands alone in each block, and is to run.
    std::set<std::string> running;

    int64_t length = 0;
    bool is_flush = false;
    std::map<std::string, Number> registers;  // 0 if missing
    std::map<std::string, Type> kept;         // the arrays that earlier blocks have left

    bool is_whole = false;                      // there is no stream, and only the lengths of lists vary
    int64_t list_room = 0;                      // the stream's option
    std::vector<int64_t> readings = {};         // those that this run has made so far
    std::map<std::string, int64_t> rooms = {};  // the most that earlier plans have had
};

// A number that is carried from block to block, on the host. It starts as 0.
struct Register {
    std::string name;
    Quantity now, next;
};

// An array that is carried from block to block. Only its last `fill` elements along one axis hold anything.
struct Carry {
    std::string name;
    const Origin* origin;
    Value kept;
    Register* fill;
    Value next = {};
    Quantity renewed = 0;  // `next` has nothing of `kept` in it
};

// For as many elements as the data make. In a stream it only grows, so that the plans settle.
struct Room {
    std::string name;
    int64_t least;
};

// Names come from places in the text, so they stay when a changed setting calls for a new plan.
class Memory {
public:
    Memory(Graph& graph, const Cuts& cuts) : graph_(graph), cuts_(cuts) {}

    Register& new_register(const std::string& role);
    // What was kept may be of another length along `axis` than `type`. Null if both are empty.
    Carry* new_carry(const std::string& role, const Type& type, int axis);

    Room new_room(const std::string& role, int64_t usual = 0);
    // Its size, with some to spare beyond `count`, but at most `most`.
    int64_t fit(const Room& room, const Quantity& count, int64_t most);

    // The plan serves only blocks for which this is true.
    void assume(const Quantity& truth);
    // A calculation that may refuse a block.
    void require(const Quantity& calculation);

    const std::deque<Register>& registers() const { return registers_; }
    const std::deque<Carry>& carries() const { return carries_; }
    const std::map<std::string, int64_t>& rooms() const { return rooms_; }
    const Quantities& assumptions() const { return assumptions_; }
    const Quantities& requirements() const { return requirements_; }

private:
    std::string name_for(const std::string& role);

    Graph& graph_;
    const Cuts& cuts_;
    std::map<std::string, int> uses_;
    std::map<std::string, int64_t> rooms_;
    std::deque<Register> registers_;
    std::deque<Carry> carries_;
    Quantities assumptions_, requirements_;
};

// A sum that grows from block to block. It is kept in two parts, after Kahan, so that its error does not grow with it.
class RunningTotal {
public:
    // Of values like x along `axis`.
    RunningTotal(Memory& memory, const std::string& role, Value x, int axis);
    // x plus the total so far: at every position, or only at the first.
    void add_to_all(Value x) { add(x, 0); }
    void add_to_first(Value x) { add(x, x.shape()[axis_]); }
    Value sums() const { return sums_; }
    // The total becomes the sum at this position; nothing, unless `goes_on`.
    void keep(const Quantity& position, const Quantity& goes_on);

private:
    void add(Value x, int64_t padded_length);

    int axis_;
    Carry* carry_;
    Value sums_, excesses_;
};

}  // namespace clw::graph
