// Walks a script's statements, and builds their graphs.
#include <algorithm>
#include <cmath>

#include "fft/host_math.hpp"
#include "formula/language/functions.hpp"
#include "formula/language/operators.hpp"
#include "formula/language/script.hpp"
#include "formula/spectrum.hpp"

namespace clw::formula {
namespace {

constexpr size_t most_items = 1 << 15;         // in a tuple and all within it; more than a text can spell out
constexpr size_t most_items_in_all = 1 << 19;  // each use of a tuple's name copies it

struct Constants {
    std::map<std::string, Term> terms{
        {"pi", real(pi)}, {"e", real(std::exp(1.0))}, {"inf", real(INFINITY)}, {"nan", real(NAN)}, {"None", {}},
        {"newaxis", {}},  {"True", whole(1)},         {"False", whole(0)}};

    Constants() {
        for (const NamedCodes& settings : {window_names(), scale_names()}) {
            for (const auto& [name, code] : settings) terms[name] = text_term(Term::Kind::setting, name);
        }
        terms["True"].logical = terms["False"].logical = true;
    }
};

// Names can double a tuple at every statement, so its size is checked, and its depth with it.
void check_items(const Term& term, int depth, size_t& count) {
    count += term.items.size();
    if (count > most_items || depth > CLW_MAX_RANK + 1)
        fail(CLW_ERROR_LIMIT, "a list is nested over {} deep, or has over {} items", CLW_MAX_RANK, most_items);
    for (const Term& item : term.items) check_items(item, depth + 1, count);
}

// A state that starts as a truth value stays one, for as long as it has that type.
Term resumed(Term kept, const Term& first) {
    if (kept.is_none()) return first;
    kept.logical = first.logical && kept.type() == ElementType::u8;
    return kept;
}

class Evaluator {
public:
    Evaluator(const Script& script, Builder& builder, const Terms& inputs)
        : script_(script), builder_(builder), inputs_(inputs) {}

    Evaluation run(const Terms& states) {
        auto state = states.begin();
        for (const Statement& statement : script_.statements) {
            try {
                // A first value is evaluated even when it is not used, so that later random calls keep their places.
                Term value = term_of(statement.value);
                if (statement.is_state) value = resumed(*state++, value);
                result_.assigned[statement.target] = result_.assigned[""] = value;
            } catch (const Error& error) {
                const bool remembers =
                    std::any_of(states.begin(), state, [](const Term& kept) { return !kept.is_none(); });
                throw Error(error.status(),
                            error.what() + statement.hint +
                                (remembers ? " (a state keeps its shape until clw_formula_reset)" : ""));
            }
        }
        return std::move(result_);
    }

private:
    Term term_of(const Expression& expression) {
        Terms operands;
        const Function* function = nullptr;
        if (expression.kind == Expression::Kind::call) {
            const auto [found, arguments] = functions().resolve(expression);
            function = found;
            for (const Expression* argument : arguments) operands.push_back(argument ? term_of(*argument) : Term());
        } else {
            for (const Expression& operand : expression.operands) operands.push_back(term_of(operand));
        }
        return located(expression, function, std::move(operands));
    }

    // Whatever goes wrong here is this expression's mistake.
    Term located(const Expression& expression, const Function* function, Terms operands) {
        try {
            Term term =
                function ? function->implementation(builder_, operands) : combine(expression, std::move(operands));
            size_t items = 0;
            check_items(term, 1, items);
            items_in_all_ += items;
            if (items_in_all_ > most_items_in_all)
                fail(CLW_ERROR_LIMIT, "the lists have over {} items in all, counting each use", most_items_in_all);
            if (!term.array) return term;
            check_shape(term.shape());
            result_.labels.emplace(term.array,
                                   expression.kind == Expression::Kind::subscript ? "slice" : expression.text);
            return term;
        } catch (const Error& error) {
            const bool keeps_status = error.status() == CLW_ERROR_LIMIT || error.status() == CLW_ERROR_OUT_OF_MEMORY;
            throw LocatedError(keeps_status ? error.status() : CLW_ERROR_FORMULA, expression.position,
                               (function ? expression.text + ": " : "") + error.what());
        }
    }

    Term combine(const Expression& expression, Terms operands) {
        using Kind = Expression::Kind;
        // clang-format off
        switch (expression.kind) {
            case Kind::integer: return number_term(Scalar::Kind::whole, expression.number);
            case Kind::real: return real(expression.number);
            case Kind::imaginary: return number_term(Scalar::Kind::complex, {0, expression.number});
            case Kind::name: return look_up(expression.text);
            case Kind::text: return text_term(Term::Kind::text, expression.text);
            case Kind::ellipsis: return {Term::Kind::ellipsis};
            case Kind::tuple: return tuple_term(std::move(operands));
            case Kind::slice: return {Term::Kind::slice, {}, nullptr, false, false, std::move(operands)};
            case Kind::unary: return unary(builder_, expression.text, operands[0]);
            case Kind::binary: return binary(builder_, expression.text, operands[0], operands[1]);
            case Kind::attribute: return attribute(builder_, operands[0], expression.text);
            case Kind::subscript: return subscript(builder_, operands[0], without(operands, 0));
            default: return {};
        }
        // clang-format on
    }

    Term look_up(const std::string& name) const {
        if (const auto assigned = result_.assigned.find(name); assigned != result_.assigned.end())
            return assigned->second;
        const Term& bound =
            inputs_[std::find(script_.inputs.begin(), script_.inputs.end(), name) - script_.inputs.begin()];
        if (!bound.is_none()) return bound;
        const std::map<std::string, Term>& constants = immortal<Constants>().terms;
        if (const auto constant = constants.find(name); constant != constants.end()) return constant->second;
        std::vector<std::string> known = script_.outputs;
        known.insert(known.end(), script_.inputs.begin(), script_.inputs.end());
        for (const auto& constant : constants) known.push_back(constant.first);
        refuse("`{}` has no value: bind it with clw_set_array or clw_set_number{}", name, suggest(name, known));
    }

    const Script& script_;
    Builder& builder_;
    const Terms& inputs_;
    Evaluation result_;
    size_t items_in_all_ = 0;
};

}  // namespace

bool is_constant(const std::string& name) { return immortal<Constants>().terms.count(name) > 0; }

Evaluation evaluate(const Script& script, Builder& builder, const Terms& inputs, const Terms& states) {
    return Evaluator(script, builder, inputs).run(states);
}

}  // namespace clw::formula
