#pragma once

#include <map>

#include "formula/language/builder.hpp"

namespace clw::formula {

// A parsed formula whose calls have been checked, and the names in it.
struct Script : Module {
    explicit Script(std::string_view text);

    // The formula's own function of this name, which hides the catalogue's.
    const Definition* find(const std::string& name) const;

    std::vector<std::string> inputs;  // read before they are assigned, built-in constants too
    std::vector<std::string> outputs;
    std::vector<std::string> states;
    std::vector<std::string> parts;  // ".phase" or ".1" and the like, if the last statement has several results
    bool casts_to_double = false;
};

// The built-in constants, windows and scales.
const std::map<std::string, Term>& constants();

// What each name was last assigned, with the last statement's value under "".
struct Assigned {
    Term value;
    const Statement* statement = nullptr;
};
using Names = std::map<std::string, Assigned>;

// The inlining pass. `inputs` and `states` follow the script's lists, with None for what is not bound or has no value.
Names evaluate(const Script& script, Builder& builder, const Terms& inputs, const Terms& states);

}  // namespace clw::formula
