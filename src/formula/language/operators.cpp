#include "formula/language/operators.hpp"

#include <algorithm>
#include <cmath>

#include "formula/language/integers.hpp"

namespace clw::formula {
namespace {

using NumberKind = Scalar::Kind;
using graph::elementary;

constexpr double most_multiplied = 16;  // a power up to this is a chain of products

// An operator is an operand of the host's calculations, by its place here.
constexpr const char* binary_symbols[] = {"+", "-", "*", "/", "//", "%", "**", "<<", ">>",
                                          "&", "|", "^", "<", "<=", ">", ">=", "==", "!="};
Term code_for(const std::string& op) {
    return whole(std::find(std::begin(binary_symbols), std::end(binary_symbols), op) - std::begin(binary_symbols));
}
std::string_view operator_of(Number code) { return binary_symbols[static_cast<int>(code.real())]; }

bool is_comparison(std::string_view op) {
    return op == "<" || op == "<=" || op == ">" || op == ">=" || op == "==" || op == "!=";
}
bool is_shift(std::string_view op) { return op == "<<" || op == ">>"; }
bool is_mask(std::string_view op) { return op == "&" || op == "|" || op == "^"; }

double real_result(std::string_view op, double a, double b) {
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (op == "/") return a / b;
    if (op == "**") return std::pow(a, b);
    if (is_shift(op)) return std::floor(a * std::exp2(op == "<<" ? b : -b));
    if (op == "%" || op == "//") {
        double rest = std::fmod(a, b);
        if (rest != 0 && (rest < 0) != (b < 0)) rest += b;
        return op == "%" ? rest : b == 0 ? a / b : std::rint((a - rest) / b);
    }
    if (is_mask(op)) {
        if (!(std::abs(a) <= 0x1p53 && std::abs(b) <= 0x1p53)) refuse("{} takes whole numbers up to 2**53", op);
        const auto x = static_cast<int64_t>(a);
        const auto y = static_cast<int64_t>(b);
        return static_cast<double>(op == "&" ? x & y : op == "|" ? x | y : x ^ y);
    }
    if (op == "==" || op == "!=") return (a == b) == (op == "==");
    return (op[0] == '<' ? a < b : a > b) || (op.size() == 2 && a == b);
}

Number complex_result(std::string_view op, Number a, Number b) {
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (op == "/") return a / b;
    if (op == "**") return b == 0.0 ? 1 : std::pow(a, b);
    return (a == b) == (op == "==") ? 1 : 0;
}

// Whether a double holds what these whole numbers give.
bool is_exact(const std::string& op, double a, double b) {
    const double result = real_result(op, a, b);
    if (std::abs(result) < 0x1p53) return true;
    if (op == "*") return std::fma(a, b, -result) == 0;
    if (op == "+" || op == "-")
        return result - a == (op == "+" ? b : -b) && real_result(op == "+" ? "-" : "+", result, b) == a;
    while (std::isfinite(a) && std::fmod(a, 2) == 0) a /= 2;
    return std::isfinite(result) && (op != "**" || std::abs(std::pow(a, b)) < 0x1p53);
}

Term on_numbers(Builder& b, const std::string& op, const Terms& operands) {
    const NumberKind common = std::max(operands[0].number.kind, operands[1].number.kind);
    const bool inverts = op == "**" && (operands[1].quantity().value.real() < 0 || !operands[1].is_literal());
    const bool rounds = common == NumberKind::whole && operands[0].is_literal() && operands[1].is_literal() &&
                        op != "//" && op != "%" &&
                        !is_exact(op, operands[0].quantity().value.real(), operands[1].quantity().value.real());
    const NumberKind kind = is_comparison(op)                ? NumberKind::whole
                            : op == "/" || inverts || rounds ? std::max(common, NumberKind::real)
                                                             : common;
    const Terms all{operands[0], operands[1], code_for(op)};
    if (common == NumberKind::complex)
        return b.derive(kind, all, [](const Number* in) { return complex_result(operator_of(in[2]), in[0], in[1]); });
    if (kind == NumberKind::whole && (op == "%" || op == "//")) {
        return b.derive(kind, all, [](const Number* in) -> Number {
            return in[1] == 0.0 ? 0 : real_result(operator_of(in[2]), in[0].real(), in[1].real());
        });
    }
    return b.derive(kind, all, [](const Number* in) -> Number {
        return real_result(operator_of(in[2]), in[0].real(), in[1].real());
    });
}

// Of I64, or of U64.
bool is_in_range(Number x, Number has_sign) {
    return has_sign != 0.0 ? x.real() >= -0x1p63 && x.real() < 0x1p63 : x.real() >= 0 && x.real() < 0x1p64;
}

Number pivot_beside(const Number* in) { return is_in_range(in[0], in[1]) ? std::floor(in[0].real()) : 0; }

// Takes the number, whether the integers have a sign, the operator, and whether the number comes first.
Number answers_around(const Number* in) {
    const double x = in[0].real();
    const auto answer = [&](double y) {
        return in[3] != 0.0 ? real_result(operator_of(in[2]), x, y) : real_result(operator_of(in[2]), y, x);
    };
    if (!is_in_range(in[0], in[1])) return 7 * answer(0);
    return answer(-HUGE_VAL) + 2 * answer(std::floor(x)) + 4 * answer(HUGE_VAL);
}

// Integers against any real number, without floating point, in which single would keep 24 bits of a sample counter.
// The host picks an integer beside the number, and gives a bit each for the answer below, at and above that integer.
Term exact_comparison(Builder& b, const std::string& op, const Term& integers, const Term& number, bool number_first) {
    const bool has_sign = integers.type() != ElementType::u64;
    const Term pivot = b.derive(NumberKind::whole, {number, whole(has_sign)}, pivot_beside);
    const Term answers =
        b.derive(NumberKind::whole, {number, whole(has_sign), code_for(op), whole(number_first)}, answers_around);
    return b.apply({ElementType::u8, "($0 < $1 ? $2 : $0 == $1 ? $2 / 2 : $2 / 4) % 2"}, {integers, pivot, answers},
                   has_sign ? ElementType::i64 : ElementType::u64);
}

Term comparison(Builder& b, const std::string& op, const Terms& operands) {
    const ElementType type = b.common_type(operands);
    const bool number_first = operands[0].is_number();
    const Term& array = operands[number_first ? 1 : 0];
    const Term& other = operands[number_first ? 0 : 1];
    if (other.is_number() && is_whole(array.type()) && !is_complex(type))
        return exact_comparison(b, op, array, other, number_first);
    const std::string expression = !is_complex(type) ? "$0 " + op + " $1"
                                   : op == "=="      ? "$0.x == $1.x && $0.y == $1.y"
                                                     : "$0.x != $1.x || $0.y != $1.y";
    return b.apply({ElementType::u8, expression}, operands, type);
}

Value whole_power(Value x, int exponent) {
    if (exponent == 1) return x;
    const Value half = whole_power(graph::multiply(x, x), exponent / 2);
    return exponent % 2 == 0 ? half : graph::multiply(half, x);
}

Term floating_power(Builder& b, const Terms& operands, ElementType type) {
    const Term& power = operands[1];
    const double exponent = power.is_literal() && !is_complex(power) ? power.quantity().value.real() : 0;
    if (exponent != 0 && exponent == std::trunc(exponent) && std::abs(exponent) <= most_multiplied) {
        const Term positive =
            array_term(whole_power(b.as(operands[0], type), static_cast<int>(std::abs(exponent))), grade_of(operands));
        return exponent > 0 ? positive : binary(b, "/", whole(1), positive);
    }
    if (is_complex(type)) return b.apply(elementary("power", type, 2, type), operands, type);
    return b.apply(exponent == 0.5 ? graph::square_root(type) : Operation{type, "pow($0, $1)", {}, true}, operands,
                   type);
}

Term on_floats(Builder& b, const std::string& op, const Terms& operands, ElementType type) {
    if (op == "**") return floating_power(b, operands, type);
    if (op == "//" || op == "%")
        return b.apply(elementary(op == "%" ? "remainder" : "floor_divide", type, 2, type), operands, type);
    if (op == "+" || op == "-") return b.apply({type, "$0 " + op + " $1"}, operands, type);
    if (op == "/" && is_complex(operands[1])) return b.apply(elementary("divide", type, 2, type), operands, type);
    // A real factor or divisor stays real, which halves the work.
    const Value left = b.in_precision_of(operands[0], type);
    const Value right = b.in_precision_of(operands[1], type);
    return array_term(op == "*" ? graph::multiply(left, right) : graph::map(graph::division(type), {left, right}),
                      grade_of(operands));
}

// A sum with a floating value can cancel, so integers that single does not hold are wide there, whatever they came
// from.
void keep_digits(Builder& b, Terms& operands) {
    if (is_whole(b.common_type(operands))) return;
    for (Term& x : operands) {
        if (x.array && is_whole(x.type()) && x.grade == Grade::fixed &&
            std::max(-span_of(x).low, span_of(x).high) > 0x1p24)
            x.grade = Grade::wide;
    }
}

// Without fp64, BLAS has no wide values, and their products are summed as any terms are.
Term matrix_product(Builder& b, const Terms& operands) {
    const ElementType type = b.common_type(operands, true);
    const Value left = b.as(operands[0], type), right = b.as(operands[1], type);
    Value product = graph::matrix_product(left, right);
    if (is_double(type) && !b.precisions.has_fp64) {
        const Value terms =
            right.rank() == 1 ? graph::multiply(left, right)
            : left.rank() == 1
                ? graph::multiply(left, graph::move_axis(right, right.rank() - 2, right.last_axis()))
                : graph::multiply(graph::with_unit_axis(left, left.last_axis()),
                                  graph::with_unit_axis(graph::move_axis(right, right.rank() - 2, right.last_axis()),
                                                        right.rank() - 2));
        product = graph::fold(terms, Reduction::sum, terms.last_axis());
    }
    return array_term(product, grade_of(operands));
}

// Bound numbers are floats, but one that is whole may be a shift or a mask.
Terms as_bits(Builder& b, const std::string& op, Terms operands) {
    const char* hint = op == "^" ? "; ^ is exclusive or, and a power is written **"
                                 : "; put comparisons in brackets, or cast with int32()";
    if (op == "^" && all_numbers(operands)) refuse("^ between two numbers is refused{}", hint);
    const std::string both = describe(operands[0]) + " and " + describe(operands[1]);
    for (Term& operand : operands) {
        if (!operand.is_number() || operand.number.kind != NumberKind::real || operand.is_literal()) continue;
        operand = b.derive(NumberKind::whole, {operand, code_for(op)}, [](const Number* in) {
            if (in[0].real() != std::trunc(in[0].real()))
                refuse("{} takes whole numbers, not {}", operator_of(in[1]), in[0].real());
            return in[0];
        });
    }
    if (!is_whole(b.common_type(operands))) refuse("{} takes integers, not {}{}", op, both, hint);
    return operands;
}

}  // namespace

Term binary(Builder& b, std::string_view symbol, const Term& left, const Term& right) {
    const std::string op(symbol);
    if ((op == "==" || op == "!=") && (left.is_word() || right.is_word()) && !left.array && !right.array)
        return truth_term((left.is_word() && right.is_word() && left.text == right.text) == (op == "==") ? 1 : 0);
    // Python would join or repeat lists.
    if ((op == "+" || op == "*") && (left.is_tuple() || right.is_tuple()) && !left.array && !right.array) {
        refuse("{} is not defined for a tuple or list without an array; use array([...])", op);
    }
    Terms operands{b.operand(left), b.operand(right)};
    if (op == "@") return matrix_product(b, operands);
    if (is_mask(op) || is_shift(op)) operands = as_bits(b, op, operands);
    if (op == "%" || op == "//" || op[0] == '<' || op[0] == '>') require_real(operands, op);
    if (op == "+" || op == "-") keep_digits(b, operands);
    const ElementType type =
        b.common_type(operands, op == "/" || (op == "**" && right.is_number() && right.quantity().value.real() < 0));
    Term result = all_numbers(operands) ? on_numbers(b, op, operands)
                  : is_comparison(op)   ? comparison(b, op, operands)
                  : is_whole(type)      ? on_integers(b, op, operands, type)
                                        : on_floats(b, op, operands, type);
    result.logical = is_comparison(op) || ((is_mask(op) || op == "*") && left.logical && right.logical);
    result.counts_truths = op == "+" && (left.logical || left.counts_truths) && (right.logical || right.counts_truths);
    if (result.is_number() && !result.logical) result.span = left.span ? left.span : right.span;
    return result;
}

Term unary(Builder& b, std::string_view symbol, const Term& operand) {
    if (operand.is_tuple()) refuse("{} is not defined for a tuple or list; use array([...])", symbol);
    Term x = b.operand(operand);
    if (symbol == "+") return x;
    if (symbol == "~") {
        if (x.logical) return binary(b, "==", x, whole(0));
        if (x.counts_truths) refuse("a sum of comparisons counts them, so ~ would not mean \"not\"; join them with |");
        if (!is_whole(b.common_type({x}))) refuse("~ takes integers or a comparison, not {}", describe(x));
        return x.is_number() ? binary(b, "-", whole(-1), x) : b.apply({x.type(), "~$0"}, {x}, x.type());
    }
    if (x.is_number())
        return b.derive(x.number.kind, {x},
                        [](const Number* in) { return in[0].imag() == 0 ? Number(-in[0].real()) : -in[0]; });
    return is_whole(x.type()) ? binary(b, "-", whole(0), x) : b.apply({x.type(), "-$0"}, {x}, x.type());
}

}  // namespace clw::formula
