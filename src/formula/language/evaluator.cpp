// Walks a script's statements, and those of the functions that it calls, and builds their graph.
#include <algorithm>

#include "formula/language/advice.hpp"
#include "formula/language/catalogue.hpp"
#include "formula/language/operators.hpp"
#include "formula/language/script.hpp"
#include "formula/language/states.hpp"

namespace clw::formula {
namespace {

constexpr size_t most_items = 1 << 15;         // in a tuple and all within it; more than a text can spell out
constexpr size_t most_items_in_all = 1 << 19;  // each use of a tuple's name copies it
// Expressions and graphs are walked recursively, on whatever stack the host's thread has.
constexpr int max_depth = 256;
constexpr int most_levels = 2 * max_nesting;

// Names can double a tuple at every statement, so its size is checked, and its depth with it.
void check_items(const Term& term, int depth, size_t& count) {
    count += term.items.size();
    if (count > most_items || depth > CLW_MAX_RANK + 1)
        fail(CLW_ERROR_LIMIT, "a list is nested over {} deep, or has over {} items", CLW_MAX_RANK, most_items);
    for (const Term& item : term.items) check_items(item, depth + 1, count);
}

void check_depth(const Term& term) {
    const graph::Entry* entry = term.array.node;
    if (term.quantity().is_per_block()) entry = term.quantity().node;
    if (!entry || entry->depth <= max_depth) return;
    fail(CLW_ERROR_LIMIT, "more than {} operations follow one another, which is the limit; split the formula",
         max_depth);
}

// The top level, or one call of a function.
struct Frame {
    Names names;
    // Of a library function: the user's call, to which all that happens in it belongs.
    const graph::Origin* hidden_in = nullptr;
    std::string place, callers;  // as in an origin
    std::optional<Term> returned;
};

class Evaluator {
public:
    Evaluator(const Script& script, Builder& builder, const Terms& inputs, const Terms& states)
        : script_(script), builder_(builder), inputs_(inputs), states_(states) {}

    Names run() {
        execute(script_.statements, top_);
        return std::move(top_.names);
    }

private:
    using Kind = Expression::Kind;

    class Level {
    public:
        Level(Evaluator& evaluator, Position position) : levels_(evaluator.levels_) {
            if (++levels_ <= most_levels) return;
            throw LocatedError(
                CLW_ERROR_LIMIT, position,
                fmt::format("expressions and calls are nested over {} deep, which is the limit", most_levels));
        }
        ~Level() { --levels_; }

    private:
        int& levels_;
    };

    // Whatever goes wrong in `work` is the mistake of this place in the user's text.
    template <class Work>
    auto at(Position position, const std::string& function, const Frame& frame, Work work) {
        const graph::Origin* origin = frame.hidden_in;
        if (!origin) {
            const std::string place = fmt::format("{}{}:{}", frame.place, position.line, position.column);
            origin = builder_.graph.locate({position, function, place, frame.callers});
        }
        builder_.graph.locate(origin);
        try {
            return work();
        } catch (const Error& error) {
            origin->fail(error);
        }
    }

    void execute(const Statements& statements, Frame& frame) {
        for (const Statement& statement : statements) {
            if (frame.returned) return;
            const Level level(*this, statement.position);
            if (statement.kind == Statement::Kind::choice) {
                execute(holds(statement.value, frame) ? statement.body : statement.otherwise, frame);
                continue;
            }
            try {
                const Term value = term_of(statement.value, frame);
                at(statement.value.position, "", frame, [&] { finish(statement, value, frame); });
            } catch (const Error& error) {
                const bool remembers = &frame == &top_ && has_resumed_;
                throw LocatedError(
                    error, statement.hint + (remembers ? " (a state keeps its shape until clw_formula_reset)" : ""));
            }
        }
    }

    void finish(const Statement& statement, Term value, Frame& frame) {
        if (statement.kind == Statement::Kind::assertion)
            return builder_.require(value, filled_in(statement.message, frame));
        if (statement.kind == Statement::Kind::result) {
            if (statement.value.kind == Kind::tuple) value.names = names_in(statement.value);
            frame.returned = std::move(value);
            return;
        }
        const Terms parts = statement.kind == Statement::Kind::unpacking
                                ? unpacked(builder_, value, statement.targets.size())
                                : Terms{value};
        for (size_t i = 0; i < statement.targets.size(); ++i) {
            const std::string& name = statement.targets[i];
            const Term kept = &frame == &top_ ? as_state(statement, name, parts[i]) : parts[i];
            frame.names[name] = {kept, &statement};
            if (statement.kind != Statement::Kind::unpacking) value = kept;
        }
        frame.names[""] = {value, &statement};
    }

    // A first value is evaluated even when it is not used, so that later random calls keep their places.
    Term as_state(const Statement& statement, const std::string& name, const Term& value) {
        const auto state = std::find(script_.states.begin(), script_.states.end(), name);
        if (state == script_.states.end()) return value;
        if (statement.kind != Statement::Kind::state) return updated(builder_, top_.names.at(name).value, value);
        const Term& kept = states_[state - script_.states.begin()];
        has_resumed_ = has_resumed_ || !kept.is_none();
        return resumed(builder_, kept, value);
    }

    // With each {name} replaced by what that is.
    std::string filled_in(std::string message, const Frame& frame) const {
        for (size_t open = message.find('{'); open != std::string::npos; open = message.find('{', open + 1)) {
            const size_t close = message.find('}', open);
            if (close == std::string::npos) break;
            const Term* term = find(message.substr(open + 1, close - open - 1), frame);
            if (!term) continue;
            const bool is_plain = term->is_number() && !is_complex(*term) && !term->quantity().is_per_block();
            const std::string text = is_plain ? fmt::format("{}", term->quantity().value.real()) : describe(*term);
            message.replace(open, close + 1 - open, text);
            open += text.size() - 1;
        }
        return message;
    }

    bool holds(const Expression& condition, Frame& frame) { return holds(term_of(condition, frame), condition, frame); }
    bool holds(const Term& value, const Expression& condition, const Frame& frame) {
        return at(condition.position, "", frame, [&] { return builder_.decide(value); });
    }

    Term term_of(const Expression& expression, Frame& frame) {
        const Level level(*this, expression.position);
        if (expression.kind == Kind::choice)
            return term_of(expression.operands[holds(expression.operands[0], frame) ? 1 : 2], frame);
        if (expression.kind == Kind::logic) return logic(expression, frame);
        if (expression.kind == Kind::call) return call(expression, frame);
        Terms operands;
        for (const Expression& operand : expression.operands) operands.push_back(term_of(operand, frame));
        return made(expression, frame, [&] { return combine(expression, std::move(operands), frame); });
    }

    Term logic(const Expression& expression, Frame& frame) {
        const std::string& word = expression.text;
        Term first = term_of(expression.operands[0], frame);
        if (word == "is" || word == "is not") return truth_term(first.is_none() == (word == "is") ? 1 : 0);
        const bool is_true = holds(first, expression, frame);
        if (word == "not") return truth_term(is_true ? 0 : 1);
        return is_true == (word == "or") ? first : term_of(expression.operands[1], frame);
    }

    Term made(const Expression& expression, const Frame& frame, const std::function<Term()>& make) {
        return at(expression.position, expression.kind == Kind::call ? expression.text : "", frame, [&] {
            if (!frame.hidden_in && is_operation(expression) && ++operations_ > max_operations) {
                fail(CLW_ERROR_LIMIT,
                     "the formula has over {} operations, counting those of each call, which is the limit",
                     max_operations);
            }
            Term term = builder_.marking_pins(make);
            size_t items = 0;
            check_items(term, 1, items);
            items_in_all_ += items;
            if (items_in_all_ > most_items_in_all)
                fail(CLW_ERROR_LIMIT, "the lists have over {} items in all, counting each use", most_items_in_all);
            if (frame.hidden_in) return term;
            check_depth(term);
            if (!term.array) return term;
            check_lengths(term.shape());
            std::string& label = term.array.node->label;
            if (label.empty()) label = expression.kind == Kind::subscript ? "slice" : expression.text;
            return term;
        });
    }

    Term call(const Expression& expression, Frame& frame) {
        const Definition* own = frame.hidden_in ? nullptr : script_.find(expression.text);
        const Function* listed = own ? nullptr : catalogue().find(expression.text, frame.hidden_in != nullptr);
        if (!own && !listed) fail(CLW_ERROR_INTERNAL, "the library has no function `{}`", expression.text);
        const Definition& definition = own ? *own : listed->definition;
        const std::vector<const Expression*> given = definition.arguments_of(expression);
        Terms arguments;
        for (const Expression* argument : given) arguments.push_back(argument ? term_of(*argument, frame) : Term());
        return made(expression, frame, [&] {
            const graph::Origin* origin = builder_.graph.origin();
            Frame inner{{}, own ? nullptr : origin, origin->place + " ", called_from(*origin), {}};
            // For the catalogue's functions, None asks for the default too, unless that is one of several words. As an
            // axis, it means all of them.
            for (size_t i = 0; i < given.size(); ++i) {
                const std::optional<Expression>& usual = definition.parameters[i].usual;
                const bool is_axis = definition.parameters[i].name == "axis";
                const bool keeps_none = own || is_axis || (usual && usual->kind == Kind::text && !listed->builtin);
                if (usual && (keeps_none ? !given[i] : arguments[i].is_none())) arguments[i] = term_of(*usual, inner);
            }
            if (listed && listed->builtin) return listed->builtin(builder_, arguments);
            for (size_t i = 0; i < given.size(); ++i) inner.names[definition.parameters[i].name].value = arguments[i];
            execute(definition.body, inner);
            if (!inner.returned) refuse("the function ends without a `return`");
            return *inner.returned;
        });
    }

    static std::string called_from(const graph::Origin& call) {
        return fmt::format(" (in the call of `{}` at line {}, column {}){}", call.function, call.position.line,
                           call.position.column, call.callers);
    }

    Term combine(const Expression& expression, Terms operands, const Frame& frame) {
        // clang-format off
        switch (expression.kind) {
            case Kind::integer: return whole(Quantity(Number(expression.number)));
            case Kind::real: return real(expression.number);
            case Kind::imaginary: return number_term(Scalar::Kind::complex, Quantity(Number(0, expression.number)));
            case Kind::name: return look_up(expression.text, frame);
            case Kind::text: return text_term(Term::Kind::text, expression.text);
            case Kind::ellipsis: return {Term::Kind::ellipsis};
            case Kind::tuple: return {Term::Kind::tuple, {}, {}, Grade::fixed, false, std::move(operands), expression.text};
            case Kind::slice: return {Term::Kind::slice, {}, {}, Grade::fixed, false, std::move(operands)};
            case Kind::unary: return unary(builder_, expression.text, operands[0]);
            case Kind::binary: return binary(builder_, expression.text, operands[0], operands[1]);
            case Kind::attribute: return attribute(builder_, operands[0], expression.text);
            case Kind::subscript: return subscript(builder_, operands[0], without(operands, 0));
            default: return {};
        }
        // clang-format on
    }

    // A library function sees none of the user's names.
    const Term* find(const std::string& name, const Frame& frame) const {
        if (const auto own = frame.names.find(name); own != frame.names.end()) return &own->second.value;
        if (!frame.hidden_in) {
            if (const auto outer = top_.names.find(name); outer != top_.names.end()) return &outer->second.value;
            const size_t input = std::find(script_.inputs.begin(), script_.inputs.end(), name) - script_.inputs.begin();
            if (input < inputs_.size() && !inputs_[input].is_none()) return &inputs_[input];
        }
        const auto constant = constants().find(name);
        return constant == constants().end() ? nullptr : &constant->second;
    }

    Term look_up(const std::string& name, const Frame& frame) const {
        if (const Term* term = find(name, frame)) return *term;
        std::vector<std::string> known = script_.outputs;
        known.insert(known.end(), script_.inputs.begin(), script_.inputs.end());
        for (const auto& own : frame.names) known.push_back(own.first);
        for (const auto& constant : constants()) known.push_back(constant.first);
        refuse("`{}` has no value: bind it with clw_set_array or clw_set_number{}", name, advice_on_value(name, known));
    }

    const Script& script_;
    Builder& builder_;
    const Terms& inputs_;
    const Terms& states_;
    Frame top_;
    bool has_resumed_ = false;
    size_t items_in_all_ = 0;
    int operations_ = 0, levels_ = 0;
};

}  // namespace

Names evaluate(const Script& script, Builder& builder, const Terms& inputs, const Terms& states) {
    return Evaluator(script, builder, inputs, states).run();
}

}  // namespace clw::formula
