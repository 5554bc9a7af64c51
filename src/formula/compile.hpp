// From a script and what is bound to it to a recipe. Needs no device.
#pragma once

#include "formula/language/script.hpp"

namespace clw::formula {

// What a name is bound to: nothing, a number, or an operand of the recipe.
using Input = std::variant<std::monostate, double, Operand>;

struct Request {
    std::vector<Input> inputs;  // follow the script's lists
    std::vector<Input> states;
    std::vector<std::string> results;
    std::string precision = "auto";  // the option
    FftBackend backend;
    // Binds the slot that takes a result or, after those, a state's next value, and then a site's next samples.
    std::function<Operand(size_t index, ElementType type, const Shape& shape)> bind_output;
    Signal* signal = nullptr;          // of a stream
    std::map<int, Operand> kept = {};  // its sites' samples
};

// The recipe's bound slots after those of the inputs, states and kept samples are `arguments`, then the outputs.
struct Compiled {
    Tape tape;
    std::vector<int> arguments;
    std::set<int> fixed_inputs;

    struct Remainder {
        int site;
        bool has_samples;
        int64_t skip;
    };
    std::vector<Remainder> remainders;
};

Compiled compile(Recipe& recipe, const Script& script, const Request& request);

}  // namespace clw::formula
