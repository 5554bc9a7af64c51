#include "formula/time/lists.hpp"

#include <algorithm>

#include "formula/graph/events.hpp"

namespace clw::graph {
namespace {

Number require_list_room(const Number* in) {
    if (in[0].real() <= in[1].real()) return 1;
    fail(CLW_ERROR_LIMIT,
         "this block gives a list of {}, and the stream's list_room is {}; set list_room higher, or to 0 for no bound, "
         "and push the block again",
         in[0].real(), in[1].real());
}

}  // namespace

Queue::Queue(Memory& memory, const std::string& role, const Block& x, int axis, int64_t usually_kept)
    : memory_(memory),
      axis_(axis),
      room_(memory.new_room(role, usually_kept)),
      carry_(memory.new_carry(role, {x.value.type(), with(x.value.shape(), axis, room_.least)}, axis)),
      fresh_(x.present * x.count(axis)),
      count_(carry_->fill->now + fresh_) {
    const Quantity& kept = carry_->fill->now;
    const int64_t end = carry_->kept.shape()[axis];
    all_ = splice({{x.value, 0, fresh_, kept}, {convert(carry_->kept, x.value.type()), end - kept, end, kept - end}},
                  axis, end + x.room(axis));
}

void Queue::keep_last(const Quantity& elements) {
    const Quantity kept = smaller(larger(elements, 0), count_);
    const int64_t room = memory_.fit(room_, kept, INT32_MAX);
    carry_->next = splice({{all_, count_ - kept, count_, room - count_}}, axis_, room);
    carry_->fill->next = kept;
    carry_->renewed = at_most(kept, fresh_);
}

Quantity Lists::read(Value parts) {
    const size_t index = std::find(readings_.begin(), readings_.end(), parts) - readings_.begin();
    if (index == readings_.size()) readings_.push_back(parts);
    const bool is_known = index < cuts_.readings.size();
    if (!is_known && cuts_.is_whole) throw UnreadNumber();
    return reading(parts.graph(), static_cast<int>(index), is_known ? cuts_.readings[index] : 0);
}

int64_t Lists::room_for(const Quantity& count, int64_t most, bool is_users) {
    if (count.whole() > INT32_MAX)
        fail(CLW_ERROR_LIMIT, "the list has {} elements, and the limit of an axis is 2^31 - 1", count.whole());
    // An axis with room for one element would broadcast.
    most = std::clamp<int64_t>(most, 2, INT32_MAX);
    if (!is_users || cuts_.list_room == 0) return memory_.fit(memory_.new_room("list"), count, most);
    memory_.require(calculate(require_list_room, {count, cuts_.list_room}));
    return std::clamp<int64_t>(cuts_.list_room, 2, most);
}

Lists::Places Lists::places(Value flags, bool is_users) {
    if (const auto known = places_.find(flags); known != places_.end()) return known->second;
    const int64_t most = element_count(flags.shape());
    if (most == 0) return {zeros(flags.graph(), {ElementType::i64, {2}}), 0};
    const Quantity count = read(counts_of_flags(flags));
    return places_[flags] = {places_of_flags(flags, count, room_for(count, most, is_users)), count};
}

std::optional<Quantity> Lists::settled_after(const Length& length) {
    if (!length.clock) return length.list ? length.list->settled : std::nullopt;
    Register& seen = memory_.new_register("seen");
    seen.next = seen.now + length.count;
    return rescaled(seen.next, length.clock->samples, length.clock->elements);
}

void Lists::pair_up(const std::vector<std::pair<Block*, int>>& lists) {
    std::vector<Queue> queues;
    Length joint = *lists[0].first->lengths[lists[0].second];
    List& list = *joint.list;
    joint.count = beyond;
    int64_t room = INT64_MAX;
    for (const auto& [block, axis] : lists) {
        const Queue& queue = queues.emplace_back(memory_, "unpaired", *block, axis);
        joint.count = smaller(joint.count, queue.count());
        room = std::min(room, queue.all().shape()[axis]);
        const List& own = *block->lengths[axis]->list;
        if (own.source != list.source) {
            for (const Length& length : {joint, *block->lengths[axis]}) require_one_channel(length);
            list = {joint.count.node};
        }
        list.settled = list.settled && own.settled ? std::optional(smaller(*list.settled, *own.settled)) : std::nullopt;
    }
    for (size_t i = 0; i < lists.size(); ++i) {
        const auto& [block, axis] = lists[i];
        queues[i].keep_last(queues[i].count() - joint.count);
        block->value = slice(queues[i].all(), axis, 0, room);
        block->lengths[axis] = joint;
        block->present = 1;
    }
}

Quantity rescaled(const Quantity& count, int64_t times, int64_t over) { return count * times / over; }

void require_one_channel(const Length& length) {
    if (!length.is_time() || !length.list || !length.list->is_interleaved) return;
    fail(CLW_ERROR_FORMULA,
         "this needs the list's order, but a stream gives the events of several channels mixed, as they come; find the "
         "events of one channel, such as x[0]");
}

}  // namespace clw::graph
