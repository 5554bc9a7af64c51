// A formula as it was written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace clw::formula {

constexpr size_t max_text_bytes = 65536;
constexpr int max_nesting = 100;
constexpr int max_operations = 4096;

// Counted from 1; columns in characters.
struct Position {
    int line = 1;
    int column = 1;
};

// "line 1, column 5: ..."
inline std::string located(Position position, const std::string& message) {
    return fmt::format("line {}, column {}: {}", position.line, position.column, message);
}

// An error that already says where it is.
class LocatedError : public Error {
public:
    LocatedError(clw_status status, Position position, const std::string& message)
        : Error(status, located(position, message)) {}
    // With more to say.
    LocatedError(const Error& error, const std::string& more) : Error(error.status(), error.what() + more) {}
};

template <class... Values>
[[noreturn]] void fail_at(Position position, fmt::format_string<Values...> pattern, Values&&... values) {
    throw LocatedError(CLW_ERROR_FORMULA, position, fmt::format(pattern, std::forward<Values>(values)...));
}

struct Expression {
    enum class Kind {
        integer,
        real,
        imaginary,
        name,
        text,
        nothing,  // a part of a slice that is left out
        ellipsis,
        tuple,      // or list
        slice,      // start, stop, step
        unary,      // `text` is the operator
        binary,     // likewise
        attribute,  // `text` of the operand
        subscript,  // the array, then the indices
        call,       // of the function `text`
        logic,      // `text` is "and", "or", "not", "is" or "is not"
        choice,     // the condition, the value if it holds, and the value if not
    } kind;
    Position position;
    std::string text = {};
    double number = 0;
    std::vector<Expression> operands = {};
    std::string keyword = {};  // as an argument of a call
    int depth = 1;
};

// Whether it counts toward max_operations.
bool is_operation(const Expression& expression);

struct Statement {
    enum class Kind {
        assignment,  // to no target, for a bare expression
        unpacking,
        state,
        choice,     // `if`, whose condition is the value
        result,     // `return`
        assertion,  // with `message`
    } kind;
    Position position;
    Expression value;
    std::vector<std::string> targets = {};
    std::vector<Statement> body = {}, otherwise = {};
    std::string message = {};
    // To add to any error in it, where it has a comma between two digits.
    std::string hint = {};
};
using Statements = std::vector<Statement>;

struct Definition {
    struct Formal {
        std::string name;
        std::optional<Expression> usual;
        std::string written;  // "axis=-1"
    };

    Position position;
    std::string name;
    std::vector<Formal> parameters;
    std::string help;
    Statements body;
    size_t most_unnamed = SIZE_MAX;  // the parameters before a `*`

    // The parameters, and any `*` among them.
    std::vector<std::string> written() const;
    // "diff(a, n=1, axis=-1)"
    std::string signature() const;
    // For each parameter, the call's argument or null. A mistake is a located error.
    std::vector<const Expression*> arguments_of(const Expression& call) const;
};

struct Module {
    std::vector<Definition> definitions;
    Statements statements;
};

// Past a limit it is CLW_ERROR_LIMIT.
Module parse(std::string_view text);

// "; did you mean `x`?" for the candidate that is fewest edits away, if that is few; else nothing.
std::string suggest(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace clw::formula
