// Sorting, quantiles and searches.
#include "formula/graph/order.hpp"

#include <algorithm>
#include <cmath>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

Term positions_term(Value positions) {
    Term result = array_term(positions, Grade::generated);
    result.span = Span{0, 0x1p31};
    return result;
}

// Every kind is stable here.
Term sorting(Builder& b, const Terms& in, bool gives_positions) {
    const Term given = in[1].is_none() ? b.array(in[0]) : b.signal(in[0]);
    require_real({given}, "sorting");
    if (!in[2].is_none()) word_of(in[2], "kind", {"quicksort", "mergesort", "heapsort", "stable"});
    const Value x = in[1].is_none() ? graph::flatten(given.array) : given.array;
    const int axis = in[1].is_none() ? 0 : b.axis(in[1], x.shape());
    const Value keys = graph::key_of(graph::move_axis(x, axis, x.last_axis()), !gives_positions);
    const Value result = graph::move_axis({graph::sorted(keys).node, gives_positions ? 1 : 0}, x.last_axis(), axis);
    return gives_positions ? positions_term(result) : given.with(graph::value_of_key(result, x.type()));
}

Term top_k(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    require_real({x}, "top_k");
    const int axis = x.rank() - 1;
    const int64_t k = b.size(in[1], "k");
    if (x.shape()[axis] != graph::varies && k > x.shape()[axis])
        refuse("k is {}, but the last axis has only {} values", k, x.shape()[axis]);
    const auto inverse = [](Value keys) { return graph::map({keys.type(), "~$0"}, {keys}); };
    const Value highest_first = graph::sorted(inverse(graph::key_of(x.array)));
    Term both = tuple_term({x.with(graph::value_of_key(inverse(graph::slice(highest_first, axis, 0, k)), x.type())),
                            positions_term(graph::slice({highest_first.node, 1}, axis, 0, k))});
    both.names = {"values", "indices"};
    return both;
}

// With those axes as one, after the others.
Value rows_of(Value x, const std::vector<int>& axes) {
    std::vector<int> order;
    Shape shape, joined;
    for (int axis = 0; axis < x.rank(); ++axis) {
        const bool is_joined = std::count(axes.begin(), axes.end(), axis) > 0;
        (is_joined ? joined : shape).push_back(x.shape()[axis]);
        if (!is_joined) order.push_back(axis);
    }
    if (!graph::is_static(joined) && !graph::is_static(shape) && axes.size() > 1)
        refuse("two lengths of {} vary, so take one axis at a time", graph::spelled(x.shape()));
    shape.push_back(graph::is_static(joined) ? element_count(joined) : graph::varies);
    order.insert(order.end(), axes.begin(), axes.end());
    return graph::reshape(graph::arrange(x, order), shape);
}

Number within_one(const Number* in) {
    if (!(in[0].real() >= 0 && in[0].real() <= in[1].real()))
        refuse("q is {}; use 0 to {}", in[0].real(), in[1].real());
    return in[0].real() / in[1].real();
}

// As F64, on one axis.
Value fractions_of(Builder& b, const Term& q, int64_t scale) {
    require_real({b.operand(q)}, "q");
    if (q.is_number())
        return graph::flatten(
            b.as(Builder::derive(Scalar::Kind::real, {q, whole(scale)}, within_one), ElementType::f64));
    const Value given = graph::flatten(b.as(b.array(q), ElementType::f64));
    const Value one = graph::number(b.graph, scale, ElementType::f64),
                place = graph::positions(b.graph, graph::length_of(given, 0));
    return graph::check(graph::map(graph::division(ElementType::f64), {given, one}),
                        graph::map({ElementType::u8, "$0 >= 0 && $0 <= $1"}, {given, one}), {place, place},
                        fmt::format("element {{0}} of q lies outside 0 to {}", scale));
}

// The weight of the later of two neighbours, from the rank $0 and its floor $1.
std::string weight_for(const std::string& method) {
    if (method == "linear") return "$0 - $1";
    if (method == "nearest") return "rint($0) - $1";
    return method == "lower" ? "$1 - $1" : method == "higher" ? "ceil($0) - $1" : "(ceil($0) - $1) / 2";
}

// NumPy's, which is exact at either end, and NaN for no values, or where one is NaN.
Term quantiles(Builder& b, const Term& given, const Term& q, int64_t scale, const Term& axis, const std::string& method,
               bool keeps) {
    const Term x = b.array(given);
    require_real({x}, "a median or a quantile");
    std::vector<int> axes = b.axes(axis, x.shape());
    std::sort(axes.begin(), axes.end());
    Value rows = rows_of(x.array, axes);
    const int last = rows.last_axis();
    const ElementType type = b.common_type({x}, true), f64 = ElementType::f64;
    const Value count = graph::number(b.graph, graph::length_of(rows, last), f64);
    if (rows.shape()[last] == 0) rows = graph::shifted(rows, last, 0, 1);

    const Value rank = graph::map({f64, "$0 * ($1 - 1)"}, {fractions_of(b, q, scale), count});
    const Value below = graph::map({f64, "floor($0)"}, {rank});
    const Value weight = graph::convert(graph::map({f64, weight_for(method)}, {rank, below}), type);
    const Value found = graph::ranked(graph::key_of(rows), graph::convert(below, ElementType::i64));
    const auto value_of = [&](int result) {
        return graph::convert(graph::value_of_key({found.node, result}, x.type()), type);
    };
    Value is_void = graph::map({ElementType::u8, "$0 == 0"}, {count});
    if (!is_whole(x.type())) {
        const Value nans =
            graph::fold(graph::map({ElementType::i32, "$0 != $0 ? 1 : 0"}, {rows}), Reduction::sum, last);
        is_void = graph::map({ElementType::u8, "$0 || $1"}, {is_void, graph::with_unit_axis(nans, last)});
    }
    const Value between = graph::map({type, "$2 == 0 || $0 == $1 ? $0 : $2 == 1 ? $1 : $0 * (1 - $2) + $1 * $2"},
                                     {value_of(0), value_of(1), weight});
    Value result =
        graph::map({type, "$1 ? $2 : $0"}, {between, is_void, graph::number(b.graph, Quantity(Number(NAN)), type)});

    std::vector<int> order{last};
    for (int old = 0, kept = 0; old < x.rank(); ++old) {
        const bool is_gone = std::count(axes.begin(), axes.end(), old) > 0;
        if (!is_gone || keeps) order.push_back(is_gone ? -1 : kept++);
    }
    result = graph::arrange(result, order);
    Shape shape = q.is_number() ? Shape() : b.array(q).shape();
    shape.insert(shape.end(), result.shape().begin() + 1, result.shape().end());
    return b.unless_empty(array_term(graph::reshape(result, shape), x.grade), graph::length_of(rows, last));
}

Implementation quantile_to(int64_t scale) {
    return [=](Builder& b, const Terms& in) {
        return quantiles(b, in[0], in[1], scale, in[2],
                         word_of(in[3], "method", {"linear", "lower", "higher", "midpoint", "nearest"}),
                         b.flag(in[4], "keepdims"));
    };
}

// A number keeps its digits, unless it meets floating samples.
Term searchsorted(Builder& b, const Terms& in) {
    const Term ascending = b.signal(in[0]), values = b.operand(in[1]);
    require_real({ascending, values}, "searchsorted");
    if (ascending.rank() != 1) refuse("a must have one axis, but is {}", describe(ascending));
    const bool is_exact = is_whole(ascending.type()) && values.is_number();
    ElementType type = b.common_type({ascending, is_exact ? b.array(values) : values});
    if (is_floating(type) && (ascending.grade != Grade::fixed || is_exact))
        type = b.precisions.wide == ElementType::f64 ? ElementType::f64 : type;
    return positions_term(graph::count_below(graph::key_of(b.as(ascending, type)), graph::key_of(b.as(values, type)),
                                             word_of(in[2], "side", {"left", "right"}) == "right"));
}

}  // namespace

void add_order(Builtins& table) {
    table.emplace("sort", [](Builder& b, const Terms& in) { return sorting(b, in, false); });
    table.emplace("argsort", [](Builder& b, const Terms& in) { return sorting(b, in, true); });
    table.emplace("top_k", top_k);
    table.emplace("median", [](Builder& b, const Terms& in) {
        return quantiles(b, in[0], real(0.5), 1, in[1], "linear", b.flag(in[2], "keepdims"));
    });
    table.emplace("quantile", quantile_to(1));
    table.emplace("percentile", quantile_to(100));
    table.emplace("searchsorted", searchsorted);
}

}  // namespace clw::formula
