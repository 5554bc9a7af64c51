// Statements, blocks and definitions. No word is reserved: `if` and the others are names wherever a name would do.
#include <algorithm>
#include <utility>

#include "formula/syntax/expressions.hpp"
#include "formula/syntax/habits.hpp"

namespace clw::formula {
namespace {

bool is_c_type(const std::string& word) {
    return word.rfind("float", 0) == 0 || word.rfind("int", 0) == 0 || word.rfind("uInt", 0) == 0 || word == "double";
}

class StatementParser : ExpressionParser {
public:
    explicit StatementParser(std::string_view text) : ExpressionParser(text) {}

    Module run() {
        for (next_ = next_start(); peek().kind != Token::Kind::end; next_ = next_start()) {
            if (at_definition()) {
                module_.definitions.push_back(definition());
            } else if (!skip_import()) {
                module_.statements.push_back(statement(module_.statements));
            }
        }
        return std::move(module_);
    }

private:
    using Form = Statement::Kind;

    bool at_end() const { return peek().kind >= Token::Kind::end_of_statement; }
    bool at_name(size_t ahead = 0) const { return peek(ahead).kind == Token::Kind::name; }
    bool at_definition() const { return at_word("def") && at_name(1); }
    // A word that starts a statement, and is neither assigned nor all that there is.
    bool at_keyword(std::string_view word) const {
        return at_word(word) && !assigns(peek(1)) && peek(1).kind < Token::Kind::end_of_statement;
    }

    size_t next_start() const {
        size_t start = next_;
        while (tokens_[start].kind == Token::Kind::end_of_statement) ++start;
        return start;
    }

    // Whether the statement has a colon outside all brackets.
    bool opens_block() const {
        int open = 0;
        for (size_t ahead = 0; peek(ahead).kind < Token::Kind::end_of_statement; ++ahead) {
            open += at("(", ahead) || at("[", ahead) ? 1 : at(")", ahead) || at("]", ahead) ? -1 : 0;
            if (open == 0 && at(":", ahead)) return true;
        }
        return false;
    }

    std::string name(std::string_view what) {
        if (!at_name()) expected(what);
        return tokens_[next_++].text;
    }

    // Pasted NumPy starts with these. The prefixes need none.
    bool skip_import() {
        if (!(at_word("import") || at_word("from")) || !at_name(1)) return false;
        const Position position = peek().position;
        std::string line;
        while (!at_end()) line += (line.empty() || line.back() == '.' || at(".") ? "" : " ") + peek().text, ++next_;
        for (const char* known : {"import numpy", "import numpy as np", "import scipy", "import scipy.signal",
                                  "import scipy.signal as signal", "from scipy import signal", "import scipy.ndimage",
                                  "import scipy.ndimage as ndimage", "from scipy import ndimage",
                                  "from scipy import signal , ndimage", "from scipy import ndimage , signal"}) {
            if (line == known) return true;
        }
        fail_at(position,
                "a formula imports nothing, and knows the prefixes np., numpy., signal., ndimage. and scipy. as it is");
    }

    // The rest of the header's line, or else the lines after it that are indented further.
    Statements block(const Token& header) {
        const Nesting nesting(*this);
        if (!accept(":")) expected("`:`");
        const bool has_lines = at_end();
        Statements body;
        for (size_t start = next_start(); tokens_[start].kind != Token::Kind::end; start = next_start()) {
            if (tokens_[start].starts_line && !(has_lines && tokens_[start].indent > header.indent)) break;
            next_ = start;
            body.push_back(statement(body));
        }
        if (body.empty()) fail_at(header.position, "this `{}` has no statements; indent them", header.text);
        return body;
    }

    Definition definition() {
        const Token& header = tokens_[next_++];
        Definition result{peek().position, name("a name"), {}, {}, {}};
        if (!accept("(")) expected("`(`");
        while (!accept(")")) {
            if (result.most_unnamed == SIZE_MAX && accept("*")) {
                if (!accept(",")) expected("`,`, as a function takes a fixed number of arguments");
                result.most_unnamed = result.parameters.size();
            }
            const Position position = peek().position;
            Definition::Formal parameter = formal();
            for (const Definition::Formal& other : result.parameters) {
                if (other.name == parameter.name) fail_at(position, "there are two parameters `{}`", other.name);
            }
            result.parameters.push_back(std::move(parameter));
            if (!at(")") && !accept(",")) expected("`,` or `)`");
        }
        in_definition_ = true;
        result.body = block(header);
        in_definition_ = false;
        if (result.body.front().kind == Form::assignment && result.body.front().targets.empty() &&
            result.body.front().value.kind == Expression::Kind::text) {
            result.help = result.body.front().value.text;
            result.body.erase(result.body.begin());
        }
        return result;
    }

    Definition::Formal formal() {
        const size_t first = next_;
        Definition::Formal parameter{name("a parameter's name"), {}, {}};
        if (accept("=")) parameter.usual = expression();
        for (size_t i = first; i < next_; ++i) {
            const Token& token = tokens_[i];
            parameter.written += token.kind == Token::Kind::text ? '"' + token.text + '"' : token.text;
            if (token.kind == Token::Kind::symbol && token.text == ",") parameter.written += ' ';
        }
        return parameter;
    }

    Statement choice() {
        const Token& header = tokens_[next_++];
        Statement result{Form::choice, header.position, expression()};
        result.body = block(header);
        const size_t end = std::exchange(next_, next_start());
        if (peek().indent >= header.indent && at_word("elif") && opens_block()) {
            const Nesting nesting(*this);
            result.otherwise.push_back(choice());
        } else if (peek().indent >= header.indent && at_word("else") && at(":", 1)) {
            result.otherwise = block(tokens_[next_++]);
        } else {
            next_ = end;
        }
        return result;
    }

    Statement statement(const Statements& before) {
        if (at_definition())
            fail_at(peek().position, "a function is defined at the top, not within a `def` or an `if`");
        if (at_word("if") && opens_block()) return choice();
        if ((at_word("elif") || at_word("else")) && opens_block())
            fail_at(peek().position, "this `{}` is not in line with an `if`", peek().text);
        const std::string hint = hint_for(&peek());
        try {
            refuse_misreading(&peek(), before.empty() ? nullptr : &before.back());
            Statement result = simple_statement();
            if (at("=")) {
                fail_at(peek().position,
                        "only one whole name can be assigned; use == to compare, and where() to change a part");
            }
            if (!at_end()) expected("an operator or the end of the statement");
            result.hint = hint;
            return result;
        } catch (const Error& error) {
            throw Error(error.status(), error.what() + hint);
        }
    }

    Statement simple_statement() {
        const Position position = peek().position;
        if (at_keyword("return") && (in_definition_ || peek(1).kind < Token::Kind::symbol)) {
            if (!in_definition_) fail_at(position, "`return` stands only within a `def`; is it indented?");
            ++next_;
            return {Form::result, position, expressions()};
        }
        if (at_keyword("assert") && (peek(1).kind < Token::Kind::symbol || at("(", 1))) return assertion();
        if (at_word("state") && at_name(1)) return state();
        if (at_name() && at_name(1) && (at("=", 2) || peek(2).kind >= Token::Kind::end_of_statement || at("[", 2)) &&
            is_c_type(peek().text))
            fail_at(position, "a name is not declared with a type; write y = x, or convert as in y = float64(x)");
        if (at_name() && assigns(peek(1))) return assignment();
        if (const size_t count = unpacked_names()) return unpacking(count);
        return {Form::assignment, position, expressions()};
    }

    Statement assertion() {
        Statement result{Form::assertion, tokens_[next_++].position, expression()};
        result.message = "an assertion does not hold";
        if (!accept(",")) return result;
        accept_word("f");
        if (peek().kind != Token::Kind::text) expected("the message, in quotes");
        result.message = tokens_[next_++].text;
        return result;
    }

    Statement state() {
        const Token& target = tokens_[++next_];
        if (!at("=", 1)) fail_at(target.position, "a state needs its first value, as in: state {} = 0", target.text);
        Statement result = assignment();
        result.kind = Form::state;
        return result;
    }

    Statement assignment() {
        const Token &target = peek(), &sign = peek(1);
        next_ += 2;
        Statement result{Form::assignment, target.position, expression(), {target.text}};
        if (sign.text != "=") {
            result.value = binary(sign, sign.text.substr(0, sign.text.size() - 1),
                                  {Expression::Kind::name, target.position, target.text}, std::move(result.value));
        }
        return result;
    }

    // How many names start the statement, if they have commas between them and `=` after them.
    size_t unpacked_names() const {
        size_t count = 0;
        while (at_name(2 * count) && at(",", 2 * count + 1)) ++count;
        return count > 0 && at_name(2 * count) && at("=", 2 * count + 1) ? count + 1 : 0;
    }

    Statement unpacking(size_t count) {
        const Position position = peek().position;
        std::vector<std::string> targets;
        for (; targets.size() < count; next_ += 2) targets.push_back(peek().text);
        return {Form::unpacking, position, expressions(), targets};
    }

    Module module_;
    bool in_definition_ = false;
};

}  // namespace

Module parse(std::string_view text) {
    if (text.size() > max_text_bytes)
        fail(CLW_ERROR_LIMIT, "the text has {} bytes, and the limit is {}", text.size(), max_text_bytes);
    return StatementParser(text).run();
}

}  // namespace clw::formula
