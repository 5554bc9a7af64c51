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

// Of bins, low and high. Integers that lie on edges are moved off them, into their bins.
Number origin_for_integers(const Number* in) {
    const double low = in[1].real(), step = (in[2].real() - low) / in[0].real();
    const auto is_whole_in = [&](double parts) {
        return std::fmod(low * parts, 1) == 0 && std::fmod(step * parts, 1) == 0;
    };
    return low - (is_whole_in(1) ? 0.5 : is_whole_in(8) ? 1.0 / 16 : 0);
}

// Of bins, low, high and the type's epsilon: by how many bins rounding may move a value or an edge.
Number margin_of(const Number* in) {
    const double farthest = std::max(std::abs(in[1].real()), std::abs(in[2].real()));
    return std::min(3 * 0x1p-23 * in[0].real() + 2 * in[3].real() * farthest * bins_per_unit(in).real(), 1.0);
}

Value between_numbers(Builder& b, const Term& x, int64_t bins, const Term& low, const Term& high, ElementType type) {
    const bool integers = is_whole(x.type());
    const Terms range{whole(bins), low, high, real(is_double(type) ? 0x1p-51 : 0x1p-23)};
    const auto derived = [&](graph::Arithmetic compute) { return b.derive(Scalar::Kind::real, range, compute); };
    const Value edges = graph::table(b.graph, integers ? "whole edges" : "edges", type,
                                     {bins + 1, low.quantity(), high.quantity()}, edges_for(integers));
    return graph::histogram(b.as(x, type), edges, b.as(integers ? derived(origin_for_integers) : low, type),
                            b.as(derived(bins_per_unit), type), b.as(derived(margin_of), ElementType::f32));
}

Value between_arrays(Value values, int64_t bins, Value first, Value last) {
    const ElementType type = values.type();
    const Value count = graph::number(values.graph(), bins, ElementType::i32), real_count = graph::convert(count, type);
    const Value scale = graph::map({type, "$0 / ($2 - $1)"}, {real_count, first, last});
    const Value guess = graph::map(graph::guessed_bin(), {values, first, scale, count});
    const auto edge = [&](Value number) {
        return graph::map({type, "$0 * (($2 - $1) / $3) + $1", ElementType::f32},
                          {graph::convert(number, type), first, last, real_count});
    };
    const Value next = graph::map({ElementType::i32, "$0 + 1"}, {guess});
    return graph::histogram(
        graph::map(graph::corrected_bin(), {values, first, last, guess, edge(guess), edge(next), count}), bins);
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
    Term counts = array_term(has_table ? between_numbers(b, x, bins, low, high, type)
                                       : between_arrays(b.as(x, type), bins, b.as(low, type), b.as(high, type)),
                             Grade::generated);
    counts.span = Span{0, 0x1p31};
    return counts;
}

}  // namespace

void add_histogram(Builtins& table) { table.emplace("histogram", histogram); }

}  // namespace clw::formula
