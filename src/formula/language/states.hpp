// What a `state` is at its declaration, and after an assignment.
#pragma once

#include "formula/language/builder.hpp"

namespace clw::formula {

// `kept` is None before the first run.
Term resumed(Builder& builder, Term kept, const Term& first);
// In a stream, a block that lacks the new value leaves the old.
Term updated(Builder& builder, const Term& old_value, const Term& new_value);

}  // namespace clw::formula
