// What people type who come from MATLAB, a Formula Node or a country with a decimal comma.
#pragma once

#include "formula/syntax/lexer.hpp"

namespace clw::formula {

// For signs that mean nothing here: fails with what to write, if the text starts with one.
void refuse_foreign_sign(std::string_view text, Position position);
// To add to any error of the statement that starts at this token.
std::string hint_for(const Token* first);
// Fails where the statement would run, but not as it is likely to be meant. `before` is the one before it, if any.
void refuse_misreading(const Token* first, const Statement* before);

}  // namespace clw::formula
