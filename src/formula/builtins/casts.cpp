// Conversions, and the names of types.
#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

// To an integer type. The host does it, so that the number need not pass through single precision.
Number saturated(const Number* in) {
    const IntegerRange range = integer_range(static_cast<ElementType>(in[1].real()));
    const double number = in[0].real();
    return std::isnan(number) ? 0 : std::trunc(std::clamp(number, range.lowest, std::nextafter(range.end, 0)));
}

Term cast(Builder& b, const Term& given, ElementType type) {
    const Term x = b.operand(given);
    if (!is_complex(type)) require_real({x}, name_of(type));
    if (is_double(type) && !b.precisions.has_fp64) refuse_double();
    if (is_floating(type)) return array_term(b.as(x, type));
    const Grade grade = info(type).bytes <= 2     ? Grade::fixed
                        : x.is_number()           ? Grade::generated
                        : x.grade == Grade::fixed ? Grade::wide
                                                  : x.grade;
    const Value whole_values =
        x.array ? graph::wrapped_form(x.array)
        : x.number.kind == Scalar::Kind::whole
            ? b.as(x, ElementType::i64)
            : b.as(b.derive(Scalar::Kind::whole, {x, whole(static_cast<int64_t>(type))}, saturated), type);
    Term result = array_term(graph::convert(whole_values, type), grade);
    if (is_whole(b.common_type({x})) && span_of(x).low >= span_of(result).low &&
        span_of(x).high <= span_of(result).high)
        result.span = span_of(x);
    return result;
}

Term to_int(Builder& b, const Terms& in) {
    if (!in[0].is_number()) return cast(b, in[0], ElementType::i64);
    require_real(in, "int");
    if (in[0].number.kind == Scalar::Kind::whole) return whole(in[0].quantity());
    return b.derive(Scalar::Kind::whole, in, [](const Number* x) -> Number {
        if (!(std::abs(x[0].real()) < 0x1p63)) refuse("{} has no integer", x[0].real());
        return std::trunc(x[0].real());
    });
}

}  // namespace

std::optional<ElementType> dtype_of(const Term& dtype) {
    return dtype.is_word() ? type_named(dtype.text) : std::nullopt;
}

Term with_dtype(Builder& b, const Term& x, const Term& dtype) {
    if (dtype.is_none()) return x;
    if (dtype.is_word() && dtype.text == "bool") return b.array(binary(b, "!=", x, whole(0)));
    if (const std::optional<ElementType> type = dtype_of(dtype)) return cast(b, x, *type);
    refuse("dtype is {}; use a type such as float32, int16, complex64 or bool", describe(dtype));
}

void add_casts(Builtins& table) {
    for (const TypeInfo& row : all_types()) {
        if (row.type != ElementType::iq16)
            table.emplace(name_of(row.type),
                          [type = row.type](Builder& b, const Terms& in) { return cast(b, in[0], type); });
    }
    table.emplace("astype", [](Builder& b, const Terms& in) { return with_dtype(b, in[0], in[1]); });
    table.emplace("int", to_int);
    table.emplace("float", [](Builder& b, const Terms& in) {
        require_real({b.operand(in[0])}, "float");
        return in[0].is_number() ? number_term(Scalar::Kind::real, in[0].quantity())
                                 : binary(b, "*", b.array(in[0]), real(1));
    });
}

}  // namespace clw::formula
