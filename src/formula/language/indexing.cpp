// Subscripts, attributes and unpacking.
#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "formula/graph/events.hpp"
#include "formula/language/catalogue.hpp"
#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

struct Bounds {
    Quantity start, stop;
    int64_t step;
};

Bounds bounds_of(Builder& b, const Term& slice) {
    const int64_t step =
        std::clamp<int64_t>(b.integer(or_else(slice.items[2], whole(1)), "a slice's step"), -INT32_MAX, INT32_MAX);
    if (step == 0) refuse("a slice's step is 0");
    const auto bound = [&](const Term& term, int64_t usual) -> Quantity {
        if (term.is_none()) return usual;
        const Quantity value = b.offset(term, "a slice's bound");
        return value.is_constant() ? std::clamp(value.whole(), -graph::beyond, graph::beyond) : value;
    };
    return {bound(slice.items[0], step > 0 ? 0 : graph::beyond),
            bound(slice.items[1], step > 0 ? graph::beyond : -graph::beyond), step};
}

Quantity position_of(Builder& b, const Term& index, int64_t length) {
    if (index.logical) refuse("a single truth value is no index; choose with where(), or with `if`");
    const Quantity position = b.offset(index, "an index");
    if (position.is_constant() && length != graph::varies && (position.whole() < -length || position.whole() >= length))
        refuse("index {} is outside a length of {}", position.whole(), length);
    return position;
}

Term tuple_item(Builder& b, const Terms& items, Term index) {
    const auto length = static_cast<int64_t>(items.size());
    for (Term& bound : index.items) {
        if (bound.is_number()) bound = whole(b.integer(bound, "a slice's bound"));
    }
    if (index.is_number()) index = whole(b.integer(index, "an index"));
    if (index.kind != Term::Kind::slice) return items[(position_of(b, index, length).whole() + length) % length];
    const Bounds bounds = bounds_of(b, index);
    const graph::Range range = graph::range_of(length, bounds.start, bounds.stop, bounds.step);
    Terms part;
    for (int64_t i = 0; i < range.count.whole(); ++i) part.push_back(items[range.start.whole() + i * bounds.step]);
    return tuple_term(part);
}

Term named_result(const Term& results, const std::string& name) {
    const auto found = std::find(results.names.begin(), results.names.end(), name);
    if (found != results.names.end()) return results.items[found - results.names.begin()];
    refuse("there is no result `{}` (the results: {}){}", name, join(results.names, ", "),
           suggest(name, results.names));
}

bool is_array_index(const Term& index) { return index.array || index.is_tuple(); }

// The arrays among the indices broadcast, and their axes take the place of the first if all stand side by side.
Value gathered(Builder& b, Value x, std::vector<std::pair<int, Term>> indices, bool side_by_side) {
    const int first = side_by_side ? indices[0].first : 0;
    // A stream's events count from the signal's start, so time becomes the slowest of the axes.
    const auto events = std::find_if(indices.begin(), indices.end(), [&](const auto& each) {
        return each.second.array && indexes_events(b, x, each.first, each.second.array);
    });
    const bool has_events = events != indices.end();
    if (has_events) std::rotate(indices.begin(), events, events + 1);
    const auto within = [&](const std::pair<int, Term>& index) {
        return within_length(b, b.array(index.second), graph::length_of(x, index.first));
    };
    Value places = has_events ? event_positions(indices[0].second) : within(indices[0]);
    for (size_t i = 1; i < indices.size(); ++i) {
        places = graph::map(
            {ElementType::i64, "$0 * $1 + $2"},
            {graph::convert(places, ElementType::i64),
             graph::number(b.graph, graph::length_of(x, indices[i].first), ElementType::i64), within(indices[i])});
    }
    std::vector<int> order(x.rank()), taken;
    std::iota(order.begin(), order.end(), 0);
    for (const auto& [axis, index] : indices) {
        order.erase(std::find(order.begin(), order.end(), axis));
        taken.push_back(axis);
    }
    order.insert(order.begin() + first, taken.begin(), taken.end());
    x = graph::arrange(x, order);
    const int next = first + static_cast<int>(taken.size());
    const Shape indexed(x.shape().begin() + first, x.shape().begin() + next);
    Shape merged = with(x.shape(), first, graph::is_static(indexed) ? element_count(indexed) : graph::varies);
    merged.erase(merged.begin() + first + 1, merged.begin() + next);
    if (merged[first] == 0 && std::count(places.shape().begin(), places.shape().end(), 0) == 0)
        refuse("there is nothing to index in shape {}", graph::spelled(x.shape()));
    if (indices.size() > 1 && std::count(merged.begin(), merged.end(), graph::varies) > 1)
        refuse("several arrays cannot index a block that has two axes of time; use take() on each axis");
    if (!has_events) return graph::gather(graph::reshape(x, merged), first, places);
    return graph::at_events(graph::reshape(x, merged), first, places, element_count(without(indexed, 0)));
}

bool is_mask(const Term& index) { return index.array && index.logical && index.rank() > 0; }

void check_mask(const Shape& shape, int axis, const Term& mask) {
    const auto agree = [](int64_t a, int64_t b) { return a == b || a == graph::varies || b == graph::varies; };
    if (axis + mask.rank() > rank_of(shape) ||
        !std::equal(mask.shape().begin(), mask.shape().end(), shape.begin() + axis, agree)) {
        refuse("the mask has shape {}, which is not that of {} from axis {} on", graph::spelled(mask.shape()),
               graph::spelled(shape), axis);
    }
}

// A mask stands for the positions that nonzero() gives. Alone, it needs none, and so can wait for a stream's samples.
Term with_masks(Builder& b, const Term& x, const Terms& indices) {
    int64_t spare = x.rank();
    for (const Term& index : indices)
        spare -= is_mask(index) ? index.rank() : index.is_none() || index.kind == Term::Kind::ellipsis ? 0 : 1;
    const bool is_alone = std::count_if(indices.begin(), indices.end(), [](const Term& index) {
                              return is_array_index(index) || index.is_number();
                          }) == 1;
    Terms plain;
    int axis = 0, added = 0, mask_axis = 0;
    for (const Term& index : indices) {
        if (!is_mask(index)) {
            plain.push_back(index);
            (index.is_none() ? added : axis) +=
                index.kind == Term::Kind::ellipsis ? static_cast<int>(std::max<int64_t>(spare, 0)) : 1;
            continue;
        }
        check_mask(x.shape(), axis, index);
        mask_axis = axis + added;
        axis += index.rank();
        const Terms each = is_alone ? Terms(index.rank(), {Term::Kind::slice, {}, {}, Grade::fixed, false, Terms(3)})
                                    : call(b, "nonzero", {index}).items;
        plain.insert(plain.end(), each.begin(), each.end());
    }
    Term rest = subscript(b, x, plain);
    if (!is_alone) return rest;
    const Term& mask = *std::find_if(indices.begin(), indices.end(), is_mask);
    const Value flags = graph::flatten(mask.array);
    const auto first = rest.shape().begin() + mask_axis;
    const Shape covered(first, first + mask.rank());
    Shape merged = with(rest.shape(), mask_axis, graph::is_static(covered) ? element_count(covered) : graph::varies);
    merged.erase(merged.begin() + mask_axis + 1, merged.begin() + mask_axis + mask.rank());
    if (mask.rank() > 1 && std::count(merged.begin(), merged.end(), graph::varies) > 1)
        refuse("a mask of several axes cannot index an array that has two lengths which vary");
    b.begin_list();
    return rest.with(graph::selected(graph::reshape(rest.array, merged), mask_axis, flags));
}

Term as_index(Builder& b, const Term& index) {
    const auto is_truth = [](const Term& item) { return item.logical; };
    const bool lists_truths =
        index.is_tuple() && !index.items.empty() && std::all_of(index.items.begin(), index.items.end(), is_truth);
    return lists_truths ? b.array(index) : index;
}

}  // namespace

bool indexes_events(Builder& b, Value x, int axis, Value positions) {
    if (!b.has_lists || !b.in_stream() || x.shape()[axis] != graph::varies || graph::is_static(positions.shape()))
        return false;
    const auto lengths = b.timeline->block_of(positions).lengths;
    return b.timeline->block_of(x).lengths[axis]->is_time() &&
           std::any_of(lengths.begin(), lengths.end(),
                       [](const auto& length) { return length && length->is_time() && length->list; });
}

Value event_positions(const Term& indices) {
    if (!is_whole(indices.type())) refuse("an index is {}; cast it with int64(), or use records()", describe(indices));
    return graph::map(conversion(indices.type(), ElementType::i64), {indices.array});
}

Value within_length(Builder& b, const Term& indices, const Quantity& length, const std::string& mode) {
    if (indices.logical) refuse("a comparison is no position; flatnonzero() gives those at which it holds");
    if (!is_whole(indices.type())) refuse("an index is {}; cast it with int32(), or use resample()", describe(indices));
    const Span span = span_of(indices);
    const bool always_fits =
        length.is_constant() && span.low >= -length.value.real() && span.high < length.value.real();
    if (length.is_constant() && (mode == "clip" || (always_fits && span.low >= 0))) return indices.array;
    const Value wide = graph::map(conversion(indices.type(), ElementType::i64), {indices.array});
    const Value n = graph::number(b.graph, length, ElementType::i64);
    if (mode == "clip") return graph::map({ElementType::i64, "min($0, $1 - 1)"}, {wide, n});
    if (mode == "wrap") return graph::map({ElementType::i64, "$1 == 0 ? 0 : ($0 % $1 + $1) % $1"}, {wide, n});
    const Value places = graph::map({ElementType::i64, "$0 < 0 ? $0 + $1 : $0"}, {wide, n});
    if (always_fits) return places;
    return graph::check(places, graph::map({ElementType::u8, "($0 >= 0 && $0 < $1) || $1 == 0"}, {places, n}),
                        {wide, n},
                        "index {0} is outside a length of {1}; take(..., mode=\"clip\") gives the nearest end");
}

Term subscript(Builder& b, const Term& value, const Terms& given) {
    if (given.size() == 1 && given[0].is_tuple() && given[0].text == "(") return subscript(b, value, given[0].items);
    if (given.size() == 1 && given[0].kind == Term::Kind::text && !value.names.empty())
        return named_result(value, given[0].text);
    Terms indices;
    for (const Term& index : given) indices.push_back(as_index(b, index));
    if (std::any_of(indices.begin(), indices.end(), is_mask)) return with_masks(b, b.array(value), indices);
    const bool has_arrays = std::any_of(indices.begin(), indices.end(), is_array_index);
    if (value.is_tuple() && indices.size() == 1 && !has_arrays) return tuple_item(b, value.items, indices[0]);
    const Term x = b.array(value);
    const auto count = [&](Term::Kind kind) {
        return std::count_if(indices.begin(), indices.end(), [&](const Term& i) { return i.kind == kind; });
    };
    const auto spare =
        x.rank() + count(Term::Kind::none) + count(Term::Kind::ellipsis) - static_cast<int64_t>(indices.size());
    if (spare < 0) refuse("there are too many indices for shape {}", graph::spelled(x.shape()));
    if (count(Term::Kind::ellipsis) > 1) refuse("`...` can stand only once");
    Value result = x.array;
    std::vector<int> order;
    int axis = 0;
    // Beside an array, a number counts as one too.
    std::vector<std::pair<int, Term>> arrays;
    std::vector<const Term*> places;
    for (const Term& index : indices) {
        if (has_arrays && (is_array_index(index) || index.is_number())) {
            arrays.emplace_back(static_cast<int>(order.size()),
                                index.is_number() ? whole(position_of(b, index, result.shape()[axis])) : index);
            places.push_back(&index);
            order.push_back(axis++);
        } else if (index.is_none()) {
            order.push_back(-1);
        } else if (index.kind == Term::Kind::ellipsis) {
            for (int64_t i = 0; i < spare; ++i) order.push_back(axis++);
        } else if (index.kind == Term::Kind::slice) {
            const Bounds bounds = bounds_of(b, index);
            result = graph::slice(result, axis, bounds.start, bounds.stop, bounds.step);
            order.push_back(axis++);
        } else {
            result = graph::pick(result, axis, position_of(b, index, result.shape()[axis]));
        }
    }
    while (axis < result.rank()) order.push_back(axis++);
    result = graph::arrange(result, order);
    return x.with(has_arrays ? gathered(b, result, arrays,
                                        places.back() - places.front() + 1 == static_cast<ptrdiff_t>(places.size()))
                             : result);
}

Term attribute(Builder& b, const Term& value, const std::string& name) {
    if (!value.names.empty()) return named_result(value, name);
    if (name == "real" || name == "imag") return call(b, name, {value});
    if (name == "T") return call(b, "transpose", {value, {}});
    if (name == "kind" && value.is_word()) return text_term(Term::Kind::text, value.text.substr(0, 1));
    const Term x = b.array(value);
    if (name == "dtype") return text_term(Term::Kind::setting, x.logical ? "bool" : name_of(b.result(x).type()));
    if (name == "size") return whole(graph::size_of(x.array));
    if (name == "ndim") return whole(x.rank());
    if (name != "shape") refuse("an array has .real, .imag, .T, .shape, .size, .ndim and .dtype, but no .{}", name);
    Terms lengths;
    for (int axis = 0; axis < x.rank(); ++axis) lengths.push_back(whole(graph::length_of(x.array, axis)));
    return tuple_term(lengths);
}

Terms unpacked(Builder& b, const Term& value, size_t count) {
    const bool has_rows = value.array && value.rank() > 0 && value.shape()[0] == static_cast<int64_t>(count);
    if (!has_rows && (!value.is_tuple() || value.items.size() != count)) {
        refuse("there are {} names for {}", count,
               value.is_tuple() ? fmt::format("{} values", value.items.size()) : describe(value));
    }
    Terms parts;
    while (parts.size() < count) parts.push_back(subscript(b, value, {whole(static_cast<int64_t>(parts.size()))}));
    return parts;
}

}  // namespace clw::formula
