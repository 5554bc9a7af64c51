// Functions that rearrange arrays.
#include <algorithm>

#include "array/views.hpp"
#include "formula/builtins/builtins.hpp"
#include "formula/graph/events.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_differences = 16;

// Beside a length from len(), a -1 is what the fixed lengths of x leave.
void complete_beside_length(Builder& b, Value x, graph::Quantities& lengths) {
    const auto given = std::find_if(lengths.begin(), lengths.end(), [](const Quantity& n) { return !n.is_constant(); });
    const auto open = std::find_if(lengths.begin(), lengths.end(), [](const Quantity& n) { return n.is(-1); });
    const auto axis =
        static_cast<int>(std::find(x.shape().begin(), x.shape().end(), graph::varies) - x.shape().begin());
    const Shape others = without(x.shape(), axis);
    if (given == lengths.end() || open == lengths.end() || !graph::is_static(others)) return;
    if (!same(b.timeline->measure(*given).now, b.timeline->measure(graph::length_of(x, axis)).now)) return;
    Shape rest;
    for (const Quantity& length : lengths) rest.push_back(length.is_constant() ? length.whole() : 1);
    *open = complete_shape(rest, others)[open - lengths.begin()];
}

// One length, from len() or -1, is what the others leave of each block.
Shape shape_for_blocks(Builder& b, Value x, const Term& wanted) {
    graph::Quantities lengths;
    for (const Term& item : listed(wanted)) lengths.push_back(b.offset(item, "shape"));
    complete_beside_length(b, x, lengths);
    const auto is_open = [](const Quantity& length) { return length.is(-1) || !length.is_constant(); };
    Shape shape;
    for (auto length = lengths.begin(); length != lengths.end(); ++length) {
        const bool is_only_open = std::count_if(lengths.begin(), lengths.end(), is_open) == 1;
        if (!length->is_constant() && !is_only_open) *length = std::max<int64_t>(b.integer(whole(*length), "shape"), 1);
        shape.push_back(is_open(*length) ? graph::varies : length->whole());
        if (length->is(0)) refuse("a signal cannot take a shape with a length of 0");
    }
    if (std::count(shape.begin(), shape.end(), graph::varies) > 1) refuse("only one length of a shape can be -1");
    check_lengths(shape);
    return shape;
}

Term reshape(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    return x.with(graph::reshape(x.array, graph::is_static(x.shape())
                                              ? complete_shape(b.integers(in[1], "shape"), x.shape())
                                              : shape_for_blocks(b, x.array, in[1])));
}

Term transpose(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    std::vector<int> order = b.axes(in[1], x.shape());
    if (in[1].is_none()) std::reverse(order.begin(), order.end());
    if (order.size() != x.shape().size())
        refuse("axes must name all {} axes of shape {}", x.rank(), graph::spelled(x.shape()));
    return x.with(graph::arrange(x.array, order));
}

Term swapaxes(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    std::vector<int> order = b.axes({}, x.shape());
    const int first = b.axis(in[1], x.shape());
    std::swap(order[first], order[b.axis(in[2], x.shape())]);
    return x.with(graph::arrange(x.array, order));
}

const Terms& arrays_of(const Term& term) {
    if (!term.is_tuple() || term.items.empty())
        refuse("arrays must be listed in brackets of their own, as in ((a, b), axis=0)");
    return term.items;
}

Term concatenate(Builder& b, const Terms& in) {
    Terms parts;
    for (const Term& item : arrays_of(in[0])) {
        const Term part = in[1].is_none() ? b.array(item) : b.signal(item);
        parts.push_back(in[1].is_none() ? part.with(graph::flatten(part.array)) : part);
    }
    const int axis = b.axis(or_else(in[1], whole(0)), parts.front().shape());
    const ElementType type = b.common_type(parts);
    Values values;
    for (const Term& part : parts) {
        if (part.rank() != parts.front().rank()) {
            refuse("the shapes {} and {} clash: they may differ only along axis {}",
                   graph::spelled(parts.front().shape()), graph::spelled(part.shape()), axis);
        }
        values.push_back(b.as(part, type));
    }
    return picked_from(parts, array_term(graph::concatenate(values, axis), grade_of(parts)));
}

Term take(Builder& b, const Terms& in) {
    const Term given = b.array(in[0]);
    const Value x = in[2].is_none() ? graph::flatten(given.array) : given.array;
    const int axis = b.axis(or_else(in[2], whole(0)), x.shape());
    const std::string mode = word_of(in[3], "mode", {"raise", "clip", "wrap"});
    Term indices = b.array(in[1].is_number() ? whole(b.offset(in[1], "indices")) : in[1]);
    indices.logical = false;  // unlike an index, NumPy's take reads truths as 0 and 1
    const bool is_empty = std::count(indices.shape().begin(), indices.shape().end(), 0) > 0;
    if (x.shape()[axis] == 0 && !is_empty) refuse("there is nothing to take from shape {}", graph::spelled(x.shape()));
    if (mode == "raise" && indexes_events(b, x, axis, indices.array))
        return given.with(graph::at_events(x, axis, event_positions(indices), 1));
    return given.with(graph::gather(x, axis, within_length(b, indices, graph::length_of(x, axis), mode)));
}

Term roll(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    graph::Quantities shifts;
    for (const Term& item : listed(in[1])) shifts.push_back(b.offset(item, "shift"));
    Value rolled = in[2].is_none() ? graph::flatten(x.array) : x.array;
    const std::vector<int> axes = b.axes(in[2], rolled.shape());
    if (shifts.size() != 1 && shifts.size() != axes.size())
        refuse("there are {} shifts for {} axes", shifts.size(), axes.size());
    for (size_t i = 0; i < axes.size(); ++i) rolled = graph::roll(rolled, axes[i], shifts[i % shifts.size()]);
    return in[2].is_none() ? reshape(b, {x.with(rolled), attribute(b, x, "shape")}) : x.with(rolled);
}

Term diff(Builder& b, const Terms& in) {
    Term x = b.signal(in[0]);
    const int64_t times = b.size(in[1], "n");
    if (times > most_differences) fail(CLW_ERROR_LIMIT, "n is {}, and the limit is {}", times, most_differences);
    const int axis = b.axis(in[2], x.shape());
    // Of truths, diff() has the sign of each edge, and np.diff() only that there is one.
    const bool is_numpys = b.graph.origin()->function == "np.diff";
    for (int64_t i = 0; i < times && x.shape()[axis] != 0; ++i) {
        x = binary(b, x.logical && is_numpys ? "!=" : "-", x.with(graph::slice(x.array, axis, 1, graph::beyond)),
                   x.with(graph::slice(x.array, axis, 0, -1)));
    }
    return x;
}

Term size(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    Quantity count = 1;
    for (const int axis : b.axes(in[1], x.shape())) count = count * graph::length_of(x.array, axis);
    return whole(count);
}

}  // namespace

void add_shape_functions(Builtins& table) {
    table.emplace("reshape", reshape);
    table.emplace("transpose", transpose);
    table.emplace("swapaxes", swapaxes);
    table.emplace("concatenate", concatenate);
    table.emplace("stack",
                  [](Builder& b, const Terms& in) { return b.stack(arrays_of(in[0]), b.integer(in[1], "axis")); });
    table.emplace("take", take);
    table.emplace("roll", roll);
    table.emplace("diff", diff);
    table.emplace("size", size);
    table.emplace("len", [](Builder& b, const Terms& in) {
        return whole(in[0].is_tuple() ? static_cast<int64_t>(in[0].items.size())
                                      : graph::length_of(b.signal(in[0]).array, 0));
    });
}

}  // namespace clw::formula
