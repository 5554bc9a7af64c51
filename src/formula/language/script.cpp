#include "formula/language/script.hpp"

#include <algorithm>
#include <set>

#include "formula/language/advice.hpp"
#include "formula/language/catalogue.hpp"

namespace clw::formula {
namespace {

constexpr size_t max_call_depth = 32;

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::count(names.begin(), names.end(), name) > 0;
}

void include(std::vector<std::string>& names, const std::string& name) {
    if (!contains(names, name)) names.push_back(name);
}

// Checks the calls of one body, and finds the names that it may read before it assigns them.
class Survey {
public:
    using FreeNames = std::map<const Definition*, std::vector<std::string>>;

    Survey(Script& script, FreeNames& known, std::vector<const Definition*> callers)
        : script_(script), known_(known), callers_(std::move(callers)) {}

    std::vector<std::string> free_names;

    void statements(const Statements& body, bool is_outermost) {
        for (const Statement& each : body) statement(each, is_outermost);
    }

    // Those of the formula's top level that a function reads.
    const std::vector<std::string>& free_in(const Definition& definition, Position call) {
        if (const auto found = known_.find(&definition); found != known_.end()) return found->second;
        if (std::count(callers_.begin(), callers_.end(), &definition) > 0)
            fail_at(call, "`{}` would call itself here, and a formula has no recursion", definition.name);
        if (callers_.size() >= max_call_depth) {
            throw LocatedError(
                CLW_ERROR_LIMIT, call,
                fmt::format("functions call each other over {} deep, which is the limit", max_call_depth));
        }
        Survey inner(script_, known_, inserted(callers_, 0, &definition));
        for (const Definition::Formal& parameter : definition.parameters) {
            if (parameter.usual) inner.expression(*parameter.usual);
        }
        for (const Definition::Formal& parameter : definition.parameters) inner.assigned_.insert(parameter.name);
        inner.statements(definition.body, false);
        return known_[&definition] = inner.free_names;
    }

private:
    bool is_top() const { return callers_.empty(); }

    void statement(const Statement& each, bool is_outermost) {
        try {
            expression(each.value);
        } catch (const Error& error) {
            throw Error(error.status(), error.what() + each.hint);
        }
        if (each.kind == Statement::Kind::state) declare_state(each, is_outermost);
        if (each.kind == Statement::Kind::choice) branches(each);
        for (const std::string& target : each.targets) {
            assigned_.insert(target);
            if (is_top()) include(script_.outputs, target);
        }
    }

    void declare_state(const Statement& each, bool is_outermost) {
        const std::string& name = each.targets[0];
        if (!is_outermost) fail_at(each.position, "a state is declared at the top, not within a `def` or an `if`");
        if (contains(script_.outputs, name) || contains(free_names, name))
            fail_at(each.value.position, "the state `{}` must be declared once, before it is used", name);
        script_.states.push_back(name);
    }

    void branches(const Statement& choice) {
        std::set<std::string> before = assigned_;
        statements(choice.body, false);
        const std::set<std::string> first = std::exchange(assigned_, std::move(before));
        statements(choice.otherwise, false);
        for (auto name = assigned_.begin(); name != assigned_.end();)
            name = first.count(*name) == 0 ? assigned_.erase(name) : std::next(name);
    }

    void expression(const Expression& each) {
        if (each.kind == Expression::Kind::call) call(each);
        if (each.kind == Expression::Kind::name) name(each);
        for (const Expression& operand : each.operands) expression(operand);
    }

    void name(const Expression& each) {
        const bool is_prefixed = each.text.find('.') != std::string::npos;
        if (is_prefixed && constants().count(each.text) == 0)
            fail_at(each.position, "there is no value `{}`", each.text);
        if (!is_prefixed && assigned_.count(each.text) == 0) include(free_names, each.text);
    }

    // As a cast's name, or as the type that a call is given.
    static bool names_double(const Expression& each) {
        const std::string word = each.text.substr(each.text.rfind('.') + 1);
        const std::optional<ElementType> type = type_named(word);
        return type && is_double(*type) && (each.kind != Expression::Kind::call || word != "float");
    }

    void call(const Expression& each) {
        if (const Definition* own = script_.find(each.text)) {
            own->arguments_of(each);
            for (const std::string& name : free_in(*own, each.position)) {
                if (!is_top() || assigned_.count(name) == 0) include(free_names, name);
            }
        } else if (const Function* function = catalogue().find(each.text)) {
            const std::vector<const Expression*> arguments = function->definition.arguments_of(each);
            for (size_t i = 0; i < arguments.size(); ++i) {
                const bool is_type = arguments[i] && function->definition.parameters[i].name == "dtype";
                script_.casts_to_double = script_.casts_to_double || (is_type && names_double(*arguments[i]));
            }
            script_.casts_to_double = script_.casts_to_double || names_double(each);
        } else {
            std::vector<std::string> names = catalogue().names();
            for (const Definition& definition : script_.definitions) names.push_back(definition.name);
            const bool is_value =
                assigned_.count(each.text) != 0 || contains(free_names, each.text) || each.text.size() == 1;
            fail_at(each.position, "there is no {} `{}`{}", each.text[0] == '.' ? "method" : "function", each.text,
                    is_value ? "; an index is written x[0], and counts from 0" : advice_on_function(each.text, names));
        }
    }

    Script& script_;
    FreeNames& known_;
    std::vector<const Definition*> callers_;
    std::set<std::string> assigned_;
};

using Parts = std::vector<std::string>;

// The names if each of `count` parts has its own, and else the parts' numbers.
Parts labelled(Parts names, size_t count) {
    if (std::set(names.begin(), names.end()).size() < count) names.clear();
    while (names.size() < count) names.push_back(std::to_string(names.size()));
    return names;
}

Parts parts_written(const Expression& value, bool has_names = true) {
    if (value.kind != Expression::Kind::tuple || value.text != "(") return {};
    return labelled(has_names ? names_in(value) : Parts(), value.operands.size());
}

Parts parts_returned(const Script& script, const std::string& function) {
    const Definition* own = script.find(function);
    if (!own) {
        const Parts& named = catalogue().find(function)->results;
        return named.size() > 1 ? named : Parts();  // a single "..." leaves it to the arguments
    }
    if (own->body.empty() || own->body.back().kind != Statement::Kind::result) return {};
    const auto may_return = [](const Statement& each) { return each.kind == Statement::Kind::choice; };
    return parts_written(own->body.back().value, std::none_of(own->body.begin(), own->body.end(), may_return));
}

// The last statement's results, as far as the text shows them; none for a plain value.
Parts parts_of_last(const Script& script) {
    auto last = script.statements.end() - 1;
    if (last->kind == Statement::Kind::unpacking) return labelled(last->targets, last->targets.size());
    while (last->kind == Statement::Kind::assignment) {
        const Expression& value = last->value;
        if (value.kind == Expression::Kind::call) return parts_returned(script, value.text);
        if (value.kind != Expression::Kind::name) return parts_written(value);
        do {
            if (last == script.statements.begin() || (--last)->kind == Statement::Kind::choice) return {};
        } while (!contains(last->targets, value.text));
    }
    return {};
}

}  // namespace

Script::Script(std::string_view text) : Module(parse(text)) {
    if (statements.empty()) {
        fail_at({}, "the formula {}; write one such as y = 2 * x",
                definitions.empty() ? "is empty" : "defines functions, but has no statement");
    }
    Survey::FreeNames known;
    Survey survey(*this, known, {});
    for (const Definition& definition : definitions) {
        if (find(definition.name) != &definition)
            fail_at(definition.position, "`{}` is defined twice", definition.name);
    }
    survey.statements(statements, true);
    inputs = survey.free_names;
    for (const std::string& part : parts_of_last(*this)) parts.push_back("." + part);
    // One that is never called is checked too, but changes no precision.
    const bool as_called = casts_to_double;
    for (const Definition& definition : definitions) survey.free_in(definition, definition.position);
    casts_to_double = as_called;
}

const Definition* Script::find(const std::string& name) const {
    const auto found =
        std::find_if(definitions.begin(), definitions.end(), [&](const auto& d) { return d.name == name; });
    return found == definitions.end() ? nullptr : &*found;
}

}  // namespace clw::formula
