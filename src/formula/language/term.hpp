// What an expression stands for, once the inputs' types and shapes are known.
#pragma once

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

struct Term {
    // A setting is the bare name of a window or a scale. It is no number, so that `power * x` cannot run unbound.
    enum class Kind { none, number, array, tuple, text, setting, slice, ellipsis } kind = Kind::none;
    Scalar number = {};
    Value array = {};
    bool adapts = false;   // a generated array, which takes the precision of what it meets
    bool logical = false;  // a comparison's result, for which ~ means "not"
    std::vector<Term> items = {};
    std::string text = {};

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
    Term with(Value values) const { return {Kind::array, {}, values, adapts, logical}; }

    // Of a function's results, if they have any.
    std::vector<std::string> names = {};
};
using Terms = std::vector<Term>;

inline Term number_term(Scalar::Kind kind, const Quantity& value) { return {Term::Kind::number, {kind, value}}; }
inline Term whole(const Quantity& value) { return number_term(Scalar::Kind::whole, value); }
inline Term real(double value) { return number_term(Scalar::Kind::real, Quantity(Number(value))); }
inline Term truth_term(const Quantity& value) {
    return {Term::Kind::number, {Scalar::Kind::whole, value}, {}, false, true};
}
inline Term array_term(Value values, bool adapts = false) { return {Term::Kind::array, {}, values, adapts}; }
inline Term tuple_term(Terms items) { return {Term::Kind::tuple, {}, {}, false, false, std::move(items)}; }
inline Term text_term(Term::Kind kind, std::string text) { return {kind, {}, {}, false, false, {}, std::move(text)}; }
inline Term or_else(const Term& term, const Term& usual) { return term.is_none() ? usual : term; }
// The items of a tuple, or else the term alone.
inline Terms listed(const Term& term) { return term.is_tuple() ? term.items : Terms{term}; }

}  // namespace clw::formula
