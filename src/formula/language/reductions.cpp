// Functions that combine the values along axes.
#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/graph/views.hpp"
#include "formula/language/functions.hpp"
#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_bins = 1 << 24;  // single precision counts that far

// What sums are kept in.
Graph summable(const Term& x) {
    if (!is_whole(x.type())) return x.array;
    return graph::convert(x.array,
                          is_unsigned(x.type()) && info(x.type()).bytes >= 4 ? ElementType::u64 : ElementType::i64);
}

struct Reduced {
    Term term;
    int64_t count;  // of the values in each result
};

// Several axes are reduced one after the other, the last first.
Reduced reduce(Builder& b, Reduction reduction, const Term& x, const Term& axis, bool keep) {
    std::vector<int> axes = b.axes(axis, x.shape());
    std::sort(axes.rbegin(), axes.rend());
    Graph result = reduction == Reduction::sum ? summable(x) : x.array;
    Shape kept = x.shape();
    int64_t count = 1;
    for (const int next : axes) {
        if (reduction != Reduction::sum && kept[next] == 0)
            refuse("axis {} of shape {} is empty, and so has no extreme", next, describe(x.shape()));
        count *= std::exchange(kept[next], 1);
        result = graph::reduce(result, reduction, next);
    }
    return {array_term(keep ? graph::reshape(result, kept) : result, x.adapts), count};
}

Term mean(Builder& b, const Term& x, const Term& axis, bool keep, double lost = 0) {
    const Reduced sum = reduce(b, Reduction::sum, x, axis, keep);
    return binary(b, "/", sum.term, real(std::max(static_cast<double>(sum.count) - lost, 0.0)));
}

// In two passes: the squares' mean less the mean's square would cancel.
Term variance(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    const Term deviations = binary(b, "-", x, mean(b, x, in[1], true));
    return mean(b, deviations.with(graph::abs2(deviations.array)), in[1], b.flag(in[3], "keepdims"),
                b.fixed(or_else(in[2], whole(0)), "ddof"));
}

Implementation plain(const char* name, Reduction reduction) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.array(in[0]);
        const bool keep = b.flag(in[2], "keepdims");
        if (reduction == Reduction::sum) return reduce(b, reduction, x, in[1], keep).term;
        require_real({x}, name);
        if (reduction < Reduction::argmin) return picked_from({x}, reduce(b, reduction, x, in[1], keep).term);
        if (in[1].is_tuple()) refuse("{} takes one axis, or None", name);
        if (!in[1].is_none()) return reduce(b, reduction, x, in[1], keep).term;
        const Term position =
            reduce(b, reduction, x.with(graph::reshape(x.array, {element_count(x.shape())})), {}, false).term;
        return position.with(graph::reshape(position.array, Shape(keep ? x.rank() : 0, 1)));
    };
}

Term cumsum(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    const Graph values = in[1].is_none() ? graph::reshape(summable(x), {element_count(x.shape())}) : summable(x);
    const auto add = [axis = b.axis(or_else(in[1], whole(0)), values->shape)](
                         Recipe& recipe, const std::vector<LoadHook>& loads, const StoreHook& store) {
        add_scan(recipe, loads[0], axis, store);
    };
    return array_term(graph::make({values->type, values->shape, Node::Kernels{add}, {values}}), x.adapts);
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
    const Graph numbers = b.apply(elementary("bin", type, 4, ElementType::i32), operands, type).array;
    const auto add = [](Recipe& recipe, const std::vector<LoadHook>& loads, const StoreHook& store) {
        add_histogram(recipe, loads[0], store);
    };
    return array_term(graph::make(
        {ElementType::i64, with(numbers->shape, rank_of(numbers->shape) - 1, bins), Node::Kernels{add}, {numbers}},
        std::abs(numbers->time) == 1 ? 0 : numbers->time));
}

}  // namespace

void add_reductions(Functions& table) {
    for (const auto& [name, reduction] : {std::pair{"sum", Reduction::sum},
                                          {"min", Reduction::min},
                                          {"max", Reduction::max},
                                          {"argmin", Reduction::argmin},
                                          {"argmax", Reduction::argmax}}) {
        table.add(name, "a axis? keepdims?", plain(name, reduction));
    }
    table.add("mean", "a axis? keepdims?",
              [](Builder& b, const Terms& in) { return mean(b, b.array(in[0]), in[1], b.flag(in[2], "keepdims")); });
    table.add("var", "a axis? ddof? keepdims?", variance);
    table.add("std", "a axis? ddof? keepdims?",
              [](Builder& b, const Terms& in) { return functions().call(b, "sqrt", {variance(b, in)}); });
    table.add("cumsum", "a axis?", cumsum);
    table.add("histogram", "x bins low high", histogram);
}

}  // namespace clw::formula
