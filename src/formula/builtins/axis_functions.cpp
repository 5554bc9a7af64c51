// Functions that add, drop, move, repeat or pad axes.
#include <algorithm>
#include <numeric>

#include "formula/builtins/builtins.hpp"
#include "formula/graph/neighbourhoods.hpp"

namespace clw::formula {
namespace {

bool has(const std::vector<int>& axes, int axis) { return std::count(axes.begin(), axes.end(), axis) > 0; }

Term squeeze(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    const std::vector<int> axes = b.axes(in[1], x.shape());
    std::vector<int> order;
    for (int axis = 0; axis < x.rank(); ++axis) {
        if (has(axes, axis) && x.shape()[axis] == 1) continue;
        if (has(axes, axis) && !in[1].is_none())
            refuse("axis {} of shape {} is not of length 1", axis, graph::spelled(x.shape()));
        order.push_back(axis);
    }
    return x.with(graph::arrange(x.array, order));
}

Term expand_dims(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    std::vector<int> order(x.rank() + listed(in[1]).size());
    const std::vector<int> axes = b.axes(tuple_term(listed(in[1])), Shape(order.size(), 1));
    for (int axis = 0, old = 0; axis < static_cast<int>(order.size()); ++axis)
        order[axis] = has(axes, axis) ? -1 : old++;
    return x.with(graph::arrange(x.array, order));
}

Term moveaxis(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    if (in[1].is_none() || in[2].is_none()) refuse("an axis must be a number here, not None");
    const std::vector<int> from = b.axes(in[1], x.shape()), to = b.axes(in[2], x.shape());
    if (from.size() != to.size()) refuse("there are {} sources for {} destinations", from.size(), to.size());
    std::vector<int> order(x.rank());
    for (size_t i = 0; i < from.size(); ++i) order[to[i]] = from[i];
    for (int axis = 0, old = 0; axis < x.rank(); ++axis) {
        while (has(from, old)) ++old;
        if (!has(to, axis)) order[axis] = old++;
    }
    return x.with(graph::arrange(x.array, order));
}

Term flip(Builder& b, const Terms& in) {
    Term x = b.array(in[0]);
    for (const int axis : b.axes(in[1], x.shape()))
        x.array = graph::slice(x.array, axis, graph::beyond, -graph::beyond, -1);
    return x;
}

// `times` copies on a new axis before or after `axis`, and the two as one.
Value repeated(Builder& b, Value x, int axis, int64_t times, bool each_element) {
    if (times == 1) return x;
    if (times == 0) return graph::slice(x, axis, 0, 0);
    const int added = each_element ? axis + 1 : axis;
    const Value zeros = graph::zeros(b.graph, {ElementType::i32, {times}});
    const Value copies = graph::gather(graph::with_unit_axis(x, added), added, zeros);
    const int64_t length = x.shape()[axis];
    return graph::reshape(copies,
                          with(x.shape(), axis, length == graph::varies ? length : element_count({length, times})));
}

Term tile(Builder& b, const Terms& in) {
    Term x = b.array(in[0]);
    const Terms counts = listed(in[1]);
    check_lengths(Shape(counts.size(), 1));
    while (x.rank() < static_cast<int>(counts.size())) x.array = graph::with_unit_axis(x.array, 0);
    int axis = x.rank() - static_cast<int>(counts.size());
    for (const Term& count : counts) x.array = repeated(b, x.array, axis++, b.size(count, "reps"), false);
    return x;
}

Term repeat(Builder& b, const Terms& in) {
    const Term given = b.array(in[0]);
    const Value x = in[2].is_none() ? graph::flatten(given.array) : given.array;
    return given.with(repeated(b, x, b.axis(or_else(in[2], whole(0)), x.shape()), b.size(in[1], "repeats"), true));
}

// One value for all ends, a pair for all axes, or a pair for each.
std::pair<Term, Term> ends_of(const Term& term, int axis, int rank, std::string_view name) {
    const Terms all = listed(term);
    const bool by_axis = !all.empty() && all[0].is_tuple();
    const bool fits = !by_axis || all.size() == 1 || static_cast<int>(all.size()) == rank;
    const Terms ends = !by_axis ? all : fits ? listed(all[all.size() == 1 ? 0 : axis]) : Terms();
    if (ends.empty() || ends.size() > 2)
        refuse("{} must be one value, (before, after), or such a pair for each of the {} axes", name, rank);
    return {ends.front(), ends.back()};
}

Term padded_with_values(Builder& b, const Term& x, int axis, const std::array<int64_t, 2>& widths,
                        const std::pair<Term, Term>& values) {
    const auto border = [&](int64_t width, const Term& value) {
        Terms lengths = attribute(b, x, "shape").items;
        lengths[axis] = whole(width);
        const Term fill =
            is_whole(x.type()) ? with_dtype(b, value, text_term(Term::Kind::text, name_of(x.type()))) : value;
        return call(b, "full", {tuple_term(lengths), fill, {}});
    };
    Terms parts{x};
    if (widths[0] > 0) parts.insert(parts.begin(), border(widths[0], values.first));
    if (widths[1] > 0) parts.push_back(border(widths[1], values.second));
    Term result = call(b, "concatenate", {tuple_term(parts), whole(axis)});
    result.logical = x.logical;
    return result;
}

Term pad(Builder& b, const Terms& in) {
    Term x = b.signal(in[0]);
    const std::string mode = word_of(in[2], "mode", {"constant", "edge", "reflect", "symmetric", "wrap"});
    for (int axis = 0; axis < x.rank(); ++axis) {
        const auto [before, after] = ends_of(in[1], axis, x.rank(), "pad_width");
        const std::array widths{b.size(before, "pad_width"), b.size(after, "pad_width")};
        if (widths[0] + widths[1] == 0) continue;
        if (mode == "constant") {
            x = padded_with_values(b, x, axis, widths, ends_of(in[3], axis, x.rank(), "constant_values"));
            continue;
        }
        if (x.shape()[axis] == 0)
            refuse("axis {} is empty, and so has no {} to pad with", axis, mode == "edge" ? "edge" : "samples");
        using graph::Border;
        const Border border = mode == "edge"      ? Border::nearest
                              : mode == "reflect" ? Border::mirror
                              : mode == "wrap"    ? Border::wrap
                                                  : Border::reflect;
        x.array = graph::bordered(x.array, axis, widths[0], widths[1], border);
    }
    return x;
}

// Every other axis is indexed by its own positions.
Term take_along_axis(Builder& b, const Terms& in) {
    const Term indices = b.signal(in[1]), given = b.array(in[0]);
    const Term x = in[2].is_none() ? given.with(graph::flatten(given.array)) : given;
    const int along = b.axis(or_else(in[2], whole(0)), x.shape());
    if (indices.rank() != x.rank())
        refuse("indices must have as many axes as the shape {}, but is {}", graph::spelled(x.shape()),
               describe(indices));
    Terms all;
    for (int axis = 0; axis < x.rank(); ++axis) {
        const Value own = graph::positions(b.graph, graph::length_of(x.array, axis));
        all.push_back(axis == along ? indices : array_term(graph::along_axis(own, axis, x.rank()), Grade::generated));
    }
    return subscript(b, x, all);
}

}  // namespace

void add_axis_functions(Builtins& table) {
    table.emplace("squeeze", squeeze);
    table.emplace("expand_dims", expand_dims);
    table.emplace("moveaxis", moveaxis);
    table.emplace("flip", flip);
    table.emplace("tile", tile);
    table.emplace("repeat", repeat);
    table.emplace("pad", pad);
    table.emplace("take_along_axis", take_along_axis);
}

}  // namespace clw::formula
