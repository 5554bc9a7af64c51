#include "formula/time/block.hpp"

#include <algorithm>

#include "formula/graph/operations.hpp"

namespace clw::graph {

Quantities Block::counts() const {
    Quantities all;
    for (int axis = 0; axis < value.rank(); ++axis) all.push_back(count(axis));
    return all;
}

bool Block::has_varying_axis() const {
    return std::any_of(lengths.begin(), lengths.end(), [](const auto& length) { return length.has_value(); });
}

bool Block::runs_in_time() const {
    return std::any_of(lengths.begin(), lengths.end(),
                       [](const auto& length) { return length && length->is_signal(); });
}

Quantity Block::is_filled() const {
    Quantity filled = present;
    for (const std::optional<Length>& length : lengths) {
        if (length) filled = both(filled, less(0, length->count));
    }
    return filled;
}

Value masked(const Block& block, int axis, Value fill) {
    const Value x = block.value;
    if (block.count(axis).is(block.room(axis))) return x;
    return map({x.type(), "(index_t)$1 < (index_t)$2 ? $0 : $3"},
               {x, along_axis(positions(x.graph(), block.room(axis)), axis, x.rank()),
                number(x.graph(), block.count(axis), ElementType::i64), fill});
}

Value zero_padded(const Block& block, int axis) {
    return masked(block, axis, number(block.value.graph(), 0, block.value.type()));
}

Value masked(const Block& block, int64_t fill) {
    return masked(block, number(block.value.graph(), fill, block.value.type()));
}

Value masked(const Block& block, Value fill) {
    Graph& graph = block.value.graph();
    Block all = block;
    for (int axis = 0; axis < all.value.rank(); ++axis) all.value = masked(all, axis, fill);
    if (block.present.is(1)) return all.value;
    return map({fill.type(), "$1 ? $0 : $2"}, {all.value, number(graph, block.present, ElementType::u8), fill});
}

// Only an axis that follows a longer one than 1 leaves gaps.
Value packed(const Block& block) {
    bool follows = false;
    for (int axis = 0; axis < block.value.rank(); ++axis) {
        if (follows && !block.count(axis).is(block.room(axis))) return pack(block.value, block.counts());
        follows = follows || block.room(axis) > 1;
    }
    return block.value;
}

}  // namespace clw::graph
