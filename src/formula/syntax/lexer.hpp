#pragma once

#include "formula/syntax/syntax.hpp"

namespace clw::formula {

struct Token {
    enum class Kind { integer, real, imaginary, name, text, symbol, end_of_statement, end } kind;
    Position position;
    std::string text;
    double number = 0;
    bool between_digits = false;  // a comma that may be meant as a decimal comma
    bool starts_line = false;
    int indent = 0;  // of its line
};

// Ends in end_of_statement and end. Line ends within brackets, comments and a byte-order mark leave no token.
std::vector<Token> tokenise(std::string_view text);

}  // namespace clw::formula
