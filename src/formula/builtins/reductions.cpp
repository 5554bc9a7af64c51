// Functions that combine the values along axes.
#include <algorithm>
#include <cmath>

#include "formula/builtins/builtins.hpp"
#include "formula/language/integers.hpp"

namespace clw::formula {
namespace {

// The most values along these axes.
double most_terms(Builder& b, Value x, const Term& axis) {
    double count = 1;
    for (const int each : b.axes(axis, x.shape())) count *= x.shape()[each] == graph::varies ? 0x1p31 : x.shape()[each];
    return count;
}

Span span_of_sum(const Term& x, double terms) {
    return terms == 0 ? Span{0, 0} : Span{span_of(x).low * terms, span_of(x).high * terms}.with({0, 0});
}

// Several axes are reduced one after the other, the last first.
Value reduced(Builder& b, Value x, Reduction reduction, const Term& axis, bool keep, int result = 0) {
    std::vector<int> axes = b.axes(axis, x.shape());
    std::sort(axes.rbegin(), axes.rend());
    Value values = x;
    for (const int next : axes) {
        if (is_extreme(reduction) && x.shape()[next] == 0)
            refuse("axis {} of shape {} is empty, and so has no extreme", next, graph::spelled(x.shape()));
        values = {graph::fold(values, reduction, next).node, result};
    }
    std::vector<int> order;
    for (int old = 0, kept = 0; old < x.rank(); ++old)
        order.push_back(std::count(axes.begin(), axes.end(), old) > 0 ? -1 : kept++);
    return keep ? graph::arrange(values, order) : values;
}

Implementation accumulation(Reduction reduction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.array(with_dtype(b, in[0], in[3]));
        const auto fold = [&](Value values) { return reduced(b, values, reduction, in[1], b.flag(in[2], "keepdims")); };
        if (!is_whole(x.type())) return array_term(fold(x.array), x.grade);
        const double terms = most_terms(b, x.array, in[1]);
        const double most_product = std::pow(std::max({-span_of(x).low, span_of(x).high, 1.0}), terms);
        const Span span = reduction == Reduction::sum ? span_of_sum(x, terms)
                                                      : Span{span_of(x).low < 0 ? -most_product : 0, most_product};
        return with_dtype(b, whole_fold(b, x, span, fold), in[3]);
    };
}

Term mean(Builder& b, const Terms& in) {
    const Term count = call(b, "size", {in[0], in[1]});
    return b.unless_empty(with_dtype(b, binary(b, "/", call(b, "sum", in), count), in[3]), count.quantity());
}

Implementation extreme(const char* name, Reduction reduction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.array(in[0]);
        require_real({x}, name);
        return x.with(reduced(b, x.array, reduction, in[1], b.flag(in[2], "keepdims")));
    };
}

Implementation place_of_extreme(const char* name, Reduction reduction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.array(in[0]);
        const bool keep = b.flag(in[2], "keepdims");
        require_real({x}, name);
        if (in[1].is_tuple()) refuse("{} takes one axis, or None", name);
        Value position = reduced(b, in[1].is_none() ? graph::flatten(x.array) : x.array, reduction, in[1],
                                 keep && !in[1].is_none(), 1);
        if (in[1].is_none()) position = graph::reshape(position, Shape(keep ? x.rank() : 0, 1));
        Term result = array_term(position, Grade::generated);
        result.span = Span{0, most_terms(b, x.array, in[1])};
        return result;
    };
}

// In a stream there is no end to the terms.
Term cumsum(Builder& b, const Terms& in) {
    const Term given = b.array(with_dtype(b, in[0], in[2]));
    const Term x = in[1].is_none() ? given.with(graph::flatten(given.array)) : given;
    const int axis = b.axis(or_else(in[1], whole(0)), x.shape());
    const auto fold = [axis](Value values) { return graph::running_sum(values, axis); };
    if (!is_whole(x.type())) return array_term(fold(x.array), x.grade);
    return with_dtype(
        b, whole_fold(b, x, span_of_sum(x, b.timeline ? 0x1p53 : static_cast<double>(x.shape()[axis])), fold), in[2]);
}

}  // namespace

void add_reductions(Builtins& table) {
    table.emplace("sum", accumulation(Reduction::sum));
    table.emplace("mean", mean);
    table.emplace("prod", accumulation(Reduction::product));
    table.emplace("min", extreme("min", Reduction::min));
    table.emplace("max", extreme("max", Reduction::max));
    table.emplace("argmin", place_of_extreme("argmin", Reduction::min));
    table.emplace("argmax", place_of_extreme("argmax", Reduction::max));
    table.emplace("cumsum", cumsum);
}

}  // namespace clw::formula
