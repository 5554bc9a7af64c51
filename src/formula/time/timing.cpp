// Lines up the inputs of one node, so that a time rule has only its own axis to think of.
#include <algorithm>
#include <cmath>

#include "formula/graph/primitive.hpp"
#include "formula/time/timeline.hpp"

namespace clw::graph {
namespace {

// Two lengths, whether the block has both values, and whether it is a whole signal.
Number require_equal(const Number* in) {
    if (in[0] != in[1] && in[2] != 0.0) {
        fail(CLW_ERROR_FORMULA, "the lengths {} and {} clash{}", in[0].real(), in[1].real(),
             in[3] != 0.0 ? "; cut both to the shorter, with len()"
                          : " in this block; take each length from the signal that it meets, with len()");
    }
    return 1;
}

// Which of the axes that meet gives the others its length.
int standing(const Length& length) {
    if (length.is_regular()) return 3;
    return length.kind == Length::Kind::plain ? 1 : 2;
}

}  // namespace

Timing::Timing(Timeline& its_timeline, const Node& its_node) : timeline(its_timeline), node(its_node) {
    for (const Value input : node.inputs) inputs.push_back(timeline.block_of(input));
    const int rank = rank_of(node.results[0].shape);
    result.lengths.resize(rank);
    const std::map<int, Sides> shared = shared_axes();
    for (const auto& entry : shared) recount(entry.second);
    for (const auto& entry : shared) synchronise(entry.second);
    share_presence();
    for (const auto& [axis, sides] : shared) {
        const std::optional<Length> length = line_up(sides);
        if (axis < rank) result.lengths[axis] = length;
        for (const Side side : sides) {
            if (axis < rank && inputs[side.input].vacant_axis == side.axis) result.vacant_axis = axis;
        }
    }
    for (const Block& input : inputs) {
        result.updated = either(result.updated, input.updated);
        result.depends_on_signal = result.depends_on_signal || input.depends_on_signal;
        if (!result.per_block_origin) result.per_block_origin = input.per_block_origin;
    }
    for (const Quantity& number : node.numbers) {
        const Measure& measure = timeline.measure(number);
        numbers.push_back(measure.now);
        result.updated = either(result.updated, measure.has_events);
        if (!result.per_block_origin) result.per_block_origin = measure.per_block_origin;
    }
    // Blocks of a table of every sample against every other could not be joined.
    const auto is_time = [](const std::optional<Length>& length) { return length && length->is_time(); };
    if (!result.per_block_origin && std::count_if(result.lengths.begin(), result.lengths.end(), is_time) > 1)
        depends_on_cuts();
}

std::map<int, Timing::Sides> Timing::shared_axes() const {
    std::map<int, Sides> shared;
    for (size_t input = 0; input < inputs.size(); ++input) {
        for (int axis = 0; axis < value(input).rank(); ++axis) {
            const Path path = node.primitive->path(node, input, axis);
            if (path.kind == Path::Kind::pointwise) shared[path.axis].push_back({input, axis});
            if (path.kind == Path::Kind::mixed && length(axis, input)) require_one_channel(*length(axis, input));
        }
    }
    return shared;
}

std::optional<Timing::Side> Timing::leader_of(const Sides& sides) const {
    const auto rank = [&](Side side) {
        const Length& own = *length(side.axis, side.input);
        const bool is_single = room(side) == 1 && !own.is_regular();
        return std::tuple(!is_single, inputs[side.input].depends_on_signal && own.kind != Length::Kind::plain,
                          standing(own));
    };
    std::optional<Side> leader;
    for (const Side side : sides) {
        if (length(side.axis, side.input) && (!leader || rank(side) > rank(*leader))) leader = side;
    }
    return leader;
}

// Ramps, oscillators and random values run on where they meet time sample by sample, also if their length was written
// out. Beside the bins of a transform they number those.
void Timing::recount(const Sides& sides) {
    const std::optional<Side> leader = leader_of(sides);
    if (!leader || at(*leader)->kind == Length::Kind::plain) return;
    const Length led = *at(*leader);
    for (const Side side : sides) {
        const Value x = node.inputs[side.input];
        const bool runs = at(side) && at(side)->is_time();
        if (side.input == leader->input || inputs[side.input].depends_on_signal || runs == led.is_time()) continue;
        if (x.shape()[side.axis] == 1) continue;
        if (!led.is_time()) {
            inputs[side.input] = timeline.block_of(timeline.retimed(x, side.axis, std::nullopt, false));
            continue;
        }
        const int64_t own = at(side) ? at(side)->usual : room(side);
        if (led.clock ? own != led.clock->whole && own != led.clock->usual : own != room(*leader)) continue;
        const Quantity length = length_of(node.inputs[leader->input], leader->axis);
        inputs[side.input] = timeline.block_of(timeline.retimed(x, side.axis, length, true));
    }
}

void Timing::synchronise(const Sides& sides) {
    std::vector<const Clock*> all;
    std::vector<std::pair<Block*, int>> running_lists;
    std::set<const Calculation*> list_counts;
    for (const Side side : sides) {
        if (at(side) && at(side)->is_regular()) all.push_back(at(side)->clock);
        if (!at(side) || !at(side)->is_time() || !at(side)->list) continue;
        running_lists.emplace_back(&inputs[side.input], side.axis);
        list_counts.insert(at(side)->count.node);
    }
    if (list_counts.size() > 1) lists().pair_up(running_lists);
    if (all.size() < 2) return;
    const Clock* joint = clocks().joint(all);
    for (const Side side : sides) {
        if (at(side) && at(side)->is_regular())
            inputs[side.input] = clocks().held_back(inputs[side.input], side.axis, joint);
    }
}

// The value of the latest block that had one; before any, NaN or 0.
Block Timing::held(Block x) {
    const Value fresh = with_unit_axis(x.value, 0);
    const ElementType type = fresh.type();
    Carry& carry = *memory().new_carry("held value", {type, fresh.shape()}, 0);
    const Value nothing =
        broadcast(number(*node.graph, Quantity(Number(is_whole(type) ? 0 : NAN)), type), fresh.shape());
    const Quantity absent = 1 - x.present;
    carry.next = splice({{fresh, 0, x.present, 0},
                         {convert(carry.kept, type), 0, both(absent, carry.fill->now), 0},
                         {nothing, 0, both(absent, 1 - carry.fill->now), 0}},
                        0, 1);
    carry.fill->next = either(carry.fill->now, x.present);
    carry.renewed = x.present;
    x.value = pick(carry.next, 0, 0);
    x.present = 1;
    return x;
}

// A result has a value only where all its inputs have. But no sample of a signal is lost to a value that the text
// allows to be per block.
void Timing::share_presence() {
    std::vector<Length*> running;
    for (Block& input : inputs) {
        for (std::optional<Length>& length : input.lengths) {
            if (length && length->is_regular()) running.push_back(&*length);
        }
    }
    for (Block& input : inputs) {
        if (input.present.is(1)) continue;
        if (!running.empty() && same(input.present, less(0, running.front()->count))) {
            input.present = 1;
        } else if (!running.empty() && !input.per_block_origin && !input.has_varying_axis()) {
            input = held(input);
        }
        result.present = both(result.present, input.present);
    }
    if (result.present.is(1)) return;
    for (Length* length : running) *length = length->irregular(length->count);
    for (Block& input : inputs) input.present = result.present;
}

// An axis that has one element at most is broadcast, as NumPy would. Along time, that element is this block's.
void Timing::broadcast_single(Side side) {
    if (!at(side)) return;
    needs(less(0, at(side)->count), "the list is empty, and so has no element to broadcast");
    if (at(side)->is_time() && !inputs[side.input].per_block_origin) depends_on_cuts();
}

// Makes one side as long as the leader, which each block must find it to be.
void Timing::fit(Side side, Side leader) {
    Block& x = inputs[side.input];
    const Length led = *at(leader);
    if (room(side) == 1 && !(at(side) && same(at(side)->count, led.count))) {
        return broadcast_single(side);
    }
    if (led.is_regular() && !at(side) && !(led.clock->is_steady && led.clock->usual == room(side))) {
        fail(CLW_ERROR_FORMULA,
             "an axis of {} values meets the signal's, and not every full block has as many there; take that length "
             "from the signal with len(), or set the stream's blocks to \"records\"",
             room(side));
    }
    if (!same(x.count(side.axis), led.count)) {
        const int64_t is_whole = timeline.cuts.is_whole ? 1 : 0;
        const Quantity has_both = both(result.present, either(is_whole, less(0, led.count)));
        memory().require(calculate(require_equal, {led.count, x.count(side.axis), has_both, is_whole}));
        const bool is_out_of_step = (led.is_time() && !led.clock) || (at(side) && at(side)->is_time());
        if (is_out_of_step && !x.per_block_origin && !inputs[leader.input].per_block_origin) depends_on_cuts();
    }
    x.value = shifted(x.value, side.axis, 0, room(leader));
    at(side) = led;
}

std::optional<Length> Timing::line_up(const Sides& sides) {
    const std::optional<Side> leader = leader_of(sides);
    if (!leader) return std::nullopt;
    const Length led = *at(*leader);
    const auto longest =
        std::max_element(sides.begin(), sides.end(), [&](Side a, Side b) { return room(a) < room(b); });
    if (room(*leader) == 1 && !led.is_regular() && room(*longest) > 1) {
        for (const Side side : sides) broadcast_single(side);
        return Length{Length::Kind::plain, room(*longest)};
    }
    for (const Side side : sides) {
        if (side.input != leader->input) fit(side, *leader);
    }
    return led;
}

Block Timing::pointwise() {
    Values values;
    for (const Block& input : inputs) values.push_back(input.value);
    return giving(rebuilt(node, values, numbers));
}

Block Timing::giving(Value value) {
    result.value = value;
    for (const std::optional<Length>& length : result.lengths) {
        if (length && length->is_regular() && same(result.present, less(0, length->count))) result.present = 1;
    }
    return result;
}

Block Timing::giving(Value value, int axis, const Length& length) {
    result.lengths[axis] = length;
    return giving(value);
}

Slide Timing::slide(int axis, const Sliding& sliding) {
    if (length(axis)->is_time()) result.present = 1;
    return clocks().slide(inputs[0], axis, sliding);
}

// Earlier work that could run in time stays the origin, as this may only be so because that does not.
void Timing::depends_on_cuts() {
    if (!result.per_block_origin || timeline.could_run.count(result.per_block_origin->place) == 0)
        result.per_block_origin = node.origin;
}

void Timing::uses_up(const Length& length) {
    if (!length.list && !timeline.cuts.is_whole) result.present = both(result.present, less(0, length.count));
    if (length.list && length.is_time()) result.updated = either(result.updated, less(0, length.count));
    depends_on_cuts();
}

void Timing::needs(const Quantity& truth, const std::string& message) {
    if (timeline.cuts.is_whole) return memory().require(checked(truth, message));
    result.present = both(result.present, truth);
}

bool Timing::is_asked_to_run() {
    const std::string& place = node.origin->place;
    if (timeline.cuts.running.count(place) != 0 || timeline.must_run.count(place) != 0) return true;
    timeline.could_run.insert(place);
    return false;
}

int64_t Timing::room_for(size_t number) {
    const Measure& measure = timeline.measure(node.numbers[number]);
    const int64_t room = std::max<int64_t>({Quantity(measure.most).whole(), measure.now.whole(), 1});
    memory().assume(at_most(measure.now, room));
    result.present = both(result.present, measure.present);
    return room;
}

}  // namespace clw::graph
