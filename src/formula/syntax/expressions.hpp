// Python's grammar of expressions, by precedence climbing.
#pragma once

#include "formula/syntax/lexer.hpp"

namespace clw::formula {

class ExpressionParser {
protected:
    explicit ExpressionParser(std::string_view text) : tokens_(tokenise(text)) {}

    const Token& peek(size_t ahead = 0) const;
    bool at(std::string_view symbol, size_t ahead = 0) const;
    bool at_word(std::string_view word, size_t ahead = 0) const;
    bool accept(std::string_view symbol) { return at(symbol) && ++next_ > 0; }
    bool accept_word(std::string_view word) { return at_word(word) && ++next_ > 0; }
    [[noreturn]] void expected(std::string_view what) const;
    // Whether the token is `=`, `+=` or one of its kin.
    static bool assigns(const Token& token);

    Expression expression();
    // Several, with commas between them, are a tuple.
    Expression expressions();
    Expression binary(const Token& token, std::string symbol, Expression left, Expression right);

    // Counts one more level while it lives.
    class Nesting {
    public:
        explicit Nesting(ExpressionParser& parser);
        ~Nesting() { --levels_; }

    private:
        int& levels_;
    };

    std::vector<Token> tokens_;
    size_t next_ = 0;

private:
    Expression node(Expression::Kind kind, Position position, std::string text, std::vector<Expression> operands);
    Expression logic(std::string_view word);
    Expression negation();
    Expression arithmetic(int least_level);
    Expression operand();
    Expression atom();
    std::optional<Expression> prefixed();
    Expression method(Expression owner, const Token& name);
    std::vector<Expression> items(std::string_view closing, std::vector<Expression> list,
                                  Expression (ExpressionParser::*parse_item)());
    Expression argument();
    Expression index();

    int nesting_ = 0;
    int operations_ = 0;
};

}  // namespace clw::formula
