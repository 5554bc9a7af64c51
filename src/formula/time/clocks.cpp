#include "formula/time/clocks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formula/time/lists.hpp"

namespace clw::graph {
namespace {

constexpr int64_t long_signal = int64_t{1} << 40;
constexpr double rounding_slack = 1e-6;

// The outputs whose samples are all among the first `samples`.
Quantity complete(const Sliding& sliding, const Quantity& samples) {
    const int64_t needed = sliding.first + sliding.length;
    return needed == 1 && sliding.hop == 1 ? samples : larger((samples - needed) / sliding.hop + 1, 0);
}

Range of_whole_signal(const Sliding& sliding, const Quantity& samples) {
    return sliding.whole ? sliding.whole(samples) : Range{sliding.first, complete(sliding, samples)};
}

// The most outputs that so many more samples can complete.
int64_t most_completed(const Sliding& sliding, int64_t samples) {
    return divide_up(samples + std::max<int64_t>(sliding.least - sliding.first - sliding.length, 0), sliding.hop);
}

int64_t most_at_end(const Sliding& sliding, int64_t samples) {
    return divide_up(samples, sliding.hop) + (sliding.whole ? sliding.length : 0);
}

void scale_rate(Clock& clock, int64_t times, int64_t over) {
    const int64_t up = std::gcd(times, clock.samples), down = std::gcd(over, clock.elements);
    constexpr int64_t most = int64_t{1} << 53;
    if (clock.elements / down > most / std::max<int64_t>(times / up, 1) || clock.samples / up > most / (over / down)) {
        fail(CLW_ERROR_LIMIT, "the rate changes by more than 2^53 in all, which is the limit");
    }
    clock.elements = clock.elements / down * (times / up);
    clock.samples = clock.samples / up * (over / down);
}

void check_match(const Clock& a, const Clock& b) {
    if (a.elements != b.elements || a.samples != b.samples) {
        fail(CLW_ERROR_FORMULA,
             "the two sides have {}/{} and {}/{} values for each sample of the signal; bring them to one rate with a "
             "step, a decimation or a hop",
             a.elements, a.samples, b.elements, b.samples);
    }
    if (std::max(a.least_excess, b.least_excess) > std::min(a.most_excess, b.most_excess) + rounding_slack) {
        fail(CLW_ERROR_FORMULA,
             "the lengths clash on every whole signal, as one side is longer than the other; cut it to size, as in "
             "x[1:] - x[:-1]");
    }
}

}  // namespace

Clocks::Clocks(Graph& graph, const Cuts& cuts, Memory& memory) : memory_(memory) {
    if (cuts.is_whole) return;
    is_flush_ = given(graph, is_flush_name, cuts.is_flush ? 1 : 0);
    signal_.count = given(graph, block_length_name, static_cast<double>(cuts.length));
    if (cuts.records) return;
    Clock& clock = clocks_.emplace_back();
    clock.count = signal_.count;
    clock.most = cuts.longest;
    clock.usual = clock.whole = cuts.full;
    clock.is_steady = true;
    signal_ = {Length::Kind::time, clock.count, &clock};
}

const Clock* Clocks::slid(const Clock& from, const Sliding& sliding, const Quantity& count) {
    const auto needed = static_cast<double>(sliding.first + sliding.length);
    const auto hop = static_cast<double>(sliding.hop);
    Clock& clock = clocks_.emplace_back(from);
    clock.count = count;
    clock.waits_for.clear();
    scale_rate(clock, 1, sliding.hop);
    clock.ahead = std::max((from.ahead - needed) / hop + 1, 0.0);
    clock.behind = (from.behind + std::max(needed, static_cast<double>(sliding.least)) - 1) / hop;
    // Of a long signal's samples, those that start no output. One length tells that only to within a hop.
    const double lost = sliding.whole
                            ? static_cast<double>(long_signal - sliding.whole(long_signal).count.whole() * sliding.hop)
                            : needed - 1;
    clock.least_excess = (from.least_excess - lost - (sliding.whole ? hop - 1 : 0)) / hop;
    clock.most_excess = (from.most_excess - lost + hop - 1) / hop;
    clock.most = most_completed(sliding, from.most);
    clock.most_at_end = most_at_end(sliding, from.most_at_end);
    clock.usual = divide_up(from.usual, sliding.hop);
    clock.whole = of_whole_signal(sliding, from.whole).count.whole();
    clock.is_steady = from.is_steady && from.usual % sliding.hop == 0 && needed <= hop && sliding.least <= 1;
    return &clock;
}

// The phase is the place of the next output's `m * hop`, counted from the block's start.
Slide Clocks::slide_in_time(const Length& length, int64_t room, const Sliding& sliding) {
    const int64_t needed = sliding.first + sliding.length;
    const Quantity& fresh = length.count;
    Stride stride{length, nullptr};
    Quantity start = sliding.first;
    const std::tuple key(fresh.node, needed, sliding.hop, sliding.phase_name);
    const bool is_shared = !sliding.whole && fresh.node;
    if (is_shared && strides_.count(key) != 0) {
        stride = strides_.at(key);
        start = stride.phase->now + sliding.first;
    } else if (sliding.whole || needed != 1 || sliding.hop != 1) {
        stride.phase = &memory_.new_register(sliding.phase_name);
        const Quantity phase = stride.phase->now;
        Quantity count = complete(sliding, fresh - phase);
        start = phase + sliding.first;
        if (sliding.whole) {
            Register& seen = memory_.new_register("samples");
            seen.next = seen.now + fresh;
            const Range all = sliding.whole(seen.next);
            const Quantity rest = larger(all.count - (phase + seen.now) / sliding.hop, 0);
            count = choose(is_flush_, rest, at_most(sliding.least, seen.next) * count);
            start = choose(is_flush_, phase + all.start, start);
            has_tail_ = true;
        }
        stride.phase->next = phase + count * sliding.hop - fresh;
        stride.outputs = {Length::Kind::time, count, length.clock ? slid(*length.clock, sliding, count) : nullptr};
        if (is_shared) strides_.emplace(key, stride);
    }
    const Quantity next_phase = stride.phase ? stride.phase->next : 0;
    const Clock* clock = stride.outputs.clock;
    return {stride.outputs, clock ? clock->room() : std::max(most_completed(sliding, room), most_at_end(sliding, room)),
            start, larger(-next_phase - sliding.first, 0), sliding.length - 1};
}

Slide Clocks::slide(const Block& x, int axis, const Sliding& sliding) {
    const Length& length = *x.lengths[axis];
    Slide slide;
    if (length.is_time()) {
        slide =
            slide_in_time(length.clock ? length : length.irregular(x.present * length.count), x.room(axis), sliding);
        require_one_channel(length);
        slide.outputs.list = length.list_of(slide.outputs.count);
        if (length.list && sliding.length == 1) slide.outputs.list->settled = length.list->settled;
    } else {
        const Range all = of_whole_signal(sliding, length.count);
        const int64_t room = of_whole_signal(sliding, x.room(axis)).count.whole();
        slide = {length.irregular(all.count), std::max(room, sliding.whole ? sliding.length : 1), all.start, 0, 0};
    }
    // A changed setting can find more samples waiting than it would ever leave.
    slide.room = std::max(slide.room, slide.outputs.count.whole());
    memory_.assume(at_most(slide.outputs.count, slide.room));
    return slide;
}

Value Clocks::samples(const Block& x, int axis, const Slide& slide, int64_t span, Range* known) {
    const Quantity fresh = x.present * x.count(axis);
    const Type type{x.value.type(), with(x.value.shape(), axis, slide.history)};
    Carry* carry = x.lengths[axis]->is_time() ? memory_.new_carry("history", type, axis) : nullptr;
    const auto from = [&](const Quantity& start, int64_t length) {
        std::vector<Piece> pieces{{x.value, 0, fresh, -start}};
        if (carry) {
            const int64_t end = carry->kept.shape()[axis];
            pieces.push_back({convert(carry->kept, type.element), end - carry->fill->now, end, -start - end});
        }
        return splice(pieces, axis, length);
    };
    if (carry) {
        carry->next = from(fresh - slide.history, slide.history);
        carry->fill->next = smaller(smaller(carry->fill->now + fresh, slide.waiting), slide.history);
        carry->renewed = at_most(carry->fill->next, fresh);
    }
    const Quantity kept = carry ? carry->fill->now : 0;
    if (known) *known = {-slide.start - kept, kept + fresh};
    return from(slide.start, span);
}

Length Clocks::multiplied(const Length& length, int64_t factor) {
    if (factor == 1) return length;
    if (!length.is_regular()) return length.irregular(length.count * factor);
    const Clock*& known = multiples_[{length.clock, factor}];
    if (!known) {
        Clock& clock = clocks_.emplace_back(*length.clock);
        clock.count = length.count * factor;
        clock.waits_for.clear();
        scale_rate(clock, factor, 1);
        for (double* bound : {&clock.ahead, &clock.behind, &clock.least_excess, &clock.most_excess})
            *bound *= static_cast<double>(factor);
        for (int64_t* count : {&clock.most, &clock.most_at_end, &clock.usual, &clock.whole})
            *count = element_count({*count, factor});
        known = &clock;
    }
    return {Length::Kind::time, known->count, known};
}

Length Clocks::extended(const Length& length, int64_t before, int64_t after, const Quantity& is_first) {
    const Quantity count = length.count + is_first * before + is_flush_ * after;
    has_tail_ = has_tail_ || after > 0;
    if (!length.clock) return length.irregular(count);
    Clock& clock = clocks_.emplace_back(*length.clock);
    clock.count = count;
    clock.waits_for.clear();
    clock.ahead += static_cast<double>(before);
    clock.least_excess += static_cast<double>(before + after);
    clock.most_excess += static_cast<double>(before + after);
    clock.most += before;
    clock.most_at_end += after;
    clock.whole += before + after;
    clock.is_steady = clock.is_steady && before == 0;
    return {Length::Kind::time, count, &clock};
}

Length Clocks::cut_short(const Length& length, const Quantity& by, int64_t most, int64_t whole) {
    if (most == 0) return length;
    const Quantity count = length.count - is_flush_ * by;
    if (!length.clock) return length.irregular(count);
    Clock& clock = clocks_.emplace_back(*length.clock);
    clock.count = count;
    clock.least_excess -= static_cast<double>(most);
    clock.whole = whole;
    return {Length::Kind::time, count, &clock};
}

// How many elements of `clock` wait for those of `joint`.
Register& Clocks::lead_of(const Clock* clock, const Clock* joint) {
    Register*& lead = leads_[{clock, joint}];
    if (!lead) lead = &memory_.new_register("lead");
    return *lead;
}

const Clock* Clocks::joint(const std::vector<const Clock*>& clocks) {
    std::set<const Clock*> all(clocks.begin(), clocks.end());
    for (const Clock* clock : clocks) check_match(*clocks.front(), *clock);
    for (const Clock* clock : clocks) {
        const auto is_awaited = [&](const Clock* other) {
            return other == clock || clock->waits_for.count(other) != 0;
        };
        if (std::all_of(clocks.begin(), clocks.end(), is_awaited)) return clock;
    }
    const Clock*& known = joints_[all];
    if (known) return known;
    Clock& joint = clocks_.emplace_back(*clocks.front());
    joint.count = beyond;
    joint.waits_for = all;
    for (const Clock* clock : clocks) {
        joint.count = smaller(joint.count, lead_of(clock, &joint).now + clock->count);
        joint.waits_for.insert(clock->waits_for.begin(), clock->waits_for.end());
        joint.ahead = std::min(joint.ahead, clock->ahead);
        joint.behind = std::max(joint.behind, clock->behind);
        joint.least_excess = std::min(joint.least_excess, clock->least_excess);
        joint.most_excess = std::min(joint.most_excess, clock->most_excess);
        joint.most = std::max(joint.most, clock->most);
        joint.most_at_end = std::max(joint.most_at_end, clock->most_at_end);
        joint.usual = std::max(joint.usual, clock->usual);
        joint.whole = std::min(joint.whole, clock->whole);
        joint.is_steady = joint.is_steady && clock->is_steady;
    }
    return known = &joint;
}

Block Clocks::held_back(Block x, int axis, const Clock* joint) {
    const Clock* clock = x.lengths[axis]->clock;
    if (clock == joint) return x;
    Register& lead = lead_of(clock, joint);
    lead.next = lead.now + clock->count - joint->count;
    const auto history = static_cast<int64_t>(std::floor(clock->ahead + joint->behind + rounding_slack));
    const Quantity fits = both(at_most(lead.next, history), at_most(joint->count, joint->room()));
    memory_.require(checked(either(fits, is_flush_),
                            "the two sides have fallen out of step, as a setting changed within the signal; flush the "
                            "stream before such a change"));
    const Slide slide{{Length::Kind::time, joint->count, joint}, joint->room(), -lead.now, lead.next, history};
    x.value = samples(x, axis, slide, slide.room);
    x.lengths[axis] = slide.outputs;
    return x;
}

}  // namespace clw::graph
