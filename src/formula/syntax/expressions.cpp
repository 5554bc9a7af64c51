#include "formula/syntax/expressions.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace clw::formula {
namespace {

using Kind = Expression::Kind;

constexpr int comparison_level = 1;
constexpr int unary_level = 8;

// 0 for a token that is no binary operator.
int level_of(const Token& token) {
    constexpr std::pair<std::string_view, int> levels[] = {
        {"<", 1},  {"<=", 1}, {">", 1}, {">=", 1}, {"==", 1}, {"!=", 1}, {"|", 2}, {"^", 3}, {"&", 4}, {"<<", 5},
        {">>", 5}, {"+", 6},  {"-", 6}, {"*", 7},  {"/", 7},  {"//", 7}, {"%", 7}, {"@", 7}, {"**", 9}};
    for (const auto& [symbol, level] : levels) {
        if (token.kind == Token::Kind::symbol && token.text == symbol) return level;
    }
    return 0;
}

[[noreturn]] void too_deep(Position position) {
    throw LocatedError(
        CLW_ERROR_LIMIT, position,
        fmt::format("the expression is nested over {} deep, which is the limit; give its parts names", max_nesting));
}

bool is_among(const char* words, const std::string& word) {
    const std::vector<std::string> all = split(words, ' ');
    return std::count(all.begin(), all.end(), word) > 0;
}
bool is_attribute(const std::string& word) { return is_among("real imag T shape size ndim dtype", word); }
bool is_method(const std::string& word) {
    return is_among(
        "all any argmax argmin astype clip conj conjugate copy cumsum dot flatten max mean min prod ravel repeat "
        "reshape round squeeze std sum swapaxes take trace transpose var",
        word);
}

template <class... Expressions>
std::vector<Expression> list_of(Expressions&&... expressions) {
    std::vector<Expression> list;
    (list.push_back(std::forward<Expressions>(expressions)), ...);
    return list;
}

}  // namespace

ExpressionParser::Nesting::Nesting(ExpressionParser& parser) : levels_(parser.nesting_) {
    if (++levels_ > max_nesting) too_deep(parser.peek().position);
}

const Token& ExpressionParser::peek(size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

bool ExpressionParser::at(std::string_view symbol, size_t ahead) const {
    return peek(ahead).kind == Token::Kind::symbol && peek(ahead).text == symbol;
}

bool ExpressionParser::at_word(std::string_view word, size_t ahead) const {
    return peek(ahead).kind == Token::Kind::name && peek(ahead).text == word;
}

bool ExpressionParser::assigns(const Token& token) {
    return token.kind == Token::Kind::symbol && token.text.back() == '=' && level_of(token) == 0;
}

void ExpressionParser::expected(std::string_view what) const {
    const Token& token = peek();
    fail_at(token.position, "expected {}, but found {}", what,
            token.kind >= Token::Kind::end_of_statement ? token.text : "`" + token.text + "`");
}

Expression ExpressionParser::node(Kind kind, Position position, std::string text, std::vector<Expression> operands) {
    Expression expression{kind, position, std::move(text), 0, std::move(operands)};
    for (const Expression& operand : expression.operands)
        expression.depth = std::max(expression.depth, operand.depth + 1);
    if (expression.depth > max_nesting) too_deep(position);
    if (is_operation(expression) && ++operations_ > max_operations) {
        throw LocatedError(CLW_ERROR_LIMIT, position,
                           fmt::format("the formula has over {} operations, which is the limit", max_operations));
    }
    return expression;
}

Expression ExpressionParser::binary(const Token& token, std::string symbol, Expression left, Expression right) {
    // NumPy would take x * (0,5) as a product with two numbers.
    for (const Expression* operand : {&left, &right}) {
        if (operand->kind == Kind::tuple && operand->text == "(")
            fail_at(operand->position, "a tuple is no operand of {}; a list is written [1, 2]", symbol);
    }
    return node(Kind::binary, token.position, std::move(symbol), list_of(std::move(left), std::move(right)));
}

Expression ExpressionParser::expression() {
    Expression value = logic("or");
    const Position position = peek().position;
    if (!accept_word("if")) return value;
    const Nesting nesting(*this);
    Expression condition = logic("or");
    if (!accept_word("else")) expected("`else`");
    return node(Kind::choice, position, "", list_of(std::move(condition), std::move(value), expression()));
}

Expression ExpressionParser::expressions() {
    const Position position = peek().position;
    std::vector<Expression> list = list_of(expression());
    while (!peek().between_digits && accept(",")) list.push_back(expression());
    return list.size() == 1 ? std::move(list.front()) : node(Kind::tuple, position, "(", std::move(list));
}

Expression ExpressionParser::logic(std::string_view word) {
    const auto side = [&] { return word == "or" ? logic("and") : negation(); };
    Expression left = side();
    for (const Token* token = &peek(); accept_word(word); token = &peek())
        left = node(Kind::logic, token->position, token->text, list_of(std::move(left), side()));
    return left;
}

// `not` is a name, unless a value follows that could not follow one.
Expression ExpressionParser::negation() {
    const Position position = peek().position;
    if (at_word("not") && (peek(1).kind < Token::Kind::symbol || at("(", 1))) {
        ++next_;
        const Nesting nesting(*this);
        return node(Kind::logic, position, "not", list_of(negation()));
    }
    Expression value = arithmetic(comparison_level);
    if (!accept_word("is")) return value;
    const bool negated = accept_word("not");
    if (!accept_word("None")) expected("`None`, as == compares values");
    return node(Kind::logic, position, negated ? "is not" : "is", list_of(std::move(value)));
}

Expression ExpressionParser::arithmetic(int least_level) {
    const Nesting nesting(*this);
    Expression left = operand();
    for (bool compared = false; level_of(peek()) >= least_level;) {
        const Token& token = tokens_[next_++];
        const int level = level_of(token);
        if (level == comparison_level && std::exchange(compared, true))
            fail_at(token.position, "comparisons cannot be chained; write (a < b) & (b < c), with the brackets");
        left = binary(token, token.text, std::move(left), arithmetic(std::min(level + 1, unary_level)));
    }
    return left;
}

Expression ExpressionParser::operand() {
    const Token& token = peek();
    if (accept("-") || accept("+") || accept("~"))
        return node(Kind::unary, token.position, token.text, list_of(arithmetic(unary_level)));
    Expression value = atom();
    for (const Token* next = &peek(); at("[") || at("."); next = &peek()) {
        if (accept("[")) {
            value = node(Kind::subscript, next->position, "",
                         items("]", list_of(std::move(value)), &ExpressionParser::index));
            continue;
        }
        ++next_;
        if (peek().kind != Token::Kind::name) expected("a name such as shape");
        if (at("(", 1)) {
            value = method(std::move(value), tokens_[next_++]);
            continue;
        }
        value = node(Kind::attribute, next->position, tokens_[next_++].text, list_of(std::move(value)));
    }
    return value;
}

// The call of a function named ".sum". NumPy lets two methods take their tuple without its brackets.
Expression ExpressionParser::method(Expression owner, const Token& name) {
    accept("(");
    std::vector<Expression> list = items(")", {}, &ExpressionParser::argument);
    const auto is_named = [](const Expression& each) { return !each.keyword.empty(); };
    if ((name.text == "reshape" || name.text == "transpose") && list.size() > 1 &&
        std::none_of(list.begin(), list.end(), is_named))
        list = list_of(node(Kind::tuple, name.position, "(", std::move(list)));
    list.insert(list.begin(), std::move(owner));
    return node(Kind::call, name.position, "." + name.text, std::move(list));
}

// A name or a call such as np.fft.rfft(x), with `np` for `numpy` and `signal` for `scipy.signal`. The user's own `np`
// or `signal` has attributes and methods, which are none of those libraries' functions but for np.sum(x) and its like.
std::optional<Expression> ExpressionParser::prefixed() {
    const Token& first = peek();
    const bool is_numpy = at_word("np") || at_word("numpy");
    if (!(is_numpy || at_word("scipy") || at_word("signal") || at_word("ndimage")) || !at(".", 1) ||
        peek(2).kind != Token::Kind::name)
        return std::nullopt;
    const bool is_own = at("(", 3) ? at_word("signal") && is_method(peek(2).text) : is_attribute(peek(2).text);
    if (is_own) return std::nullopt;
    std::string name = is_numpy ? "np" : first.text;
    for (++next_; at(".") && peek(1).kind == Token::Kind::name; next_ += 2) name += "." + peek(1).text;
    if (name.rfind("scipy.signal.", 0) == 0 || name.rfind("scipy.ndimage.", 0) == 0) name.erase(0, name.find('.') + 1);
    if (accept("(")) return node(Kind::call, first.position, name, items(")", {}, &ExpressionParser::argument));
    return Expression{Kind::name, first.position, name};
}

Expression ExpressionParser::atom() {
    if (std::optional<Expression> found = prefixed()) return std::move(*found);
    const Token& token = peek();
    if (accept("[")) return node(Kind::tuple, token.position, "", items("]", {}, &ExpressionParser::expression));
    if (accept("(")) {
        std::vector<Expression> inside = items(")", {}, &ExpressionParser::expression);
        if (inside.size() == 1 && tokens_[next_ - 2].text != ",") return std::move(inside.front());
        return node(Kind::tuple, token.position, "(", std::move(inside));
    }
    if (token.kind >= Token::Kind::symbol) expected("a number, a name or a bracket");
    ++next_;
    if (token.kind == Token::Kind::name && accept("("))
        return node(Kind::call, token.position, token.text, items(")", {}, &ExpressionParser::argument));
    constexpr Kind kinds[] = {Kind::integer, Kind::real, Kind::imaginary, Kind::name, Kind::text};
    return {kinds[static_cast<int>(token.kind)], token.position, token.text, token.number};
}

std::vector<Expression> ExpressionParser::items(std::string_view closing, std::vector<Expression> list,
                                                Expression (ExpressionParser::*parse_item)()) {
    const Position opening = tokens_[next_ - 1].position;
    while (!accept(closing)) {
        if (peek().kind >= Token::Kind::end_of_statement) fail_at(opening, "this bracket has no `{}`", closing);
        list.push_back((this->*parse_item)());
        if (!at(closing) && !accept(",") && peek().kind < Token::Kind::end_of_statement) {
            expected(fmt::format("`,` or the `{}` of the bracket at line {}, column {}", closing, opening.line,
                                 opening.column));
        }
    }
    return list;
}

Expression ExpressionParser::argument() {
    const std::string keyword = peek().kind == Token::Kind::name && at("=", 1) ? peek().text : "";
    if (!keyword.empty()) next_ += 2;
    Expression value = expression();
    value.keyword = keyword;
    return value;
}

Expression ExpressionParser::index() {
    const Position position = peek().position;
    if (accept("...")) return {Kind::ellipsis, position};
    std::vector<Expression> parts;
    do {
        const bool left_out = at(":") || (!parts.empty() && (at(",") || at("]")));
        parts.push_back(left_out ? Expression{Kind::nothing, position} : expression());
    } while (parts.size() < 3 && accept(":"));
    if (parts.size() == 1) return std::move(parts.front());
    parts.resize(3, {Kind::nothing, position});
    return node(Kind::slice, position, "", std::move(parts));
}

bool is_operation(const Expression& expression) {
    const bool is_negative_number = expression.kind == Kind::unary && expression.operands[0].kind <= Kind::imaginary;
    return expression.kind >= Kind::tuple && !is_negative_number;
}

}  // namespace clw::formula
