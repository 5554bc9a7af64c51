#include <algorithm>

#include "fft/host_math.hpp"
#include "formula/graph/precision.hpp"

namespace clw::graph {
namespace {

constexpr int most_factors = 6;

ElementType in_precision(ElementType type, ElementType precision) {
    return is_complex(type) ? complex_type(precision) : precision;
}

// x without its one factor that is a table, which goes to `window`; null if it has none.
Value without_window(Value x, Value& window, int factors = most_factors) {
    const Operation* operation = operation_of(x);
    const size_t linear_inputs = is_product(x) ? 2 : operation && operation->expression == "$0 / $1" ? 1 : 0;
    for (size_t i = 0; i < linear_inputs && factors > 0; ++i) {
        const Value factor = x.node->inputs[i];
        if (!is_complex(factor.type()) && tabulation_of(factor) && factor.shape().back() != 1) {
            window = factor;
            return is_product(x) ? x.node->inputs[1 - i]
                                 : rebuilt(*x.node, with(x.node->inputs, 0, number(x.graph(), 1, factor.type())), {});
        }
        if (const Value rest = without_window(factor, window, factors - 1))
            return rebuilt(*x.node, with(x.node->inputs, static_cast<int>(i), rest), {});
    }
    return {};
}

// The transform of a window, or of so many ones, made on the host in double.
Value response_to(Value window, const Quantity& samples, const Transformation& step, Graph& graph,
                  ElementType precision) {
    const Tabulation ones{
        "ones", [](const auto& numbers) { return std::vector<Number>(static_cast<size_t>(numbers[0].real()), 1.0); }};
    const Tabulation shape = window ? *tabulation_of(window) : ones;
    Quantities numbers{step.kind == FftKind::real_forward ? step.length / 2 + 1 : step.length, step.length};
    for (const Quantity& number : window ? window.node->numbers : Quantities{samples}) numbers.push_back(number);
    const auto tabulate = [tabulate = shape.tabulate, forward = is_forward(step.kind)](const std::vector<Number>& all) {
        HostValues values = tabulate({all.begin() + 2, all.end()});
        values.resize(static_cast<size_t>(std::max(all[1].real(), 1.0)));
        values = host_dft(std::move(values));
        for (Number& value : values) value = forward ? value : std::conj(value) / static_cast<double>(values.size());
        values.resize(static_cast<size_t>(all[0].real()));
        return values;
    };
    return table(graph, fmt::format("transform {} of {}", static_cast<int>(step.kind), shape.name),
                 complex_type(precision), numbers, tabulate);
}

// The transform of ones that fill the axis.
Value impulse(const Transformation& step, Graph& graph, ElementType precision) {
    const Quantity bins =
        step.kind == FftKind::real_forward ? less(0, step.length) * (step.length / 2 + 1) : step.length;
    return map({precision, "$0 == 0 ? $1 : 0"},
               {positions(graph, bins), number(graph, is_forward(step.kind) ? step.length : 1, precision)});
}

}  // namespace

Value typical(Value x, int axis, const Quantity& from, const Quantity& to) {
    const auto at = [&](const Quantity& position) { return with_unit_axis(pick(x, axis, position), axis); };
    const Value middle = at((from + to) / 2);
    if (is_complex(x.type())) return middle;
    return map({x.type(), "($0 < $1) == ($1 < $2) ? $1 : ($1 < $0) == ($0 < $2) ? $0 : $2", {}, true},
               {at(from), middle, at(to - 1)});
}

Value less_offset(Value x, Value offset, ElementType precision) {
    if (!is_whole(x.type())) return convert(map({x.type(), "$0 - $1"}, {x, offset}), in_precision(x.type(), precision));
    const char* bits = info(x.type()).bytes == 8 ? "ulong" : "uint";
    return map({precision, fmt::format("$0 < $1 ? -({0})(({1})$1 - ({1})$0) : ({0})(({1})$0 - ({1})$1)",
                                       info(precision).cl_name, bits)},
               {x, offset});
}

Value transformed(Value x, const std::vector<Transformation>& steps, ElementType precision, bool minds_offset) {
    const auto transform = [&](Value values) {
        for (const Transformation& step : steps) values = fft(values, step.kind, step.axis, step.length);
        return values;
    };
    Value window;
    const bool may_have_window = steps.size() == 1 && steps[0].axis == x.last_axis();
    const Value unwindowed = minds_offset && may_have_window ? without_window(x, window) : Value();
    if (window && unwindowed.shape() != x.shape()) window = {};
    const Value samples = unconverted(window ? unwindowed : x);
    const bool is_more_precise =
        is_whole(samples.type()) || (is_double(samples.type()) && precision == ElementType::f32);
    const bool is_empty = std::count(x.shape().begin(), x.shape().end(), 0) > 0;
    if (!minds_offset || !is_more_precise || is_empty || steps.back().kind == FftKind::real_inverse)
        return transform(convert(x, in_precision(x.type(), precision)));

    Value offset = samples;
    for (const Transformation& step : steps) offset = typical(offset, step.axis, 0, length_of(samples, step.axis));
    Value rest = less_offset(samples, offset, precision);
    if (window) rest = multiply(rest, convert(window, precision));
    Value lost = convert(offset, in_precision(offset.type(), precision));
    for (const Transformation& step : steps) {
        const Quantity own = length_of(x, step.axis);
        const bool is_filled = same(own, step.length) || at_most(step.length, own).is(1);
        const Value response = is_filled && !window ? impulse(step, x.graph(), precision)
                                                    : response_to(window, own, step, x.graph(), precision);
        lost = multiply(lost, along_axis(response, step.axis, x.rank()));
    }
    const Value y = transform(rest);
    return map({y.type(), "$0 + $1"}, {y, convert(lost, y.type())});
}

}  // namespace clw::graph
