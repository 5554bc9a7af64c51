// Functions that combine the values along axes.
#include <algorithm>
#include <cmath>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_bins = 1 << 24;  // single precision counts that far

// What sums are kept in.
Value summable(const Term& x) {
    if (!is_whole(x.type())) return x.array;
    return graph::convert(x.array,
                          is_unsigned(x.type()) && info(x.type()).bytes >= 4 ? ElementType::u64 : ElementType::i64);
}

// Several axes are reduced one after the other, the last first.
Value reduced(Builder& b, Value x, Reduction reduction, const Term& axis, bool keep, int result = 0) {
    std::vector<int> axes = b.axes(axis, x.shape());
    std::sort(axes.rbegin(), axes.rend());
    Value values = x;
    for (const int next : axes) {
        if (reduction != Reduction::sum && x.shape()[next] == 0)
            refuse("axis {} of shape {} is empty, and so has no extreme", next, graph::spelled(x.shape()));
        values = {graph::fold(values, reduction, next).node, result};
    }
    std::vector<int> order;
    for (int old = 0, kept = 0; old < x.rank(); ++old)
        order.push_back(std::count(axes.begin(), axes.end(), old) > 0 ? -1 : kept++);
    return keep ? graph::arrange(values, order) : values;
}

Term sum(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    return array_term(reduced(b, summable(x), Reduction::sum, in[1], b.flag(in[2], "keepdims")), x.adapts);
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
        if (!in[1].is_none()) return array_term(reduced(b, x.array, reduction, in[1], keep, 1), x.adapts);
        const Value position = reduced(b, graph::flatten(x.array), reduction, {}, false, 1);
        return array_term(graph::reshape(position, Shape(keep ? x.rank() : 0, 1)), x.adapts);
    };
}

Term cumsum(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    const Value values = in[1].is_none() ? graph::flatten(summable(x)) : summable(x);
    return array_term(graph::running_sum(values, b.axis(or_else(in[1], whole(0)), values.shape())), x.adapts);
}

Term histogram(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const int64_t bins = b.size(in[1], "bins", 1);
    if (bins > most_bins) fail(CLW_ERROR_LIMIT, "bins is {}, and the limit is {}", bins, most_bins);
    Terms operands{x, b.operand(in[2]), b.operand(in[3]), whole(bins)};
    require_real(operands, "histogram");
    if (all_numbers({in[2], in[3]})) {
        operands[2] = b.derive(Scalar::Kind::real, {in[2], in[3]}, [](const Number* ends) {
            const double width = ends[1].real() - ends[0].real();
            if (!(width > 0 && std::isfinite(width)))
                refuse("a histogram's low is {} and its high {}; use finite ends, low first", ends[0].real(),
                       ends[1].real());
            return ends[1];
        });
    }
    const ElementType type = b.common_type(operands, true);
    const Value numbers = b.apply(graph::elementary("bin", type, 4, ElementType::i32), operands, type).array;
    return array_term(graph::histogram(numbers, bins));
}

}  // namespace

void add_reductions(Builtins& table) {
    table.emplace("sum", sum);
    table.emplace("min", extreme("min", Reduction::min));
    table.emplace("max", extreme("max", Reduction::max));
    table.emplace("argmin", place_of_extreme("argmin", Reduction::min));
    table.emplace("argmax", place_of_extreme("argmax", Reduction::max));
    table.emplace("cumsum", cumsum);
    table.emplace("histogram", histogram);
}

}  // namespace clw::formula
