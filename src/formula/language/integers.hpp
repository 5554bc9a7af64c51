// Integer arithmetic that never wraps: a result is as wide as its range needs.
#pragma once

#include "formula/language/builder.hpp"

namespace clw::formula {

// Any operator but a comparison. `type` is what the operands have in common.
Term on_integers(Builder& builder, const std::string& op, const Terms& operands, ElementType type);
Term whole_abs(Builder& builder, const Term& x);
// A sum or a product, which `fold` makes of values of any type. `range` is that of its result.
Term whole_fold(Builder& builder, const Term& x, const Span& range, const std::function<Value(Value)>& fold);

}  // namespace clw::formula
