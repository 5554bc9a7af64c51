#include "formula/language/states.hpp"

#include <algorithm>

namespace clw::formula {
namespace {

// Whether the old value can stand in the new one's array.
bool can_stand_for(Value old_value, Value new_value) {
    const Shape &before = old_value.shape(), &after = new_value.shape();
    const auto fits = [](int64_t from, int64_t to) { return from == to || from == 1; };
    const bool keeps_kind = (is_whole(old_value.type()) || !is_whole(new_value.type())) &&
                            (!is_complex(old_value.type()) || is_complex(new_value.type()));
    return keeps_kind && graph::is_static(after) && before.size() <= after.size() &&
           std::equal(before.rbegin(), before.rend(), after.rbegin(), fits);
}

}  // namespace

// A state that starts as a truth value stays one, for as long as it has that type.
Term resumed(Builder& b, Term kept, const Term& first) {
    if (kept.is_none()) {
        // Later runs may bring any value, and their results are to have the types of the first.
        kept = b.per_block(first);
        if (!first.logical) kept.span = first.is_number() ? std::optional(Span{-0x1p63, 0x1p63}) : std::nullopt;
        return kept;
    }
    kept.logical = first.logical && kept.type() == ElementType::u8;
    return kept;
}

Term updated(Builder& b, const Term& old_value, const Term& new_value) {
    if (!b.in_stream() || !(new_value.array || new_value.is_tuple())) return b.per_block(new_value);
    const Term after = b.array(new_value);
    const Value before = b.array(old_value).array;
    if (can_stand_for(before, after.array)) return after.with(graph::update(before, after.array));
    // The state's very shape depends on the block, and so the plan does.
    return b.timeline->pin(b.timeline->block_of(after.array).is_filled()) != 0.0 ? b.per_block(after) : old_value;
}

}  // namespace clw::formula
