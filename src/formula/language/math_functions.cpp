// Element-wise functions and casts.
#include <algorithm>
#include <cmath>
#include <limits>

#include "fft/host_math.hpp"
#include "formula/language/functions.hpp"
#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

using NumberKind = Scalar::Kind;
using OnReals = double (*)(double);
using OnComplex = Number (*)(Number);

#define REAL(name) [](double x) { return std::name(x); }
#define BOTH(name) REAL(name), [](Number z) { return std::name(z); }

// Of floating values. One that takes complex values has their version in cl/elementary.cl, under its own name.
struct Smooth {
    const char* name;
    const char* expression;
    OnReals on_reals;
    OnComplex on_complex = nullptr;
};

std::vector<Smooth> smooth_functions() {
    return {
        {"exp", "exp($0)", BOTH(exp)},
        {"log", "log($0)", BOTH(log)},
        {"log10", "log10($0)", BOTH(log10)},
        {"log2", "log2($0)", REAL(log2), [](Number z) { return std::log(z) / std::log(2.0); }},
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
         [](double x) { return x == 0 ? 1 : std::sin(pi * x) / (pi * x); }},
        {"deg2rad", "radians($0)", [](double x) { return x * (pi / 180); }},
        {"rad2deg", "degrees($0)", [](double x) { return x * (180 / pi); }},
    };
}

Term on_host(Builder& b, NumberKind kind, const Term& x, OnReals function) {
    return b.derive(kind, {x}, [function](const Number* in) { return function(in[0].real()); });
}

Term smooth(Builder& b, const Smooth& function, const Term& x) {
    if (!function.on_complex) require_real({x}, function.name);
    if (x.is_number() && !is_complex(x)) return on_host(b, NumberKind::real, x, function.on_reals);
    if (x.is_number())
        return b.derive(NumberKind::complex, {x}, [on = function.on_complex](const Number* in) { return on(in[0]); });
    const ElementType type = b.common_type({x}, true);
    return b.apply(
        is_complex(type) ? elementary(function.name, type, 1, type) : Operation{type, function.expression, {}, true},
        {x}, type);
}

// A real function that keeps the type. Without `on_integers`, integers are left as they are.
Implementation keeping_type(const char* name, OnReals on_numbers, const char* on_floats,
                            const char* on_integers = "$0") {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.operand(in[0]);
        require_real({x}, name);
        if (x.is_number()) return on_host(b, x.number.kind, x, on_numbers);
        return b.apply({x.type(), is_whole(x.type()) ? on_integers : on_floats}, {x}, x.type());
    };
}

// A real function of complex values. `of_real` serves all others.
Implementation real_part(double (*on_numbers)(Number), const std::function<Operation(ElementType)>& operation,
                         const std::function<Term(Builder&, const Term&)>& of_real) {
    return [=](Builder& b, const Terms& in) {
        const Term x = b.operand(in[0]);
        if (!is_complex(x)) return of_real(b, x);
        if (x.is_number()) return b.derive(NumberKind::real, {x}, [=](const Number* z) { return on_numbers(z[0]); });
        return b.apply(operation(x.type()), {x}, x.type());
    };
}

std::function<Operation(ElementType)> giving_part(const char* expression) {
    return [=](ElementType type) { return Operation{info(type).part, expression}; };
}

Term call(Builder& b, const char* name, const Terms& arguments) { return functions().call(b, name, arguments); }

void add_complex_parts(Functions& table) {
    // PoCL's abs is undefined for the least integer, and NVIDIA's does not wrap that of 16 bits. This form is not
    // turned into either.
    const Implementation real_abs = keeping_type("abs", REAL(abs), "fabs($0)", "(ulong)($0 < 0 ? ~$0 : $0) + ($0 < 0)");
    table.add("abs", "x",
              real_part([](Number z) { return std::abs(z); },
                        [](ElementType t) { return elementary("abs", t, 1, info(t).part); },
                        [=](Builder& b, const Term& x) { return real_abs(b, {x}); }));
    table.add("abs2", "x",
              real_part([](Number z) { return std::norm(z); }, giving_part("$0.x * $0.x + $0.y * $0.y"),
                        [](Builder& b, const Term& x) { return binary(b, "*", x, x); }));
    table.add("angle", "z",
              real_part([](Number z) { return std::arg(z); },
                        [](ElementType t) {
                            return Operation{info(t).part, "atan2($0.y, $0.x)", {}, true};
                        },
                        [](Builder& b, const Term& x) {
                            return call(b, "arctan2", {whole(0), x});
                        }));
    table.add(
        "real", "val",
        real_part([](Number z) { return z.real(); }, giving_part("$0.x"), [](Builder&, const Term& x) { return x; }));
    const Implementation zero = keeping_type(
        "imag", [](double) { return 0.0; }, "0", "0");
    table.add("imag", "val",
              real_part([](Number z) { return z.imag(); }, giving_part("$0.y"),
                        [=](Builder& b, const Term& x) { return zero(b, {x}); }));
    table.add("conj", "x", [](Builder& b, const Terms& in) {
        Term x = b.operand(in[0]);
        if (!is_complex(x)) return x;
        if (x.is_number()) return b.derive(NumberKind::complex, {x}, [](const Number* z) { return std::conj(z[0]); });
        return b.apply(conjugate(x.type()), {x}, x.type());
    });
}

// A real function of two values. `floating` says whether integers become floating; if not, it picks one of the two.
Implementation of_two(const char* name, double (*on_numbers)(double, double), const char* expression, bool floating) {
    return [=](Builder& b, const Terms& in) {
        const Terms operands{b.operand(in[0]), b.operand(in[1])};
        require_real(operands, name);
        const ElementType type = b.common_type(operands, floating);
        const Term result = all_numbers(operands)
                                ? b.derive(is_whole(type) ? NumberKind::whole : NumberKind::real, operands,
                                           [=](const Number* x) { return on_numbers(x[0].real(), x[1].real()); })
                                : b.apply({type, expression, {}, floating}, operands, type);
        return floating ? result : picked_from(operands, result);
    };
}

Term truth(Builder& b, const Term& x) { return x.logical ? x : binary(b, "!=", x, whole(0)); }

Term where(Builder& b, const Terms& in) {
    const Term condition = truth(b, b.operand(in[0]));
    const Terms choices{b.operand(in[1]), b.operand(in[2])};
    const ElementType type = b.common_type(choices);
    if (condition.is_number() && all_numbers(choices)) {
        const NumberKind kind = std::max(choices[0].number.kind, choices[1].number.kind);
        return picked_from(choices, b.derive(kind, {condition, choices[0], choices[1]},
                                             [](const Number* x) { return x[0] != 0.0 ? x[1] : x[2]; }));
    }
    const Graph test = b.as(condition, ElementType::u8);
    const Graph first = b.as(choices[0], type);
    const Graph chosen = graph::element_wise({type, "$0 ? $1 : $2"}, {test, first, b.as(choices[1], type)});
    return picked_from(choices, array_term(chosen, all_adapt(choices)));
}

// A whole bound that an integer array's type cannot pass limits nothing.
Term clip(Builder& b, const Terms& in) {
    Term x = b.operand(in[0]);
    for (const int side : {1, 2}) {
        const Term& bound = in[side];
        if (bound.is_none()) continue;
        if (x.array && is_whole(x.type()) && bound.is_number() && bound.number.kind == NumberKind::whole) {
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
    const Term wide = x.with(graph::convert(x.array, is_unsigned(x.type()) ? ElementType::u64 : ElementType::i64));
    const Term below = binary(b, "//", wide, whole(unit));
    const Term rest = binary(b, "+", binary(b, "%", wide, whole(unit)), binary(b, "&", below, whole(1)));
    const Term nearest = binary(b, "+", below, binary(b, ">", rest, whole(unit / 2)));
    return x.with(graph::convert(binary(b, "*", nearest, whole(unit)).array, x.type()));
}

Term rounded(Builder& b, const Terms& in) {
    const int64_t decimals = b.integer(or_else(in[1], whole(0)), "decimals");
    const Term x = b.operand(in[0]);
    const ElementType type = b.common_type({x});
    if (decimals == 0 || (decimals > 0 && is_whole(type))) return call(b, "rint", {x});
    const Term scale = real(std::pow(10.0, std::abs(decimals)));
    // Single precision does not hold every integer of 32 bits.
    if (x.array && is_whole(type) && info(type).bytes >= 4 && -decimals <= std::numeric_limits<int64_t>::digits10)
        return rounded_exactly(b, x, std::llround(scale.number.value.real()));
    Term result =
        binary(b, decimals > 0 ? "/" : "*", call(b, "rint", {binary(b, decimals > 0 ? "*" : "/", x, scale)}), scale);
    return x.array && is_whole(type) ? x.with(graph::convert(result.array, type)) : result;
}

void add_tests(Functions& table) {
    for (const std::string name : {"isnan", "isinf", "isfinite"}) {
        table.add(name, "x", [name](Builder& b, const Terms& in) {
            const Term x = b.array(in[0]);
            const ElementType type = b.common_type({x}, true);
            const std::string parts = fmt::format("{0}($0.x) {1} {0}($0.y)", name, name == "isfinite" ? "&&" : "||");
            Term result = b.apply({ElementType::u8, is_complex(type) ? parts : name + "($0) != 0"}, {x}, type);
            result.logical = true;
            return result;
        });
    }
    for (const auto& entry : {std::pair{"logical_and", "&"}, {"logical_or", "|"}, {"logical_xor", "!="}}) {
        table.add(entry.first, "x1 x2", [op = entry.second](Builder& b, const Terms& in) {
            const Term first = truth(b, in[0]);
            return binary(b, op, first, truth(b, in[1]));
        });
    }
    table.add("logical_not", "x", [](Builder& b, const Terms& in) { return binary(b, "==", in[0], whole(0)); });
}

void add_casts(Functions& table) {
    for (const TypeInfo& row : all_types()) {
        if (row.type == ElementType::iq16) continue;
        const char* family = is_complex(row.type)    ? "complex"
                             : is_floating(row.type) ? "float"
                             : is_unsigned(row.type) ? "uint"
                                                     : "int";
        const std::string name = family + std::to_string(8 * row.bytes);
        table.add(name, "x", [name, type = row.type](Builder& b, const Terms& in) {
            const Term x = b.operand(in[0]);
            if (!is_complex(type)) require_real({x}, name);
            if (!x.is_number() || is_floating(type)) return array_term(b.as(x, type));
            if (x.number.kind == NumberKind::whole) return array_term(graph::convert(b.as(x, ElementType::i64), type));
            // The host saturates, so that the number need not pass through single precision.
            const auto saturated = [range = integer_range(type)](const Number* value) {
                const double number = value[0].real();
                return std::isnan(number) ? 0
                                          : std::trunc(std::clamp(number, range.lowest, std::nextafter(range.end, 0)));
            };
            return array_term(b.as(b.derive(NumberKind::whole, {x}, saturated), type));
        });
    }
}

}  // namespace

void add_math_functions(Functions& table) {
    for (const Smooth& function : smooth_functions()) {
        table.add(function.name, "x",
                  [function](Builder& b, const Terms& in) { return smooth(b, function, b.operand(in[0])); });
    }
    table.add("floor", "x", keeping_type("floor", REAL(floor), "floor($0)"));
    table.add("ceil", "x", keeping_type("ceil", REAL(ceil), "ceil($0)"));
    table.add("trunc", "x", keeping_type("trunc", REAL(trunc), "trunc($0)"));
    table.add("rint", "x", keeping_type("rint", REAL(rint), "rint($0)"));
    constexpr const char* sign = "$0 > 0 ? 1 : $0 < 0 ? -1 : $0";
    table.add("sign", "x",
              keeping_type(
                  "sign", [](double x) { return x > 0   ? 1
                                                : x < 0 ? -1
                                                        : x; }, sign, sign));
    table.add("round", "a decimals?", rounded);
    table.add("square", "x",
              [](Builder& b, const Terms& in) { return binary(b, "*", b.operand(in[0]), b.operand(in[0])); });
    table.add("power", "x1 x2",
              [](Builder& b, const Terms& in) { return binary(b, "**", b.operand(in[0]), b.operand(in[1])); });
    table.add("arctan2", "x1 x2",
              of_two(
                  "arctan2", [](double y, double x) { return std::atan2(y, x); }, "atan2($0, $1)", true));
    table.add("hypot", "x1 x2",
              of_two(
                  "hypot", [](double x, double y) { return std::hypot(x, y); }, "hypot($0, $1)", true));
    table.add("minimum", "x1 x2",
              of_two(
                  "minimum", [](double x, double y) { return x < y || std::isnan(x) ? x : y; },
                  "$0 < $1 || $0 != $0 ? $0 : $1", false));
    table.add("maximum", "x1 x2",
              of_two(
                  "maximum", [](double x, double y) { return x > y || std::isnan(x) ? x : y; },
                  "$0 > $1 || $0 != $0 ? $0 : $1", false));
    table.add("where", "condition x y", where);
    table.add("clip", "a a_min? a_max?", clip);
    add_complex_parts(table);
    add_tests(table);
    add_casts(table);
}

}  // namespace clw::formula
