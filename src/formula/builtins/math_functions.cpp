// Element-wise functions.
#include <algorithm>
#include <cmath>
#include <limits>

#include "fft/host_math.hpp"
#include "formula/builtins/builtins.hpp"
#include "formula/language/integers.hpp"

namespace clw::formula {
namespace {

using NumberKind = Scalar::Kind;
using graph::Arithmetic;

#define REAL(name) [](const Number* x) -> Number { return std::name(x[0].real()); }
#define BOTH(name) REAL(name), [](const Number* z) { return std::name(z[0]); }

// Of floating values. One that takes complex values has their version in cl/elementary.cl, under its own name.
struct Smooth {
    const char* name;
    const char* expression;
    Arithmetic on_reals;
    Arithmetic on_complex = nullptr;
};

std::vector<Smooth> smooth_functions() {
    return {
        {"exp", "exp($0)", BOTH(exp)},
        {"log", "log($0)", BOTH(log)},
        {"log10", "log10($0)", BOTH(log10)},
        {"log2", "log2($0)", REAL(log2), [](const Number* z) { return std::log(z[0]) / std::log(2.0); }},
        {"sqrt", "sqrt($0)", BOTH(sqrt)},
        {"sin", "sin($0)", BOTH(sin)},
        {"cos", "cos($0)", BOTH(cos)},
        {"tan", "tan($0)", BOTH(tan)},
        {"sinh", "sinh($0)", BOTH(sinh)},
        {"cosh", "cosh($0)", BOTH(cosh)},
        {"tanh", "tanh($0)", BOTH(tanh)},
        {"arcsin", "asin($0)", REAL(asin)},
        {"arccos", "acos($0)", REAL(acos)},
        {"arctan", "atan($0)", REAL(atan)},
        {"arcsinh", "asinh($0)", REAL(asinh)},
        {"arccosh", "acosh($0)", REAL(acosh)},
        {"arctanh", "atanh($0)", REAL(atanh)},
        {"exp2", "exp2($0)", REAL(exp2)},
        {"expm1", "expm1($0)", REAL(expm1)},
        {"log1p", "log1p($0)", REAL(log1p)},
        {"erf", "erf($0)", REAL(erf)},
        {"sinc", "$0 == 0 ? 1 : sinpi($0) / radians(180 * $0)",
         [](const Number* x) -> Number { return x[0] == 0.0 ? 1 : std::sin(pi * x[0].real()) / (pi * x[0].real()); }},
        {"deg2rad", "radians($0)", [](const Number* x) { return x[0] * (pi / 180); }},
        {"rad2deg", "degrees($0)", [](const Number* x) { return x[0] * (180 / pi); }},
    };
}

Term smooth(Builder& b, const Smooth& function, const Term& x) {
    if (!function.on_complex) require_real({x}, function.name);
    if (x.is_number() && !is_complex(x)) return b.derive(NumberKind::real, {x}, function.on_reals);
    if (x.is_number()) return b.derive(NumberKind::complex, {x}, function.on_complex);
    const ElementType type = b.common_type({x}, true);
    if (function.name == std::string_view("sqrt") && !is_complex(type))
        return b.apply(graph::square_root(type), {x}, type);
    return b.apply(is_complex(type) ? graph::elementary(function.name, type, 1, type)
                                    : Operation{type, function.expression, {}, true},
                   {x}, type);
}

// A real function that keeps the type. Without `on_integers`, integers are left as they are.
Implementation keeping_type(const char* name, Arithmetic on_numbers, const char* on_floats,
                            const char* on_integers = nullptr) {
    return [=](Builder& b, const Terms& in) {
        Term x = b.operand(in[0]);
        require_real({x}, name);
        if (x.is_number()) return b.derive(x.number.kind, {x}, on_numbers);
        if (is_whole(x.type()) && !on_integers) return x;
        return b.apply({x.type(), is_whole(x.type()) ? on_integers : on_floats}, {x}, x.type());
    };
}

// A real function of complex values. `of_real` serves all others.
Implementation real_part(Arithmetic on_numbers, const std::function<Operation(ElementType)>& operation,
                         const std::function<Term(Builder&, const Term&)>& of_real) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.operand(in[0]);
        if (!is_complex(x)) return of_real(b, x);
        if (x.is_number()) return b.derive(NumberKind::real, {x}, on_numbers);
        return b.apply(operation(x.type()), {x}, x.type());
    };
}

std::function<Operation(ElementType)> giving_part(const char* expression) {
    return [=](ElementType type) { return Operation{info(type).part, expression}; };
}

void add_complex_parts(Builtins& table) {
    const Implementation real_abs = keeping_type("abs", REAL(abs), "fabs($0)");
    table.emplace("abs", real_part([](const Number* z) -> Number { return std::abs(z[0]); },
                                   [](ElementType t) { return graph::elementary("abs", t, 1, info(t).part); },
                                   [=](Builder& b, const Term& x) {
                                       return x.array && is_whole(x.type()) ? whole_abs(b, x) : real_abs(b, {x});
                                   }));
    table.emplace("abs2", real_part([](const Number* z) -> Number { return std::norm(z[0]); },
                                    giving_part("$0.x * $0.x + $0.y * $0.y"),
                                    [](Builder& b, const Term& x) { return binary(b, "*", x, x); }));
    table.emplace("angle", real_part([](const Number* z) -> Number { return std::arg(z[0]); },
                                     [](ElementType t) {
                                         return Operation{info(t).part, "atan2($0.y, $0.x)", {}, true};
                                     },
                                     [](Builder& b, const Term& x) {
                                         return call(b, "arctan2", {whole(0), x});
                                     }));
    table.emplace("real", real_part([](const Number* z) -> Number { return z[0].real(); }, giving_part("$0.x"),
                                    [](Builder&, const Term& x) { return x; }));
    const Implementation zero = keeping_type(
        "imag", [](const Number*) { return Number(); }, "0", "0");
    table.emplace("imag", real_part([](const Number* z) -> Number { return z[0].imag(); }, giving_part("$0.y"),
                                    [=](Builder& b, const Term& x) { return zero(b, {x}); }));
    table.emplace("conj", [](Builder& b, const Terms& in) {
        Term x = b.operand(in[0]);
        if (!is_complex(x)) return x;
        if (x.is_number()) return b.derive(NumberKind::complex, {x}, [](const Number* z) { return std::conj(z[0]); });
        return b.apply(conjugate(x.type()), {x}, x.type());
    });
}

// A real function of two values. `floating` says whether integers become floating; if not, it picks one of the two.
Implementation of_two(const char* name, Arithmetic on_numbers, const char* expression, bool floating) {
    return [=](Builder& b, const Terms& in) {
        const Terms operands{b.operand(in[0]), b.operand(in[1])};
        require_real(operands, name);
        const ElementType type = b.common_type(operands, floating);
        const Term result = all_numbers(operands)
                                ? b.derive(is_whole(type) ? NumberKind::whole : NumberKind::real, operands, on_numbers)
                                : b.apply({type, expression, {}, floating}, operands, type);
        return floating ? result : picked_from(operands, result);
    };
}

Term truth(Builder& b, const Term& x) { return x.logical ? x : binary(b, "!=", x, whole(0)); }

Term where(Builder& b, const Terms& in) {
    if (in[1].is_none() && in[2].is_none()) return call(b, "nonzero", {in[0]});
    if (in[1].is_none() || in[2].is_none()) refuse("give both x and y, or neither");
    const Term condition = truth(b, b.operand(in[0]));
    const Terms choices{b.operand(in[1]), b.operand(in[2])};
    const ElementType type = b.common_type(choices);
    if (condition.is_number() && all_numbers(choices)) {
        const NumberKind kind = std::max(choices[0].number.kind, choices[1].number.kind);
        return picked_from(choices, b.derive(kind, {condition, choices[0], choices[1]},
                                             [](const Number* x) { return x[0] != 0.0 ? x[1] : x[2]; }));
    }
    const Value test = b.as(condition, ElementType::u8);
    const Value first = b.as(choices[0], type);
    const Value chosen = graph::map({type, "$0 ? $1 : $2"}, {test, first, b.as(choices[1], type)});
    return picked_from(choices, array_term(chosen, grade_of(choices)));
}

// A whole bound that an integer array's type cannot pass limits nothing.
Term clip(Builder& b, const Terms& in) {
    Term x = b.operand(in[0]);
    for (const int side : {1, 2}) {
        const Term& bound = in[side];
        if (bound.is_none()) continue;
        if (x.array && is_whole(x.type()) && bound.is_literal() && bound.number.kind == NumberKind::whole) {
            const IntegerRange range = integer_range(x.type());
            const double value = b.fixed(bound, "a bound");
            if (side == 1 ? value < range.lowest : value >= range.end) continue;
        }
        x = call(b, side == 1 ? "maximum" : "minimum", {x, bound});
    }
    return x;
}

// To the nearest multiple of an even `unit`, and of two to the even multiple.
Term rounded_exactly(Builder& b, const Term& x, int64_t unit) {
    const Term below = binary(b, "//", x, whole(unit));
    const Term rest = binary(b, "+", binary(b, "%", x, whole(unit)), binary(b, "&", below, whole(1)));
    const Value up = graph::convert(binary(b, ">", rest, whole(unit / 2)).array, below.type());
    const Term nearest = binary(b, "*", binary(b, "+", below, array_term(up, x.grade)), whole(unit));
    const Value fits = binary(b, "&", binary(b, ">=", nearest, real(span_of(array_term(x.array)).low)),
                              binary(b, "<", nearest, real(integer_range(x.type()).end)))
                           .array;
    const std::string message = "a rounded value outgrows " + name_of(x.type()) + "; convert it to a wider type first";
    return array_term(graph::check(graph::convert(nearest.array, x.type()), fits, {fits, fits}, message), x.grade);
}

Term rounded(Builder& b, const Terms& in) {
    const int64_t decimals = b.integer(in[1], "decimals");
    const Term x = b.operand(in[0]);
    const ElementType type = b.common_type({x});
    if (decimals == 0 || (decimals > 0 && is_whole(type))) return call(b, "rint", {x});
    const Term scale = real(std::pow(10.0, std::abs(decimals)));
    if (x.array && is_whole(type)) {
        if (-decimals > std::numeric_limits<int64_t>::digits10)
            refuse("decimals is {}; for integers use -18 or more", decimals);
        return rounded_exactly(b, x, std::llround(scale.quantity().value.real()));
    }
    return binary(b, decimals > 0 ? "/" : "*", call(b, "rint", {binary(b, decimals > 0 ? "*" : "/", x, scale)}), scale);
}

void add_tests(Builtins& table) {
    for (const std::string name : {"isnan", "isinf", "isfinite"}) {
        table.emplace(name, [name](Builder& b, const Terms& in) {
            const Term x = b.array(in[0]);
            const ElementType type = b.common_type({x}, true);
            const std::string parts = fmt::format("{0}($0.x) {1} {0}($0.y)", name, name == "isfinite" ? "&&" : "||");
            Term result = b.apply({ElementType::u8, is_complex(type) ? parts : name + "($0) != 0"}, {x}, type);
            result.logical = true;
            return result;
        });
    }
    table.emplace("iscomplexobj", [](Builder& b, const Terms& in) { return truth_term(is_complex(b.operand(in[0]))); });
}

Number sign_of(const Number* x) { return x[0].real() > 0 ? 1 : x[0].real() < 0 ? -1 : x[0].real(); }
Number least_of(const Number* x) { return x[x[0].real() < x[1].real() || std::isnan(x[0].real()) ? 0 : 1]; }
Number greatest_of(const Number* x) { return x[x[0].real() > x[1].real() || std::isnan(x[0].real()) ? 0 : 1]; }
Number angle_of(const Number* x) { return std::atan2(x[0].real(), x[1].real()); }
Number hypotenuse_of(const Number* x) { return std::hypot(x[0].real(), x[1].real()); }

}  // namespace

void add_math_functions(Builtins& table) {
    for (const Smooth& function : smooth_functions()) {
        table.emplace(function.name,
                      [function](Builder& b, const Terms& in) { return smooth(b, function, b.operand(in[0])); });
    }
    table.emplace("floor", keeping_type("floor", REAL(floor), "floor($0)"));
    table.emplace("ceil", keeping_type("ceil", REAL(ceil), "ceil($0)"));
    table.emplace("trunc", keeping_type("trunc", REAL(trunc), "trunc($0)"));
    table.emplace("rint", keeping_type("rint", REAL(rint), "rint($0)"));
    constexpr const char* sign = "$0 > 0 ? 1 : $0 < 0 ? -1 : $0";
    table.emplace("sign", keeping_type("sign", sign_of, sign, sign));
    table.emplace("round", rounded);
    table.emplace("arctan2", of_two("arctan2", angle_of, "atan2($0, $1)", true));
    table.emplace("hypot", of_two("hypot", hypotenuse_of, "hypot($0, $1)", true));
    table.emplace("minimum", of_two("minimum", least_of, "$0 < $1 || $0 != $0 ? $0 : $1", false));
    table.emplace("maximum", of_two("maximum", greatest_of, "$0 > $1 || $0 != $0 ? $0 : $1", false));
    table.emplace("where", where);
    table.emplace("clip", clip);
    add_complex_parts(table);
    add_tests(table);
}

}  // namespace clw::formula
