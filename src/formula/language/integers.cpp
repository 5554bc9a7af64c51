#include "formula/language/integers.hpp"

#include <algorithm>
#include <cmath>

#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

constexpr double most_whole_factors = 16;  // a power up to this is a chain of products

double magnitude_of(const Span& span) { return std::max(-span.low, span.high); }

// A 64-bit end that has been rounded counts as passed.
bool holds(ElementType type, const Span& span) {
    const IntegerRange range = integer_range(type);
    return span.high < range.end && (type == ElementType::i64 ? span.low > range.lowest : span.low >= range.lowest);
}

// Not narrower than `least`. None if no type holds the span.
std::optional<ElementType> type_for(ElementType least, const Span& span) {
    for (const ElementType type : {least, ElementType::i16, ElementType::i32, ElementType::i64, ElementType::u64}) {
        if (info(type).bytes >= info(least).bytes && holds(type, span)) return type;
    }
    return std::nullopt;
}

Span product_of(const Span& a, const Span& b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [low, high] =
        std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
    return {low, high};
}

Span span_of_result(const std::string& op, const Terms& operands) {
    const Span a = span_of(operands[0]), b = span_of(operands[1]);
    if (op == "+") return {a.low + b.low, a.high + b.high};
    if (op == "-") return {a.low - b.high, a.high - b.low};
    if (op == "//")
        return b.low < 0 && b.high >= -1 ? Span{-magnitude_of(a), magnitude_of(a)}
                                         : Span{-magnitude_of(a) / 2, magnitude_of(a) / 2}.with(a);
    if (op == "**") {
        const double most = std::pow(std::max(magnitude_of(a), 1.0), std::max(b.high, 0.0));
        return {a.low < 0 ? -most : 0, most};
    }
    const bool is_square = operands[0].array && operands[0].array == operands[1].array;
    return is_square ? Span{0, product_of(a, b).high} : product_of(a, b);
}

// Signed overflow is undefined in OpenCL C.
std::string wrapping(const std::string& op, ElementType type) {
    return fmt::format("({0})(({1})$0 {2} ({1})$1)", info(type).cl_name, info(type).bytes == 8 ? "ulong" : "uint", op);
}

// A division by 0, or of the least value by -1, would trap on a CPU.
std::string whole_division(const std::string& op, ElementType type) {
    if (is_unsigned(type)) return op == "%" ? "$1 == 0 ? 0 : $0 % $1" : "$1 == 0 ? 0 : $0 / $1";
    const std::string rounds_up = "($0 % $1 != 0 && ($0 < 0) != ($1 < 0))";
    if (op == "%") return "$1 == 0 || $1 == -1 ? 0 : $0 % $1 + (" + rounds_up + " ? $1 : 0)";
    return "$1 == 0 || $1 == -1 ? " + wrapping("*", type) + " : $0 / $1 - " + rounds_up;
}

Term unchecked(Term x) {
    if (x.array) x.array = graph::wrapped_form(x.array);
    return x;
}

Term spanning(Term x, const Span& span) {
    x.span = span;
    return x;
}

// Shifts and masks keep the type, and are the ways to ask for wrapping.
Term on_bits(Builder& b, const std::string& op, Terms operands, ElementType type) {
    if (op == "&" || op == "<<") operands[0] = unchecked(operands[0]);
    if (op == "&") operands[1] = unchecked(operands[1]);
    // OpenCL takes the count modulo the width; NumPy shifts everything out.
    const std::string within = fmt::format("$1 >= 0 && $1 < {} ? ", 8 * info(type).bytes);
    const std::string expression = op == "<<"   ? within + wrapping(op, type) + " : 0"
                                   : op == ">>" ? within + "$0 >> $1 : -($0 < 0)"
                                                : wrapping(op, type);
    Term result = b.apply({type, expression}, operands, type);
    const Span first = span_of(operands[0]), second = span_of(operands[1]);
    if (op == "&" && (first.low >= 0 || second.low >= 0))
        result.span = Span{0, std::min({first.low >= 0 ? first.high : INFINITY,
                                        second.low >= 0 ? second.high : INFINITY, span_of(result).high})};
    if (op == ">>" && second.low >= 0) {
        const double scale = std::exp2(-second.low);
        result.span = Span{std::floor(first.low * scale), std::floor(first.high * scale)}.with({0, 0});
    }
    return result;
}

Term whole_power(Builder& b, const Term& x, int exponent) {
    if (exponent == 1) return x;
    const Term half = whole_power(b, binary(b, "*", x, x), exponent / 2);
    return exponent % 2 == 0 ? half : binary(b, "*", half, x);
}

Term natural_exponent(Builder& b, Term exponent) {
    const char* message =
        "an integer cannot have the negative exponent {0}; convert it to floating point, as in 1.0 * x";
    if (span_of(exponent).low >= 0) return exponent;
    const Value values = b.array(exponent).array;
    const Span span = span_of(exponent);
    exponent =
        array_term(graph::check(values, graph::map({ElementType::u8, "$0 >= 0"}, {values}), {values, values}, message),
                   grade_of({exponent}));
    return spanning(exponent, {0, span.high});
}

ElementType widest_for(ElementType least, const Span& span) {
    return least == ElementType::u64 && span.low >= 0 ? ElementType::u64 : ElementType::i64;
}

}  // namespace

Term on_integers(Builder& b, const std::string& op, const Terms& given, ElementType type) {
    if (op == "&" || op == "|" || op == "^" || op == "<<" || op == ">>") return on_bits(b, op, given, type);
    Terms operands = given;
    const double exponent = operands[1].is_literal() ? operands[1].quantity().value.real() : 0;
    if (op == "**" && exponent >= 2 && exponent <= most_whole_factors)
        return whole_power(b, operands[0], static_cast<int>(exponent));
    const bool all_narrow = std::all_of(operands.begin(), operands.end(),
                                        [](const Term& x) { return x.is_number() || info(x.type()).bytes <= 2; });
    if (all_narrow && op != "//" && op != "%") type = op == "+" || op == "-" ? ElementType::i32 : ElementType::i64;
    for (const Term& operand : operands) {
        if (operand.is_literal() && !holds(type, span_of(operand)) && (op == "//" || op == "%"))
            type = ElementType::i64;
    }
    if (op == "%") return b.apply({type, whole_division(op, type)}, operands, type);
    if (op == "**") operands[1] = natural_exponent(b, operands[1]);

    const Span span = span_of_result(op, operands);
    const bool can_wrap = op != "//" || (span_of(operands[1]).low < 0 && span_of(operands[1]).high >= -1);
    const std::optional<ElementType> fitting = can_wrap ? type_for(type, span) : type;
    type = fitting.value_or(widest_for(type, span));
    const Operation operation = op == "**"   ? Operation{type, "whole_power($0, $1)", ElementType::f32}
                                : op == "//" ? Operation{type, whole_division(op, type)}
                                             : Operation{type, wrapping(op, type)};
    Values inputs;
    for (const Term& operand : operands) {
        const bool is_modular = op != "//" && !(op == "**" && !inputs.empty());
        const Value value = operand.is_number() ? b.as(operand, ElementType::i64)
                            : is_modular        ? graph::wrapped_form(operand.array)
                                                : operand.array;
        inputs.push_back(operand.is_literal() && holds(type, span_of(operand)) ? b.as(operand, type)
                                                                               : graph::convert(value, type));
    }
    Value result = graph::map(operation, inputs);
    if (!fitting) {
        const ElementType wide = b.precisions.wide;
        const std::string estimate = op == "**"   ? "pow($0, $1)"
                                     : op == "//" ? "$1 == 0 ? 0 : $0 / $1"
                                                  : "$0 " + op + " $1";
        result = graph::outgrown(result, b.apply({wide, estimate}, operands, wide).array);
    }
    return spanning(array_term(result, grade_of(operands)), span);
}

// PoCL's abs is undefined for the least integer, and NVIDIA's does not wrap that of 16 bits. This form is not turned
// into either.
Term whole_abs(Builder& b, const Term& x) {
    if (span_of(x).low >= 0) return x;
    const Span span{0, magnitude_of(span_of(x))};
    const std::optional<ElementType> fitting = span.high < 0x1p63 ? type_for(x.type(), span) : std::nullopt;
    const Value magnitude = graph::map({fitting.value_or(ElementType::i64), "(ulong)($0 < 0 ? ~$0 : $0) + ($0 < 0)"},
                                       {graph::wrapped_form(x.array)});
    const ElementType wide = b.precisions.wide;
    return spanning(
        array_term(fitting ? magnitude : graph::outgrown(magnitude, b.apply({wide, "fabs($0)"}, {x}, wide).array),
                   x.grade),
        span);
}

Term whole_fold(Builder& b, const Term& x, const Span& range, const std::function<Value(Value)>& fold) {
    const ElementType type = is_unsigned(x.type()) && info(x.type()).bytes >= 4 ? ElementType::u64 : ElementType::i64;
    Value result = fold(graph::convert(graph::wrapped_form(x.array), type));
    if (!holds(type, range))
        result = graph::outgrown(result, fold(b.as(x, b.precisions.wide)), fold(b.as(x, b.common_type({x}, true))));
    return spanning(array_term(result, x.grade), range);
}

}  // namespace clw::formula
