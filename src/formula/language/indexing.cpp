// Subscripts, attributes and unpacking.
#include <algorithm>

#include "core/text.hpp"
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
    if (index.array || index.is_tuple())
        refuse("an index must be a number or a slice; use take() or where() with an array");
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

}  // namespace

Term subscript(Builder& b, const Term& value, const Terms& indices) {
    if (value.is_tuple() && indices.size() == 1) return tuple_item(b, value.items, indices[0]);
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
    for (const Term& index : indices) {
        if (index.is_none()) {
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
    return x.with(graph::arrange(result, order));
}

Term attribute(Builder& b, const Term& value, const std::string& name) {
    if (!value.names.empty()) return named_result(value, name);
    if (name == "real" || name == "imag") return call(b, name, {value});
    if (name == "T") return call(b, "transpose", {value, {}});
    const Term x = b.array(value);
    if (name == "size") return whole(graph::size_of(x.array));
    if (name == "ndim") return whole(x.rank());
    if (name != "shape") refuse("an array has .real, .imag, .T, .shape, .size and .ndim, but no .{}", name);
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
