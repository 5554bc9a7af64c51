#include "formula/language/catalogue.hpp"

#include <algorithm>

#include "core/attachments.hpp"
#include "core/text.hpp"
#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

struct EmbeddedFile {
    const char* name;
    const char* text;
};

#include "library_files.inc"

constexpr std::string_view behaviours[] = {"pointwise", "continuous", "per block", "refused", "constant"};

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool has_it = text.substr(0, prefix.size()) == prefix;
    if (has_it) text = trim(text.substr(prefix.size()));
    return has_it;
}

// The summary; "Stream: BEHAVIOUR." and more; "Also:" and the aliases; for a builtin, "Results:" and their names; the
// example's lines after ">>>"; and its result.
void read_help(Function& function) {
    std::string* part = &function.summary;
    for (const std::string& written : split(function.definition.help, '\n')) {
        std::string_view line = trim(written);
        if (take_prefix(line, "Also:")) function.aliases = split(std::exchange(line, {}), ' ');
        if (take_prefix(line, "Results:")) function.results = split(std::exchange(line, {}), ' ');
        const bool is_example = take_prefix(line, ">>>");
        if (take_prefix(line, "Stream:")) {
            for (const std::string_view behaviour : behaviours) {
                if (take_prefix(line, std::string(behaviour) + ".")) function.behaviour = behaviour;
            }
            part = &function.in_stream;
        } else if (is_example || !function.example.empty()) {
            part = is_example ? &function.example : &function.example_result;
        }
        if (!line.empty()) *part += (part->empty() ? "" : is_example ? "\n" : " ") + std::string(line);
    }
    if (function.summary.empty() || function.behaviour.empty() || function.example_result.empty()) {
        fail(CLW_ERROR_INTERNAL, "the help of `{}` lacks its summary, its behaviour in a stream or its example",
             function.definition.name);
    }
}

}  // namespace

std::vector<std::string> names_in(const Expression& returned) {
    std::vector<std::string> names;
    for (const Expression& item : returned.operands) {
        if (returned.kind != Expression::Kind::tuple || item.kind != Expression::Kind::name) return {};
        names.push_back(item.text);
    }
    return names;
}

Catalogue::Catalogue() {
    Builtins builtins = all_builtins();
    for (const EmbeddedFile& file : embedded_files) add_subject(file.text, builtins);
    if (!builtins.empty()) fail(CLW_ERROR_INTERNAL, "the library does not declare `{}`", builtins.begin()->first);
}

void Catalogue::add_subject(std::string_view text, Builtins& builtins) {
    std::string_view subject = text.substr(0, text.find('\n'));
    take_prefix(subject, "#");
    for (Definition& definition : parse(text).definitions) {
        Function function;
        const Statement& last = definition.body.back();
        if (last.kind == Statement::Kind::result) function.results = names_in(last.value);
        if (last.kind == Statement::Kind::assignment && last.value.text == "builtin") {
            function.builtin = builtins.at(definition.name);
            builtins.erase(definition.name);
        }
        function.subject = subject;
        function.definition = std::move(definition);
        read_help(function);
        places_[function.definition.name] = functions_.size();
        for (const std::string& alias : function.aliases) places_[alias] = functions_.size();
        functions_.push_back(std::move(function));
    }
}

std::vector<std::string> Catalogue::names() const {
    std::vector<std::string> names;
    for (const Function& function : functions_) names.push_back(function.definition.name);
    return names;
}

const Function* Catalogue::find(const std::string& name) const {
    const auto found = places_.find(name);
    return found == places_.end() ? nullptr : &functions_[found->second];
}

const Catalogue& catalogue() { return immortal<Catalogue>(); }

Term call(Builder& builder, const std::string& name, const Terms& arguments) {
    return catalogue().find(name)->builtin(builder, arguments);
}

}  // namespace clw::formula
