// Every function of the language, as the files of library/ define and describe it.
#pragma once

#include <map>

#include "formula/language/builder.hpp"

namespace clw::formula {

// Gets one term a parameter, with the defaults filled in.
using Implementation = std::function<Term(Builder&, const Terms&)>;
// The functions whose body in the library is the word `builtin`.
using Builtins = std::map<std::string, Implementation>;

struct Function {
    Definition definition;
    Implementation builtin;  // null for one that is written in the language

    // From the file's first line, the help text and the body.
    std::string subject, summary;
    std::string behaviour;  // along a stream's time: "pointwise", "continuous", "per block", "refused" or "constant"
    std::string in_stream;  // more on that, or what to use instead
    std::string example, example_result;
    std::vector<std::string> aliases;  // "np.sum", and ".sum" for a method
    std::vector<std::string> results;  // their names, if there are several; "..." if the arguments decide them
};

class Catalogue {
public:
    Catalogue();
    // Subject by subject.
    const std::vector<Function>& all() const { return functions_; }
    std::vector<std::string> names() const;
    const Function* find(const std::string& name) const;

private:
    void add_subject(std::string_view text, Builtins& builtins);

    std::vector<Function> functions_;
    std::map<std::string, size_t> places_;
};

const Catalogue& catalogue();
// For built-in functions that are made of others. It takes a term for every parameter.
Term call(Builder& builder, const std::string& name, const Terms& arguments);

// The names of the results that `return` gives: those of a tuple of plain names.
std::vector<std::string> names_in(const Expression& returned);

}  // namespace clw::formula
