// Functions whose results are as long as the data make them.
#include <algorithm>
#include <cmath>

#include "formula/builtins/builtins.hpp"
#include "formula/graph/events.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_counted = 1 << 24;

Term index_term(Value indices) {
    Term result = array_term(indices, Grade::generated);
    result.span = Span{0, 0x1p53};
    return result;
}

Term index_tuple(Terms items) {
    Term all = tuple_term(std::move(items));
    all.text = "(";
    return all;
}

// An array whose axes are in the order of a list's elements: time first, if it is a stream's, and else as they are.
class Ordered {
public:
    // It has the first `axes` of x.
    Ordered(Builder& b, Value x, int axes, bool time_first) {
        const auto lengths =
            b.in_stream() && time_first ? b.timeline->block_of(x).lengths : decltype(graph::Block::lengths)();
        for (int axis = 0; axis < axes; ++axis) {
            if (!lengths.empty() && lengths[axis] && lengths[axis]->is_time()) time_ = axis;
            lengths_.push_back(graph::length_of(x, axis));
        }
        is_interleaved = std::any_of(lengths_.begin(), lengths_.begin() + time_,
                                     [](const Quantity& length) { return !length.is(1); });
    }

    bool is_interleaved = false;

    // With those axes as one.
    Value flat(Value x) const {
        const Shape first(x.shape().begin(), x.shape().begin() + lengths_.size());
        Shape shape(x.shape().begin() + lengths_.size(), x.shape().end());
        if (first.size() > 1 && !graph::is_static(first) && !graph::is_static(shape))
            refuse("two lengths of {} vary, so it may have only two axes", graph::spelled(x.shape()));
        shape = inserted(shape, 0, graph::is_static(first) ? element_count(first) : graph::varies);
        return graph::reshape(first.empty() ? x : graph::move_axis(x, time_, 0), shape);
    }

    // An index for each axis.
    Terms indices(Value flat) const {
        Terms all(lengths_.size());
        for (int axis = static_cast<int>(all.size()) - 1; axis >= 0; --axis) {
            if (axis == time_) continue;
            const Value length = graph::number(flat.graph(), larger(lengths_[axis], 1), ElementType::i64);
            all[axis] = index_term(graph::map({ElementType::i64, "$0 % $1"}, {flat, length}));
            flat = graph::map({ElementType::i64, "$0 / $1"}, {flat, length});
        }
        all[time_] = index_term(flat);
        return all;
    }

    Terms where(Value flags) const {
        const Value all = flat(flags);
        return indices(graph::selected(graph::counter(all.graph(), graph::length_of(all, 0)), 0, all, is_interleaved));
    }

private:
    graph::Quantities lengths_;
    int time_ = 0;
};

Term nonzero(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    b.begin_list();
    const Value flags = x.logical ? x.array : binary(b, "!=", x, whole(0)).array;
    return index_tuple(Ordered(b, flags, x.rank(), false).where(flags));
}

Term bincount(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    if (!in[1].is_none()) refuse("weights are not built; write (arange(n)[:, None] == x) @ weights for n bins");
    if (x.rank() != 1 || !is_whole(x.type())) refuse("x must be integers on one axis, but is {}", describe(x));
    b.begin_list();
    const Value wide = graph::map(conversion(x.type(), ElementType::i64), {x.array});
    const Value values = graph::check(
        graph::map({ElementType::i32, "$0 >= 0 && $0 < $1 ? $0 : -1"},
                   {wide, graph::number(b.graph, most_counted, ElementType::i64)}),
        graph::map({ElementType::u8, "$0 >= 0 && $0 < $1"},
                   {wide, graph::number(b.graph, most_counted, ElementType::i64)}),
        {wide, wide}, fmt::format("x has the value {{0}}, and the bins go from 0 to {}", most_counted - 1));
    Term counts = array_term(graph::counts_of_values(values, b.size(in[2], "minlength")), Grade::generated);
    counts.span = Span{0, 0x1p31};
    return counts;
}

// Integers become floating values that hold them.
Value floating_samples(Builder& b, const Term& x) {
    require_real({x}, "it");
    return b.as(x, !is_whole(x.type()) ? x.type() : info(x.type()).bytes <= 2 ? ElementType::f32 : ElementType::f64);
}

// A fractional position is a double wherever the device has them.
Term fractional(Value positions) { return array_term(positions, Grade::widest); }

Term checked_width(Builder& b, const Term& term, const char* name) {
    const Term value = b.operand(term);
    require_real({value}, name);
    if (value.is_number()) b.require(binary(b, ">=", value, whole(0)), fmt::format("{} must be 0 or more", name));
    return value;
}

Term crossings(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]), level = b.operand(in[1]), hysteresis = checked_width(b, in[2], "hysteresis");
    const std::string slope = word_of(in[3], "slope", {"rising", "falling", "both"});
    require_real({level}, "level");
    b.begin_list();
    const Value samples = floating_samples(b, x);
    const ElementType type = samples.type();
    const Value above = graph::map({type, "$0 - $1"}, {samples, b.as(level, type)});
    const int axis = above.last_axis();
    const Value before = graph::slice(above, axis, 0, -1), after = graph::slice(above, axis, 1, graph::beyond);
    const auto passes = [&](bool rises) {
        const Value distance = rises ? above : graph::map({type, "-$0"}, {above});
        Value side =
            graph::map({ElementType::i32, "$0 < -$1 ? -1 : $0 < 0 ? 0 : 1"}, {distance, b.as(hysteresis, type)});
        if (!hysteresis.is_literal() || !hysteresis.quantity().is(0)) side = graph::latest_nonzero(side);
        return graph::map({ElementType::u8, rises ? "$0 < 0 && $1 >= 0" : "$0 < 0 && $1 <= 0"},
                          {graph::slice(side, axis, 0, -1), after});
    };
    const bool is_one_way = slope == "rising" || slope == "falling";
    const Value flags = is_one_way ? passes(slope == "rising")
                                   : graph::map({ElementType::u8, "$0 | $1"}, {passes(true), passes(false)});
    const Ordered order(b, flags, flags.rank(), true);
    Terms indices = order.where(flags);
    const auto at_events = [&](Value values) {
        return graph::convert(graph::selected(order.flat(values), 0, order.flat(flags), order.is_interleaved),
                              ElementType::f64);
    };
    indices.back() = fractional(
        graph::map({ElementType::f64, "$0 + (isinf($1) ? $1 != 0 : $1 / ($1 - $2))"},
                   {graph::convert(indices.back().array, ElementType::f64), at_events(before), at_events(after)}));
    return indices.size() == 1 ? indices[0] : index_tuple(indices);
}

// A record starts from the first sample at or after its position.
Value first_samples(Builder& b, const Term& positions) {
    const Term at = b.array(positions);
    require_real({at}, "at");
    if (at.logical) refuse("at is a comparison; flatnonzero() gives the positions at which it holds");
    const Value whole_at = is_whole(at.type()) ? at.array : graph::map({at.type(), "ceil($0)"}, {at.array});
    return graph::map({ElementType::i64, "clamp($0, -(1L << 53), 1L << 53)"},
                      {graph::map(conversion(at.type(), ElementType::i64), {whole_at})});
}

Term records(Builder& b, const Terms& in) {
    const Term x = b.signal(in[0]);
    const int64_t length = b.size(in[2], "length", 1), before = b.size(in[3], "before", -INT32_MAX);
    const auto is_array = [](const Term& item) { return static_cast<bool>(item.array); };
    if (in[1].text != "(" || std::none_of(in[1].items.begin(), in[1].items.end(), is_array))
        return x.with(graph::records(x.array, first_samples(b, in[1]), length, before, 1));
    const Terms& indices = in[1].items;
    if (static_cast<int>(indices.size()) != x.rank())
        refuse("at has {} indices, but x has the shape {}; give one for each axis, or only the positions",
               indices.size(), graph::spelled(x.shape()));
    const Shape channels = without(x.shape(), x.rank() - 1);
    if (!graph::is_static(channels))
        refuse("the channels of x may not vary in number, but its shape is {}", graph::spelled(x.shape()));
    Value places = first_samples(b, indices.back());
    for (int axis = 0; axis + 1 < x.rank(); ++axis) {
        places = graph::map({ElementType::i64, "$0 * $1 + $2"},
                            {places, graph::number(b.graph, channels[axis], ElementType::i64),
                             within_length(b, b.array(indices[axis]), channels[axis])});
    }
    return x.with(graph::records(graph::flatten(graph::move_axis(x.array, x.rank() - 1, 0)), places, length, before,
                                 element_count(channels)));
}

// SciPy's: the least, or the least and the most, either of which may be None.
std::array<Value, 2> bounds_of(Builder& b, const Term& condition, const char* name, Value x, const Ordered& rows) {
    const bool is_pair = condition.is_tuple() && condition.items.size() == 2;
    std::array<Value, 2> bounds;
    for (const int end : {0, 1}) {
        const Term given = is_pair ? condition.items[end] : end == 0 ? condition : Term();
        if (given.is_none()) continue;
        require_real({b.operand(given)}, name);
        Value bound = b.as(b.operand(given), ElementType::f64);
        if (bound.rank() > x.rank() || graph::broadcast_shapes(x.shape(), bound.shape()) != x.shape())
            refuse("{} has the shape {}, which does not broadcast to that of x, {}", name,
                   graph::spelled(bound.shape()), graph::spelled(x.shape()));
        while (bound.rank() < x.rank()) bound = graph::with_unit_axis(bound, 0);
        const Shape channels = without(bound.shape(), x.last_axis());
        if (std::all_of(channels.begin(), channels.end(), [](int64_t length) { return length == 1; })) {
            bounds[end] = graph::reshape(bound, {1, bound.shape().back()});
            continue;
        }
        for (int axis = 0; axis < x.last_axis(); ++axis) {
            const Value each = graph::along_axis(graph::counter(b.graph, graph::length_of(x, axis)), axis, x.rank());
            bound = graph::map({ElementType::f64, "$0"}, {bound, each});
        }
        bounds[end] = rows.flat(bound);
    }
    return bounds;
}

Term find_peaks(Builder& b, const Terms& in) {
    using Conditions = graph::PeakConditions;
    using Result = graph::PeakResult;
    const Term x = b.signal(in[0]);
    if (has_prefix(b) && x.rank() != 1)
        refuse("x must have one axis, but is {}; without its prefix, find_peaks takes channels", describe(x));
    b.begin_list();
    const Value samples = floating_samples(b, x);
    const Ordered rows(b, samples, x.rank() - 1, true);
    const Term &height = in[1], &threshold = in[2], &prominence = in[4], &width = in[5], &plateau_size = in[8];
    Conditions conditions{
        {bounds_of(b, plateau_size, "plateau_size", samples, rows), bounds_of(b, height, "height", samples, rows),
         bounds_of(b, threshold, "threshold", samples, rows), bounds_of(b, prominence, "prominence", samples, rows),
         bounds_of(b, width, "width", samples, rows)}};
    const auto rounded_up = [&](const Term& term, const char* name, bool may_be_one) {
        const double value = b.fixed(term, name);
        if (!(value > 1 || (may_be_one && value == 1)))
            refuse("{} is {}; use {}", name, value, may_be_one ? "1 or more" : "more than 1");
        return static_cast<int64_t>(std::min(std::ceil(value), 0x1p31));
    };
    if (!in[3].is_none()) conditions.distance = rounded_up(in[3], "distance", true);
    const bool has_bases = !prominence.is_none() || !width.is_none();
    if (has_bases && !in[6].is_none()) conditions.reach = rounded_up(in[6], "wlen", false) / 2;
    if (!in[7].is_number()) refuse("rel_height must be a number, not {}", describe(in[7]));
    conditions.relative_height = checked_width(b, in[7], "rel_height").quantity();
    conditions.is_interleaved = rows.is_interleaved;
    if (has_bases && in[6].is_none() && b.in_stream()) {
        const std::optional<graph::Length> along = b.timeline->block_of(samples).lengths.back();
        if (along && along->is_time())
            refuse(
                "a peak's bases may lie anywhere in the signal, so in a stream prominence and width need wlen, the "
                "samples around a peak in which to look");
    }

    const graph::Node* found = graph::peaks(rows.flat(samples), conditions).node;
    const auto result = [&](Result which) { return Value{found, static_cast<int>(which)}; };
    const auto level = [&](Result which) {
        return is_whole(x.type()) ? array_term(b.as(array_term(result(which)), b.common_type({x}, true)), x.grade)
                                  : x.with(graph::map(conversion(ElementType::f64, x.type()), {result(which)}));
    };
    Term properties = tuple_term({});
    const auto add = [&](const char* name, const Term& values) {
        properties.names.emplace_back(name);
        properties.items.push_back(values);
    };
    add("channel", x.rank() <= 2 ? index_term(result(Result::row)) : index_tuple(rows.indices(result(Result::row))));
    if (!plateau_size.is_none()) {
        add("plateau_sizes", index_term(graph::map({ElementType::i64, "$1 - $0 + 1"},
                                                   {result(Result::left_edge), result(Result::right_edge)})));
        add("left_edges", index_term(result(Result::left_edge)));
        add("right_edges", index_term(result(Result::right_edge)));
    }
    if (!height.is_none()) add("peak_heights", level(Result::height));
    if (!threshold.is_none()) {
        add("left_thresholds", level(Result::left_threshold));
        add("right_thresholds", level(Result::right_threshold));
    }
    if (has_bases) {
        add("prominences", level(Result::prominence));
        add("left_bases", index_term(result(Result::left_base)));
        add("right_bases", index_term(result(Result::right_base)));
    }
    if (!width.is_none()) {
        add("widths", fractional(result(Result::width)));
        add("width_heights", level(Result::width_height));
        add("left_ips", fractional(result(Result::left_ip)));
        add("right_ips", fractional(result(Result::right_ip)));
    }
    Term both = tuple_term({index_term(result(Result::position)), properties});
    both.names = {"peaks", "properties"};
    return both;
}

}  // namespace

void add_lists(Builtins& table) {
    table.emplace("nonzero", nonzero);
    table.emplace("bincount", bincount);
    table.emplace("crossings", crossings);
    table.emplace("records", records);
    table.emplace("find_peaks", find_peaks);
}

}  // namespace clw::formula
