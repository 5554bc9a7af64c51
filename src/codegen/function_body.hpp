// The statements of one generated function.
#pragma once

#include <string>
#include <vector>

namespace clw {

// Hooks write scalar code. On a CPU it runs in loops over a strip of lanes, which the compiler vectorises, but not
// across a call of sin or log. So such a call ends the loop, is made on explicit vectors, and starts the next.
class FunctionBody {
public:
    void line(const std::string& text) { stretches_.back() += "    " + text + "\n"; }
    // Notes a variable that is in scope to the function's end. Its name is "v" and a number.
    void note(const std::string& name, const std::string& cl_type);
    // The result and the arguments are such variables, of one real type.
    void call_on_vectors(const std::string& result, const std::string& cl_type, const std::string& function,
                         const std::vector<std::string>& arguments);

    const std::string& once() const { return stretches_.front(); }
    // For each lane `l` below `count`.
    std::string for_lanes() const;

private:
    struct Variable {
        std::string name, cl_type;
        size_t stretch;
    };

    // Loops over the lanes, with a call on vectors between each two.
    std::vector<std::string> stretches_{""};
    std::vector<Variable> variables_;
};

}  // namespace clw
