#include "formula/time/memory.hpp"

#include <algorithm>

#include "formula/graph/operations.hpp"

namespace clw::graph {
namespace {

constexpr int64_t least_list_room = 128;
constexpr int64_t most_idle_room = 64;  // times the count

}  // namespace

std::string Memory::name_for(const std::string& role) {
    const std::string name = role + " at " + graph_.origin()->place;
    return fmt::format("{} {}", name, uses_[name]++);
}

Register& Memory::new_register(const std::string& role) {
    const std::string name = name_for(role);
    const auto found = cuts_.registers.find(name);
    const Quantity now = given(graph_, name, found == cuts_.registers.end() ? 0 : found->second);
    return registers_.emplace_back(Register{name, now, now});
}

Carry* Memory::new_carry(const std::string& role, const Type& type, int axis) {
    const std::string name = name_for(role);
    Register& fill = new_register("fill of " + role);
    const auto found = cuts_.kept.find(name);
    if (found == cuts_.kept.end() && type.shape[axis] == 0) return nullptr;
    const Type& kept = found == cuts_.kept.end() ? type : found->second;
    if (kept.shape.size() != type.shape.size() || without(kept.shape, axis) != without(type.shape, axis) ||
        (is_complex(kept.element) && !is_complex(type.element))) {
        fail(CLW_ERROR_FORMULA, "the signal was {} {}, and is now {} {}; flush the stream before its channels change",
             info(kept.element).name, spelled(with(kept.shape, std::min(axis, rank_of(kept.shape) - 1), varies)),
             info(type.element).name, spelled(with(type.shape, axis, varies)));
    }
    return &carries_.emplace_back(Carry{name, graph_.origin(), input(graph_, name, kept), &fill});
}

Room Memory::new_room(const std::string& role, int64_t usual) {
    const std::string name = name_for("room of " + role);
    const auto known = cuts_.rooms.find(name);
    return {name,
            std::max({least_list_room, cuts_.list_room, 2 * usual, known == cuts_.rooms.end() ? 0 : known->second})};
}

int64_t Memory::fit(const Room& room, const Quantity& count, int64_t most) {
    if (count.whole() > most)
        fail(CLW_ERROR_LIMIT, "{} values would have to wait, and the limit is {}", count.whole(), most);
    int64_t size = room.least;
    while (size < count.whole() + (size > room.least ? count.whole() / 2 : 0)) size *= 2;
    size = std::min(size, most);
    assume(at_most(count, size));
    if (cuts_.is_whole && size > room.least) assume(at_most(size / most_idle_room, count));
    return rooms_[room.name] = size;
}

void Memory::assume(const Quantity& truth) {
    if (!truth.is(1)) assumptions_.push_back(truth);
}

void Memory::require(const Quantity& calculation) {
    if (!calculation.is_constant()) requirements_.push_back(calculation);
}

RunningTotal::RunningTotal(Memory& memory, const std::string& role, Value x, int axis)
    : axis_(axis), carry_(memory.new_carry(role, {x.type(), with(x.shape(), axis, 2)}, axis)) {}

void RunningTotal::add(Value x, int64_t padded_length) {
    const ElementType type = x.type();
    const auto part = [&](int64_t which) {
        return splice({{convert(carry_->kept, type), which, smaller(carry_->fill->now, which + 1), -which}}, axis_,
                      std::max<int64_t>(padded_length, 1));
    };
    const Value total = part(0);
    if (is_whole(type)) {
        sums_ = excesses_ = map({type, "(ulong)$0 + (ulong)$1"}, {total, x});
        return;
    }
    const Value terms = map({type, "$0 - $1"}, {x, part(1)});
    sums_ = map({type, "$0 + $1"}, {total, terms});
    excesses_ =
        map({type, fmt::format("isfinite($0) ? ($0 - $1) - $2 : ({})0", info(type).cl_name)}, {sums_, total, terms});
}

void RunningTotal::keep(const Quantity& position, const Quantity& goes_on) {
    const Quantity end = position + 1;
    carry_->next = splice({{sums_, position, end, -position}, {excesses_, position, end, 1 - position}}, axis_, 2);
    carry_->fill->next = goes_on * 2;
}

}  // namespace clw::graph
