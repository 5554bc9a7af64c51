// From a script and what is bound to it to a recipe. Needs no device.
#pragma once

#include "formula/language/script.hpp"
#include "formula/passes/passes.hpp"
#include "runtime/device_checks.hpp"

namespace clw::formula {

// What a name is bound to: nothing, a number, or an array.
using Input = std::variant<std::monostate, double, graph::Type>;

// A stream's part of a request, or what a whole signal's lists need of it.
struct Blocks {
    int input = 0;  // which of the script's, bound to a full block
    int axis = 0;
    graph::Cuts cuts;
};

inline Blocks whole_signal() {
    Blocks blocks{-1, 0, {}};
    blocks.cuts.records = blocks.cuts.is_whole = true;
    return blocks;
}

struct Request {
    std::vector<Input> inputs;  // follow the script's inputs, and then its states
    std::vector<std::string> results;
    std::string precision = "auto";  // the option
    bool has_fp64 = true;
    std::optional<Blocks> blocks = {};
    std::vector<Grade> grades = {};  // of the inputs that are states with a value; the others' are ignored
};

// A request after the passes inline, stream, simplify and group.
struct Translation {
    graph::Graph graph;
    Values inputs;  // follow the request's; null for one that is no array
    std::optional<Blocks> blocks;
    std::optional<graph::Timeline> timeline;
    graph::Streamed streamed;       // its outputs are the results, the states' next values, and the carries'
    std::vector<graph::Axes> axes;  // of each result
    graph::Quantities settings, requirements;
    std::vector<Grade> state_grades;
    std::string truths;       // for each result, 1 if it is a comparison's, and else 0
    bool by_block = false;    // a result shows where a stream's blocks are cut
    std::string members;      // the arrays within the names that have several
    bool only_reads = false;  // it ends at a number that is not known yet, and has no outputs
    Values roots;             // one for each output, and then one for each reading
    std::vector<graph::Kernel> kernels;
};
std::unique_ptr<Translation> translate(const Script& script, Request request);

// What a run needs to know besides the recipe. Numbers are named by their places on the tape.
struct Compiled {
    struct Output {
        ElementType type;
        Shape room;
        std::vector<int> lengths;  // empty if they are always the room's
        int is_filled;
        // Those that it depends on: arrays, counted as the request's inputs and then the carries, and checks.
        std::vector<int> sources, checks;
    };
    struct Carried {
        std::string name, function;
        graph::Type kept;
        int fill, renewed;
    };
    struct Axes {
        int step;
        bool is_frequency;
        int time_axis;
        bool is_regular;
    };
    using Named = std::vector<std::pair<std::string, int>>;

    graph::Tape tape;
    std::vector<std::pair<int, int>> bound_numbers;  // an input, and its place
    std::set<int> fixed_inputs;                      // the bound numbers whose values the recipe depends on
    std::vector<Output> outputs;
    std::vector<Axes> axes;  // of each result
    std::vector<Grade> state_grades;
    DeviceChecks::Messages messages;  // null without checks
    std::vector<graph::Lowering::Slot> slots;

    // A number that the host reads within the run: the sum of `parts`. Then it knows whether the plan still serves.
    struct Reading {
        Operand parts;
        int place, serves;
    };
    std::vector<Reading> readings;
    std::map<std::string, int64_t> rooms;
    bool lengths_vary = false, only_reads = false;

    // Of a stream.
    std::vector<Carried> carries;
    Named givens, registers;  // the latter's next values
    int serves = 0, has_news = 0;
    bool has_tail = false, expects_full = false;
};

// The recipe's bound slots are the arrays among the inputs, which `inputs` has; then the carries; the outputs; the
// words of the checks, if there are any; and the `slots`. `bind_result` may bind a result in a layout of its own,
// unless lengths vary.
using BindResult = std::function<std::optional<Operand>(size_t index, const graph::Type& type)>;
Compiled lower(Recipe& recipe, const Translation& translation, const graph::Backends& backends,
               const std::vector<Operand>& inputs, const BindResult& bind_result = nullptr);

}  // namespace clw::formula
