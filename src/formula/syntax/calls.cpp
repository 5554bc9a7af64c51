// Matches the arguments of a call to the parameters of a definition.
#include <algorithm>

#include "core/text.hpp"
#include "formula/syntax/syntax.hpp"

namespace clw::formula {

std::vector<std::string> Definition::written() const {
    std::vector<std::string> items;
    for (const Formal& parameter : parameters) {
        if (items.size() == most_unnamed) items.emplace_back("*");
        items.push_back(parameter.written);
    }
    return items;
}

std::string Definition::signature() const { return name + "(" + join(written(), ", ") + ")"; }

std::vector<const Expression*> Definition::arguments_of(const Expression& call) const {
    std::vector<std::string> names;
    for (const Formal& parameter : parameters) names.push_back(parameter.name);
    std::vector<const Expression*> arguments(names.size());
    bool named = false;
    for (const Expression& argument : call.operands) {
        size_t place = &argument - call.operands.data();
        if (!argument.keyword.empty()) {
            named = true;
            place = std::find(names.begin(), names.end(), argument.keyword) - names.begin();
            if (place == names.size())
                fail_at(argument.position, "{} has no `{}`{}", signature(), argument.keyword,
                        suggest(argument.keyword, names));
        } else if (named) {
            fail_at(argument.position, "an argument without a name cannot follow one with a name");
        } else if (place >= most_unnamed && place < names.size()) {
            fail_at(argument.position, "`{0}` of {1} needs its name, as in {0}=...", names[place], signature());
        }
        if (place >= names.size()) fail_at(argument.position, "there are too many arguments for {}", signature());
        if (arguments[place]) fail_at(argument.position, "`{}` of {} is given twice", names[place], signature());
        arguments[place] = &argument;
    }
    for (size_t place = 0; place < names.size(); ++place) {
        if (!arguments[place] && !parameters[place].usual)
            fail_at(call.position, "{} needs `{}`", signature(), names[place]);
    }
    return arguments;
}

}  // namespace clw::formula
