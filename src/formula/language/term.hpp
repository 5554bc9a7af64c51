// What an expression stands for, once the inputs' types and shapes are known.
#pragma once

#include <algorithm>

#include "formula/graph/operations.hpp"

namespace clw::formula {

using graph::Number;
using graph::Quantity;
using graph::Value;
using graph::Values;

// A number that the host computes.
struct Scalar {
    enum class Kind { whole, real, complex } kind = Kind::real;
    Quantity quantity;
};

// How many digits an array keeps on the way to floating point. All but the first keep those of double, until they meet
// floating samples.
enum class Grade {
    fixed,      // samples: floating ones in their own precision, and integers of up to 16 bits in the usual one
    generated,  // made from numbers alone. Integer samples count as floating ones here
    wide,       // from integers of 32 bits
    widest,     // from inputs of 64-bit integers, whose floating results are double
};

// The least and the greatest that integers can be.
struct Span {
    double low, high;

    Span with(const Span& other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

struct Term {
    // A setting is the bare name of a window or a scale. It is no number, so that `power * x` cannot run unbound.
    enum class Kind { none, number, array, tuple, text, setting, slice, ellipsis } kind = Kind::none;
    Scalar number = {};
    Value array = {};
    Grade grade = Grade::fixed;
    bool logical = false;  // a comparison's result, for which ~ means "not"
    std::vector<Term> items = {};
    std::string text = {};  // "(" for a tuple that is no list

    bool is_none() const { return kind == Kind::none; }
    bool is_number() const { return kind == Kind::number; }
    bool is_tuple() const { return kind == Kind::tuple; }
    bool is_word() const { return kind == Kind::text || kind == Kind::setting; }
    // Of a number.
    const Quantity& quantity() const { return number.quantity; }
    bool is_literal() const { return is_number() && quantity().is_constant(); }
    // Of an array.
    const Shape& shape() const { return array.shape(); }
    int rank() const { return array.rank(); }
    ElementType type() const { return array.type(); }
    // Other values of the same nature.
    Term with(Value values) const { return {Kind::array, {}, values, grade, logical, {}, {}, {}, span, counts_truths}; }

    // Of a function's results, if they have any.
    std::vector<std::string> names = {};
    std::optional<Span> span = {};  // where more is known than the type or the value says
    bool counts_truths = false;     // a sum of comparisons, which in NumPy would be their "or"
};
using Terms = std::vector<Term>;

inline Term number_term(Scalar::Kind kind, const Quantity& value) { return {Term::Kind::number, {kind, value}}; }
inline Term whole(const Quantity& value) { return number_term(Scalar::Kind::whole, value); }
inline Term real(double value) { return number_term(Scalar::Kind::real, Quantity(Number(value))); }
inline Term truth_term(const Quantity& value) {
    return {Term::Kind::number, {Scalar::Kind::whole, value}, {}, Grade::fixed, true};
}
inline Term array_term(Value values, Grade grade = Grade::fixed) { return {Term::Kind::array, {}, values, grade}; }
inline Term tuple_term(Terms items) { return {Term::Kind::tuple, {}, {}, Grade::fixed, false, std::move(items)}; }
inline Term text_term(Term::Kind kind, std::string text) {
    return {kind, {}, {}, Grade::fixed, false, {}, std::move(text)};
}
inline Term or_else(const Term& term, const Term& usual) { return term.is_none() ? usual : term; }
// The items of a tuple, or else the term alone.
inline Terms listed(const Term& term) { return term.is_tuple() ? term.items : Terms{term}; }

}  // namespace clw::formula
