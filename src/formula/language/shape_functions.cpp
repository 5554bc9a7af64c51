// Indexing, attributes, and functions that rearrange arrays.
#include <algorithm>

#include "array/views.hpp"
#include "formula/graph/views.hpp"
#include "formula/language/functions.hpp"
#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_differences = 16;

Term length_of(const Term& x, int axis) {
    Term length = whole(x.shape()[axis]);
    length.number.counts_time = x.array->time == x.rank() - axis;
    return length;
}

struct Range {
    int64_t start, count, step;
};

// As Python's slice.indices.
Range range_of(Builder& b, const Term& slice, int64_t length) {
    const int64_t step = b.integer(or_else(slice.items[2], whole(1)), "a slice's step");
    if (step == 0) refuse("a slice's step is 0");
    const int64_t low = step > 0 ? 0 : -1;
    const auto bound = [&](const Term& term, int64_t usual) {
        if (term.is_none()) return usual;
        const int64_t value = b.integer(term, "a slice's bound");
        return std::clamp(value < 0 ? value + length : value, low, low + length);
    };
    const int64_t start = bound(slice.items[0], step > 0 ? 0 : length - 1);
    const int64_t distance = (bound(slice.items[1], step > 0 ? length : -1) - start) * (step > 0 ? 1 : -1);
    return distance > 0 ? Range{start, divide_up(distance, std::abs(step)), step} : Range{0, 0, 1};
}

int64_t position_of(Builder& b, const Term& index, int64_t length) {
    if (index.array || index.is_tuple())
        refuse("an index must be a number or a slice; use take() or where() with an array");
    const int64_t position = b.integer(index, "an index");
    if (position < -length || position >= length) refuse("index {} is outside a length of {}", position, length);
    return position < 0 ? position + length : position;
}

Term tuple_item(Builder& b, const Terms& items, const Term& index) {
    const auto length = static_cast<int64_t>(items.size());
    if (index.kind != Term::Kind::slice) return items[position_of(b, index, length)];
    const Range range = range_of(b, index, length);
    Terms part;
    for (int64_t i = 0; i < range.count; ++i) part.push_back(items[range.start + i * range.step]);
    return tuple_term(part);
}

Term flattened(const Term& x) { return x.with(graph::reshape(x.array, {element_count(x.shape())})); }

Term reshape(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    return x.with(graph::reshape(x.array, complete_shape(b.integers(in[1], "shape"), x.shape())));
}

Term transpose(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    std::vector<int> order = b.axes(in[1], x.shape());
    if (in[1].is_none()) std::reverse(order.begin(), order.end());
    if (order.size() != x.shape().size())
        refuse("axes must name all {} axes of shape {}", x.rank(), describe(x.shape()));
    return x.with(graph::permute(x.array, order));
}

Term swapaxes(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    std::vector<int> order = b.axes({}, x.shape());
    const int first = b.axis(in[1], x.shape());
    std::swap(order[first], order[b.axis(in[2], x.shape())]);
    return x.with(graph::permute(x.array, order));
}

const Terms& arrays_of(const Term& term) {
    if (!term.is_tuple() || term.items.empty())
        refuse("arrays must be listed in brackets of their own, as in ((a, b), axis=0)");
    return term.items;
}

Term concatenate(Builder& b, const Terms& in) {
    Terms parts;
    for (const Term& item : arrays_of(in[0])) parts.push_back(b.signal(item));
    const Shape& first = parts.front().shape();
    const int axis = b.axis(or_else(in[1], whole(0)), first);
    const ElementType type = b.common_type(parts);
    std::vector<Graph> graphs;
    for (const Term& part : parts) {
        if (part.rank() != rank_of(first) || without(part.shape(), axis) != without(first, axis)) {
            refuse("the shapes {} and {} clash: they may differ only along axis {}", describe(first),
                   describe(part.shape()), axis);
        }
        graphs.push_back(b.as(part, type));
    }
    return picked_from(parts, array_term(graph::concatenate(graphs, axis), all_adapt(parts)));
}

Term take(Builder& b, const Terms& in) {
    const Term x = in[2].is_none() ? flattened(b.array(in[0])) : b.array(in[0]);
    const int axis = b.axis(or_else(in[2], whole(0)), x.shape());
    const Term positions = b.array(in[1].is_number() ? whole(b.integer(in[1], "indices")) : in[1]);
    if (!is_whole(positions.type()))
        refuse("indices is {}; cast it with int32(), or use resample()", describe(positions));
    const Graph taken = graph::take(x.array, axis, positions.array);
    if (x.shape()[axis] == 0 && element_count(taken->shape) > 0)
        refuse("there is nothing to take from shape {}", describe(x.shape()));
    return x.with(taken);
}

Term roll(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    const std::vector<int64_t> shifts = b.integers(in[1], "shift");
    Graph rolled = in[2].is_none() ? flattened(x).array : x.array;
    const std::vector<int> axes = b.axes(in[2], rolled->shape);
    if (shifts.size() != 1 && shifts.size() != axes.size())
        refuse("there are {} shifts for {} axes", shifts.size(), axes.size());
    for (size_t i = 0; i < axes.size(); ++i) rolled = graph::roll(rolled, axes[i], shifts[i % shifts.size()]);
    return x.with(graph::reshape(rolled, x.shape()));
}

Term diff(Builder& b, const Terms& in) {
    Term x = b.signal(in[0]);
    const int64_t times = b.size(or_else(in[1], whole(1)), "n");
    if (times > most_differences) fail(CLW_ERROR_LIMIT, "n is {}, and the limit is {}", times, most_differences);
    const int axis = b.axis(or_else(in[2], whole(-1)), x.shape());
    for (int64_t i = 0; i < times && x.shape()[axis] > 0; ++i) {
        const int64_t count = x.shape()[axis] - 1;
        x = binary(b, "-", x.with(graph::slice(x.array, axis, 1, count)),
                   x.with(graph::slice(x.array, axis, 0, count)));
    }
    return x;
}

}  // namespace

Term subscript(Builder& b, const Term& value, const Terms& indices) {
    if (value.is_tuple() && indices.size() == 1) return tuple_item(b, value.items, indices[0]);
    const Term x = b.array(value);
    const auto count = [&](Term::Kind kind) {
        return std::count_if(indices.begin(), indices.end(), [&](const Term& i) { return i.kind == kind; });
    };
    const auto spare =
        x.rank() + count(Term::Kind::none) + count(Term::Kind::ellipsis) - static_cast<int64_t>(indices.size());
    if (spare < 0) refuse("there are too many indices for shape {}", describe(x.shape()));
    if (count(Term::Kind::ellipsis) > 1) refuse("`...` can stand only once");
    Graph result = x.array;
    Shape shape;
    int axis = 0;
    for (const Term& index : indices) {
        if (index.is_none()) {
            shape.push_back(1);
        } else if (index.kind == Term::Kind::ellipsis) {
            for (int64_t i = 0; i < spare; ++i) shape.push_back(x.shape()[axis++]);
        } else if (index.kind == Term::Kind::slice) {
            const Range range = range_of(b, index, x.shape()[axis]);
            result = graph::slice(result, axis++, range.start, range.count, range.step);
            shape.push_back(range.count);
        } else {
            result = graph::slice(result, axis, position_of(b, index, x.shape()[axis]), 1);
            if (std::abs(result->time) == x.rank() - axis) result = graph::in_time(result, 0);
            ++axis;
        }
    }
    shape.insert(shape.end(), x.shape().begin() + axis, x.shape().end());
    return x.with(graph::reshape(result, shape));
}

Term attribute(Builder& b, const Term& value, const std::string& name) {
    if (name == "real" || name == "imag") return functions().call(b, name, {value});
    const Term x = b.array(value);
    if (name == "T") return transpose(b, {x, {}});
    if (name == "size") return x.rank() == 1 ? length_of(x, 0) : whole(element_count(x.shape()));
    if (name == "ndim") return whole(x.rank());
    if (name != "shape") refuse("an array has .real, .imag, .T, .shape, .size and .ndim, but no .{}", name);
    Terms lengths;
    for (int axis = 0; axis < x.rank(); ++axis) lengths.push_back(length_of(x, axis));
    return tuple_term(lengths);
}

void add_shape_functions(Functions& table) {
    table.add("reshape", "a shape", reshape);
    table.add("transpose", "a axes?", transpose);
    table.add("swapaxes", "a axis1 axis2", swapaxes);
    table.add("concatenate", "arrays axis?", concatenate);
    table.add("stack", "arrays axis?", [](Builder& b, const Terms& in) {
        return b.stack(arrays_of(in[0]), b.integer(or_else(in[1], whole(0)), "axis"));
    });
    table.add("take", "a indices axis?", take);
    table.add("roll", "a shift axis?", roll);
    table.add("diff", "a n? axis?", diff);
    table.add("len", "a", [](Builder& b, const Terms& in) {
        return in[0].is_tuple() ? whole(static_cast<int64_t>(in[0].items.size())) : length_of(b.signal(in[0]), 0);
    });
}

}  // namespace clw::formula
