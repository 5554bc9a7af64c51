// histogram(), with NumPy's edges: a guess of each value's bin is put right by the two edges of that bin.
#include <cmath>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_bins = 1 << 24;  // single precision counts that far

Number bins_per_unit(const Number* in) {
    const double width = in[2].real() - in[1].real();
    if (!(width > 0 && std::isfinite(width)))
        refuse("a histogram's low is {} and its high {}; use finite ends, low first", in[1].real(), in[2].real());
    return in[0].real() / width;
}

// As numpy.linspace. For integers they are rounded inward, which leaves each on its side of every value.
graph::Tabulate edges_for(bool integers) {
    return [=](const std::vector<Number>& numbers) {
        const double low = numbers[1].real(), high = numbers[2].real(), step = (high - low) / (numbers[0].real() - 1);
        std::vector<Number> edges(static_cast<size_t>(numbers[0].real()));
        for (size_t i = 0; i < edges.size(); ++i) {
            const volatile double from_low = static_cast<double>(i) * step;  // rounded, as NumPy's is
            edges[i] = integers ? std::ceil(from_low + low) : from_low + low;
        }
        edges.back() = integers ? std::floor(high) : high;
        return edges;
    };
}

Term histogram(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]), low = b.operand(in[2]), high = b.operand(in[3]);
    const int64_t bins = b.size(in[1], "bins", 1);
    if (bins > most_bins) fail(CLW_ERROR_LIMIT, "bins is {}, and the limit is {}", bins, most_bins);
    require_real({x, low, high}, "histogram");
    const bool has_table = all_numbers({low, high});
    const bool is_exact_in_single =
        has_table && is_whole(x.type()) && span_of(x).low > -0x1p24 && span_of(x).high < 0x1p24;
    const ElementType type = is_exact_in_single ? ElementType::f32
                             : is_whole(b.common_type({x, low, high})) || (has_table && is_whole(x.type()))
                                 ? b.precisions.wide
                                 : b.common_type({x, low, high}, true);
    const Value values = b.as(x, type), first = b.as(low, type), last = b.as(high, type);
    const Value count = graph::number(b.graph, bins, ElementType::i32);
    const Value scale = has_table ? b.as(b.derive(Scalar::Kind::real, {whole(bins), low, high}, bins_per_unit), type)
                                  : graph::map({type, "$0 / ($2 - $1)"}, {graph::convert(count, type), first, last});
    const Value guess = graph::map({ElementType::i32, "clamp(convert_int_sat(($0 - $1) * $2), 0, $3 - 1)"},
                                   {values, first, scale, count});
    const Value table = has_table
                            ? graph::table(b.graph, is_whole(x.type()) ? "whole edges" : "edges", type,
                                           {bins + 1, low.quantity(), high.quantity()}, edges_for(is_whole(x.type())))
                            : Value();
    const auto edge = [&](Value number) {
        if (table) return graph::gather(table, 0, number);
        return graph::map({type, "$0 * (($2 - $1) / $3) + $1", ElementType::f32},
                          {graph::convert(number, type), first, last, graph::convert(count, type)});
    };
    const Value numbers =
        graph::map({ElementType::i32, "$0 >= $1 && $0 <= $2 ? $3 - ($0 < $4) + ($0 >= $5 && $3 + 1 < $6) : -1"},
                   {values, table ? graph::pick(table, 0, 0) : first, table ? graph::pick(table, 0, -1) : last, guess,
                    edge(guess), edge(graph::map({ElementType::i32, "$0 + 1"}, {guess})), count});
    Term counts = array_term(graph::histogram(numbers, bins), Grade::generated);
    counts.span = Span{0, 0x1p31};
    return counts;
}

}  // namespace

void add_histogram(Builtins& table) { table.emplace("histogram", histogram); }

}  // namespace clw::formula
