#include "formula/syntax/habits.hpp"

#include <algorithm>

namespace clw::formula {
namespace {

bool is_sign(const Token& token, std::string_view symbol) {
    return token.kind == Token::Kind::symbol && token.text == symbol;
}
bool is_last(const Token& token) { return token.kind >= Token::Kind::end_of_statement; }
bool is_plain_number(const Token& token) {
    return token.kind == Token::Kind::integer && token.text.find_first_not_of("0123456789") == std::string::npos;
}

std::string comma_hint(const std::string& before, const std::string& after) {
    const bool may_be_thousands =
        before != "0" && after.find_first_not_of("0123456789") == std::string::npos && after.size() == 3;
    return fmt::format(" (if {0},{1} is one number, write it {2}with a decimal point: {0}.{1})", before, after,
                       may_be_thousands ? "as " + before + after + ", or " : "");
}

// Small exponents and the usual bases, written in decimal.
bool looks_like_power(const Token* sign) {
    const Token &left = sign[-1], &right = sign[1];
    const bool is_base = is_plain_number(left) && (left.number == 2 || left.number == 10);
    const bool is_exponent = is_plain_number(right) && right.number >= 2 && right.number <= 9;
    return is_base || is_exponent || (is_sign(right, "-") && is_plain_number(sign[2]));
}

}  // namespace

void refuse_foreign_sign(std::string_view text, Position position) {
    constexpr std::pair<std::string_view, const char*> signs[] = {
        {".*", "x * y, which is element by element; a matrix product is x @ y"},
        {"./", "x / y, which is element by element"},
        {".^", "x ** y, which is element by element"},
        {"&&", "(x > 0) & (y > 0), with the brackets"},
        {"||", "(x > 0) | (y > 0), with the brackets"},
        {"~=", "x != y"},
        {"?", "where(x > 0, x, y) to choose"},
        {"/*", "# before a comment"},
        {"{", "a colon and an indented block, as in Python"},
    };
    for (const auto& [sign, advice] : signs) {
        if (text.substr(0, sign.size()) == sign)
            fail_at(position, "`{}` means nothing in a formula; write {}", sign, advice);
    }
}

std::string hint_for(const Token* first) {
    for (const Token* token = first; !is_last(*token); ++token) {
        if (token->between_digits) return comma_hint(token[-1].text, token[1].text);
    }
    for (const Token* token = first; !is_last(*token); ++token) {
        if (!is_sign(*token, "%") && !is_sign(*token, "//")) continue;
        const bool has_words =
            token[1].kind == Token::Kind::name && (token[2].kind == Token::Kind::name || is_last(token[2]));
        if (token == first || has_words)
            return fmt::format(" (if {} starts a comment, write # in its place)", token->text);
    }
    return "";
}

void refuse_misreading(const Token* first, const Statement* before) {
    bool uses_before = false;
    for (const Token* token = first; !is_last(*token); ++token) {
        if (token->between_digits && token[1].text.size() == 3 && token[1].text[0] == '0' && is_plain_number(token[1]))
            fail_at(token->position, "{} is no number of its own", token[1].text);
        if (is_sign(*token, "^") && token != first && !is_last(token[1]) && looks_like_power(token))
            fail_at(token->position,
                    "^ is exclusive or, and a power is written **; for a mask, write it as in x ^ 0x2");
        uses_before =
            uses_before || (before && std::count(before->targets.begin(), before->targets.end(), token->text) > 0);
    }
    if (!before || !first->starts_line || first->kind != Token::Kind::symbol) return;
    const bool is_operator = first->text.find_first_of("+*/&|@") == 0 && first->text != "//";
    if (is_operator || (first->text == "-" && !uses_before)) {
        fail_at(
            first->position,
            "a line that starts with {} does not go on with the one before; put brackets around the whole expression{}",
            first->text, first->text == "-" ? ", or give this value a name" : "");
    }
}

}  // namespace clw::formula
