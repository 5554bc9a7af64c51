// SciPy's filters of images, and its running medians and extremes.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "formula/builtins/builtins.hpp"
#include "formula/graph/neighbourhoods.hpp"
#include "formula/graph/order.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_in_a_window = 1 << 20;

// A window along one axis, and what lies beyond that axis's ends.
struct Side {
    int axis = 0;
    int64_t before = 0, after = 0;
    std::string mode;
    Term fill;
    Value weights = {};

    int64_t size() const { return before + 1 + after; }
};
using Sides = std::vector<Side>;

Term extended(Builder& b, const Term& x, const Side& side) {
    const auto pair = [](int64_t before, int64_t after) { return tuple_term({whole(before), whole(after)}); };
    Terms widths(x.rank(), pair(0, 0));
    widths[side.axis] = pair(side.before, side.after);
    // NumPy's names are not SciPy's.
    const char* mode = side.mode == "reflect"   ? "symmetric"
                       : side.mode == "mirror"  ? "reflect"
                       : side.mode == "nearest" ? "edge"
                                                : side.mode.c_str();
    const bool is_empty = x.shape()[side.axis] == 0;
    return call(b, "pad",
                {x, tuple_term(widths), text_term(Term::Kind::text, is_empty ? "constant" : mode), side.fill});
}

// One value for all the axes, or one for each.
Terms one_each(const Term& term, size_t axes, const char* name) {
    if (!term.is_tuple()) return Terms(axes, term);
    if (term.items.size() != axes)
        refuse("{} has {} values for {} axes; give one, or one for each", name, term.items.size(), axes);
    return term.items;
}

// Of ndimage's arguments.
struct Placing {
    Term output, mode, cval, origin, axes;
};

Sides sides_of(Builder& b, const Term& x, const Placing& placing,
               const std::function<int64_t(size_t, size_t)>& size_of) {
    if (!placing.output.is_none()) refuse("output is not built; cast the result with astype()");
    const std::vector<int> axes = b.axes(placing.axes, x.shape());
    const Terms modes = one_each(placing.mode, axes.size(), "mode"),
                origins = one_each(placing.origin, axes.size(), "origin");
    Sides sides;
    for (size_t i = 0; i < axes.size(); ++i) {
        const int64_t size = size_of(i, axes.size()), origin = b.integer(origins[i], "origin"),
                      before = size / 2 + origin;
        if (size > most_in_a_window)
            fail(CLW_ERROR_LIMIT, "the window has {} values, and the limit is {}", size, most_in_a_window);
        if (before < 0 || before >= size) refuse("origin is {}, which lies outside a window of {}", origin, size);
        std::string mode =
            word_of(modes[i], "mode",
                    {"reflect", "constant", "nearest", "mirror", "wrap", "grid-mirror", "grid-constant", "grid-wrap"});
        mode = mode == "grid-mirror" ? "reflect" : mode.substr(mode.find('-') + 1);
        sides.push_back({axes[i], before, size - 1 - before, mode, placing.cval});
    }
    return sides;
}

Sides sides_of(Builder& b, const Term& x, const Placing& placing, const Term& size) {
    return sides_of(b, x, placing,
                    [&](size_t i, size_t axes) { return b.size(one_each(size, axes, "size")[i], "size", 1); });
}

// Those that do something, by their axes.
Sides active(Sides sides) {
    sides.erase(
        std::remove_if(sides.begin(), sides.end(), [](const Side& side) { return side.size() == 1 && !side.weights; }),
        sides.end());
    std::sort(sides.begin(), sides.end(), [](const Side& a, const Side& b) { return a.axis < b.axis; });
    return sides;
}

// Runs `work` with these two axes last. A lone axis gets another before it.
Value on_axes(Value x, int rows, int columns, const std::function<Value(Value)>& work) {
    if (x.rank() == 1) return graph::without_unit_axis(work(graph::with_unit_axis(x, 0)), 0);
    const int last = x.last_axis();
    const Value y = work(graph::move_axis(graph::move_axis(x, columns, last), rows, last - 1));
    return graph::move_axis(graph::move_axis(y, last - 1, rows), last, columns);
}

// With a last axis that has each window's values.
Value windows_of(Value x, const Sides& sides) {
    const int rank = x.rank();
    for (const Side& side : sides) {
        if (x.rank() >= CLW_MAX_RANK)
            fail(CLW_ERROR_LIMIT, "the axes and the windows' axes are over {} together", CLW_MAX_RANK);
        x = graph::move_axis(graph::frames(x, side.axis, side.size(), 1), side.axis + 1, x.rank());
    }
    Shape shape(x.shape().begin(), x.shape().begin() + rank);
    shape.push_back(element_count({x.shape().begin() + rank, x.shape().end()}));
    return graph::reshape(x, shape);
}

// NaN counts as the greatest value.
Term median_of(Builder& b, Term x, const Sides& given) {
    require_real({x}, "a median");
    const Sides sides = active(given);
    if (sides.empty()) return x;
    int64_t count = 1;
    for (const Side& side : sides) {
        x = extended(b, x, side);
        count *= side.size();
        if (count > most_in_a_window)
            fail(CLW_ERROR_LIMIT, "the window has over {} values, which is the limit", most_in_a_window);
    }
    Value keys = graph::key_of(x.array);
    const int last = x.rank() - 1;
    if (sides.size() > 2 || count > graph::most_ranked_in_window) {
        const Value rank = graph::with_unit_axis(graph::number(b.graph, count / 2, ElementType::i64), 0);
        keys = graph::without_unit_axis(graph::ranked(windows_of(keys, sides), rank), last + 1);
    } else {
        const bool has_rows = sides[0].axis < last;
        const int64_t height = has_rows ? sides[0].size() : 1;
        keys = on_axes(keys, has_rows ? sides[0].axis : last - 1, sides.size() == 2 ? sides[1].axis : last,
                       [&](Value image) { return graph::ranked_in_windows(image, height, count / height, count / 2); });
    }
    return x.with(graph::value_of_key(keys, x.type()));
}

Term median_filter(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    if (!in[2].is_none()) refuse("footprint is not built; give the size of a full window");
    if (in[1].is_none()) refuse("it needs a size");
    return median_of(b, x, sides_of(b, x, {in[3], in[4], in[5], in[6], in[7]}, in[1]));
}

Term medfilt(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const Term axes = has_prefix(b) || in[1].is_tuple() ? Term() : whole(-1);
    const Sides sides = sides_of(b, x, {{}, text_term(Term::Kind::text, "constant"), whole(0), whole(0), axes}, in[1]);
    for (const Side& side : sides) {
        if (side.size() % 2 == 0) refuse("kernel_size is {}; use an odd number, or median_filter()", side.size());
    }
    return median_of(b, x, sides);
}

// The extremes of windows that double in length. The last two overlap.
Implementation running_extreme(const char* choice) {
    return [=](Builder& b, const Terms& in) {
        Term x = b.signal(in[0]);
        const Side side = sides_of(b, x, {in[3], in[4], in[5], in[6], in[2]}, in[1])[0];
        x = extended(b, x, side);
        for (int64_t size = 1; size < side.size();) {
            const int64_t step = std::min(size, side.size() - size);
            x = call(b, choice,
                     {x.with(graph::slice(x.array, side.axis, 0, -step)),
                      x.with(graph::slice(x.array, side.axis, step, graph::beyond))});
            size += step;
        }
        return x;
    };
}

// Wide integers keep their digits where the device has doubles.
ElementType precision_for(Builder& b, const Terms& operands) {
    return b.minds_offset(operands[0]) && b.precisions.has_fp64 ? ElementType::f64 : b.heavy_precision(operands);
}

Term by_parts(Builder& b, const Term& x, const std::function<Term(const Term&)>& work) {
    if (!is_complex(x)) return work(x);
    const Term real_part = work(call(b, "real", {x})), imaginary = work(call(b, "imag", {x}));
    const ElementType type = complex_type(real_part.type());
    return real_part.with(
        graph::map({type, fmt::format("({})($0, $1)", info(type).cl_name)}, {real_part.array, imaginary.array}));
}

// Each axis in turn, but the last with the one before it.
Term separably(Builder& b, const Term& given, const Sides& all, bool may_join) {
    const ElementType type = precision_for(b, {given});
    const auto is_short = [](const Side& side) { return side.size() <= graph::longest_window_side; };
    const Term result = by_parts(b, given, [&](const Term& part) {
        Term x = array_term(b.as(part, type));
        const int last = x.rank() - 1;
        const Sides sides = active(all);
        for (auto side = sides.begin(); side != sides.end(); ++side) {
            x = extended(b, x, *side);
            const Value weights = graph::convert(side->weights, type);
            if (side->axis == last || !is_short(*side)) {
                const Value taps = graph::slice(weights, 0, graph::beyond, -graph::beyond, -1);
                x.array = graph::move_axis(
                    graph::filter(graph::move_axis(x.array, side->axis, last), taps, graph::Outputs::valid), last,
                    side->axis);
                continue;
            }
            const int rows = side->axis;
            Value across;
            if (may_join && side + 1 != sides.end() && side[1].axis == last && is_short(side[1])) {
                x = extended(b, x, *++side);
                across = graph::convert(side->weights, type);
            }
            x.array = on_axes(x.array, rows, last, [&](Value image) {
                return graph::weighted_windows(image, graph::with_unit_axis(weights, 1), across);
            });
        }
        return x;
    });
    return b.computed(result.array, given.grade);
}

Term uniform_filter(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    Sides sides = sides_of(b, x, {in[2], in[3], in[4], in[5], in[6]}, in[1]);
    for (Side& side : sides) {
        const Quantity share(Number(1.0 / static_cast<double>(side.size())));
        if (side.size() > 1)
            side.weights = graph::broadcast(graph::number(b.graph, share, precision_for(b, {x})), {side.size()});
    }
    return separably(b, x, sides, true);
}

// Of the count, sigma and the order: the bell, times the polynomial that its derivative of that order has.
std::vector<Number> gaussian_weights(const std::vector<Number>& numbers) {
    const double variance = numbers[1].real() * numbers[1].real();
    std::vector<Number> weights(static_cast<size_t>(numbers[0].real()));
    double total = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
        const double x = (numbers[0].real() - 1) / 2 - static_cast<double>(i), bell = std::exp(-x * x / (2 * variance));
        double earlier = 0, factor = 1;
        for (int order = 0; order < numbers[2].real(); ++order)
            earlier = std::exchange(factor, -(x * factor + order * earlier) / variance);
        weights[i] = factor * bell;
        total += bell;
    }
    for (Number& weight : weights) weight /= total;
    return weights;
}

Term gaussian_filter(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    std::vector<double> sigmas;
    Sides sides = sides_of(b, x, {in[3], in[4], in[5], whole(0), in[8]}, [&](size_t i, size_t axes) {
        const double sigma = sigmas.emplace_back(b.fixed(one_each(in[1], axes, "sigma")[i], "sigma")),
                     reach = sigma * b.fixed(in[6], "truncate");
        if (!(sigma >= 0 && reach >= 0))
            refuse("sigma is {}, and truncate {}; use 0 or more", sigma, in[6].quantity().value.real());
        const Term radius = one_each(in[7], axes, "radius")[i];
        return sigma <= 1e-15
                   ? 1
                   : 1 + 2 * (radius.is_none() ? std::llround(std::min(reach, 0x1p31)) : b.size(radius, "radius"));
    });
    // A derivative of the constant beyond the edge is not that constant, which SciPy puts there again for the next
    // axis.
    bool may_join = true;
    for (size_t i = 0; i < sides.size(); ++i) {
        const int64_t order = b.size(one_each(in[2], sides.size(), "order")[i], "order");
        if (order > 32) fail(CLW_ERROR_LIMIT, "order is {}, and the limit is 32", order);
        if (sigmas[i] <= 1e-15) continue;
        sides[i].weights = graph::table(b.graph, "gaussian", precision_for(b, {x}),
                                        {sides[i].size(), Quantity(Number(sigmas[i])), order}, gaussian_weights);
        may_join = may_join && (order == 0 || sides.back().mode != "constant");
    }
    return separably(b, x, sides, may_join);
}

// The outputs to which all weights contribute.
Value correlated(Value x, Value weights) {
    const int64_t height = weights.shape()[0];
    if (std::max(height, weights.shape()[1]) <= graph::longest_window_side) return graph::weighted_windows(x, weights);
    const Value taps = graph::slice(weights, 1, graph::beyond, -graph::beyond, -1);
    return graph::fold(graph::filter(graph::frames(x, x.rank() - 2, height, 1), taps, graph::Outputs::valid),
                       Reduction::sum, x.rank() - 1);
}

Term convolve2d(Builder& b, const Terms& in) {
    Term x = b.array(in[0]), kernel = b.array(in[1]);
    const std::string mode = word_of(in[2], "mode", {"full", "same", "valid"}),
                      boundary = word_of(in[3], "boundary", {"fill", "wrap", "symm"});
    if (x.rank() < 2 || kernel.rank() != 2 || (has_prefix(b) && x.rank() != 2))
        refuse("it takes an image and a kernel of two axes, not {} and {}", describe(x), describe(kernel));
    const auto lies_within = [](const Term& small, const Term& large) {
        return std::equal(small.shape().end() - 2, small.shape().end(), large.shape().end() - 2,
                          [](int64_t a, int64_t c) { return a <= c || c == graph::varies; });
    };
    if (mode == "valid" && !lies_within(kernel, x)) {
        if (x.rank() != 2 || !lies_within(x, kernel))
            refuse("for \"valid\", one of {} and {} must lie within the other", graph::spelled(x.shape()),
                   graph::spelled(kernel.shape()));
        std::swap(x, kernel);
    }
    if (!graph::is_static(kernel.shape()) || element_count(kernel.shape()) == 0)
        refuse("the kernel needs a fixed shape that is not empty, but is {}", describe(kernel));
    const Grade grade = grade_of({x, kernel});
    const ElementType type = precision_for(b, {x, kernel});
    x = array_term(b.in_precision_of(x, type));
    for (const int axis : {0, 1}) {
        const int64_t size = kernel.shape()[axis];
        const int64_t before = mode == "full"   ? size - 1
                               : mode == "same" ? size / 2
                                                : 0,
                      after = mode == "same" ? size - 1 - before : before;
        x = extended(b, x,
                     {x.rank() - 2 + axis, before, after,
                      boundary == "fill"   ? "constant"
                      : boundary == "symm" ? "reflect"
                                           : "wrap",
                      in[4]});
    }
    const Term weights = call(b, "flip", {array_term(b.in_precision_of(kernel, type)), {}});
    const auto with_part = [&](const Term& part) {
        return by_parts(b, x, [&](const Term& pixels) { return array_term(correlated(pixels.array, part.array)); });
    };
    if (!is_complex(weights)) return b.computed(with_part(weights).array, grade);
    const Term turned = binary(b, "*", with_part(call(b, "imag", {weights})),
                               number_term(Scalar::Kind::complex, Quantity(Number(0, 1))));
    return b.computed(binary(b, "+", with_part(call(b, "real", {weights})), turned).array, grade);
}

}  // namespace

void add_images(Builtins& table) {
    table.emplace("median_filter", median_filter);
    table.emplace("medfilt", medfilt);
    table.emplace("maximum_filter1d", running_extreme("maximum"));
    table.emplace("minimum_filter1d", running_extreme("minimum"));
    table.emplace("uniform_filter", uniform_filter);
    table.emplace("gaussian_filter", gaussian_filter);
    table.emplace("convolve2d", convolve2d);
}

}  // namespace clw::formula
