// The table of built-in functions. Each area adds its own.
#pragma once

#include <map>

#include "formula/language/builder.hpp"
#include "formula/syntax/syntax.hpp"
#include "formula/windows.hpp"

namespace clw::formula {

// Gets one term a parameter, None for an optional one that was left out.
using Implementation = std::function<Term(Builder&, const Terms&)>;

struct Function {
    std::vector<std::string> parameters;
    std::vector<bool> optional;
    Implementation implementation;
};

class Functions {
public:
    Functions();
    // `parameters` are separated by spaces, and an optional one ends in "?".
    void add(const std::string& name, std::string_view parameters, Implementation implementation);
    // The function of a call, and for each of its parameters the argument, or null. Mistakes are located errors.
    std::pair<const Function*, std::vector<const Expression*>> resolve(const Expression& call) const;
    // For functions that are made of others.
    Term call(Builder& builder, const std::string& name, Terms arguments) const;

private:
    std::map<std::string, Function> table_;
};

const Functions& functions();

void add_math_functions(Functions& table);
void add_generators(Functions& table);
void add_shape_functions(Functions& table);
void add_reductions(Functions& table);
void add_transforms(Functions& table);
void add_signal_functions(Functions& table);

// A window or a scale, by its code or by its name, bare or in quotes.
int32_t code_of(Builder& builder, const Term& name, const NamedCodes& codes, const std::string& what);
Window window_of(Builder& builder, const Term& name, const Term& parameter);

Term subscript(Builder& builder, const Term& value, const Terms& indices);
Term attribute(Builder& builder, const Term& value, const std::string& name);

}  // namespace clw::formula
