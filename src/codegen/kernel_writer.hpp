#pragma once

#include "codegen/function_body.hpp"
#include "codegen/kernel_files.hpp"
#include "codegen/recipe.hpp"

namespace clw {

// One expression an axis.
using Index = std::vector<std::string>;

// A value that reaches a kernel as an argument, so that changing it compiles nothing. Copies are one argument.
using Parameter = std::shared_ptr<const Argument>;
Parameter index_parameter(int64_t value);

// Writes the generated parts of one kernel. Its file in cl/ includes "prelude.cl", which brings in the definitions,
// and then "generated/hooks", which has the functions. KERNEL_PARAMETERS declares the kernel's arguments,
// PARAMETERS the same for a function, and ARGUMENTS passes them on.
class KernelWriter {
public:
    explicit KernelWriter(Recipe& recipe) : recipe_(recipe) {}

    const DeviceLimits& limits() const { return recipe_.limits(); }

    void define(const std::string& name, const std::string& value);
    void define(const std::string& name, int64_t value) { define(name, std::to_string(value)); }
    // Adds to the file "generated/NAME".
    void append(const std::string& name, const std::string& text) { files_["generated/" + name] += text; }

    // These give an argument's name.
    std::string argument(const Parameter& parameter, const std::string& cl_type = "index_t");
    std::string pointer(const Parameter& buffer, ElementType type, bool writable);
    std::string pointer(const Operand& operand, bool writable);
    std::string index(int64_t value) { return argument(index_parameter(value)); }

    // `body` adds statements with `line` and `let`, and gives the expression to return, if any.
    void function(const std::string& signature, const std::function<std::string()>& body);
    void procedure(const std::string& signature, const std::function<void()>& body);
    // For a CPU: the body runs for each lane `l` below the parameter `count`.
    void strip_function(const std::string& signature, const std::function<void()>& body);
    void line(const std::string& text) { body_.line(text); }
    // Names a value.
    std::string let(const std::string& cl_type, const std::string& expression);
    std::string let(ElementType type, const std::string& expression) { return let(info(type).cl_name, expression); }

    // The expression, less any calls of functions of this real type that are better made on vectors before it.
    std::string with_vector_calls(ElementType real, std::string expression);

    // Adds `if (condition) { body }`.
    void when(const std::string& condition, const std::function<void()>& body) {
        block("if (" + condition + ")", body);
    }
    // The same for a loop, such as `while (condition)`.
    void block(const std::string& head, const std::function<void()>& body);
    // The name that `make` gives, or gave for this key if that name is still in scope.
    std::string once(const std::string& key, const std::function<std::string()>& make);
    // Puts this text before the hooks, once.
    void use(const std::string& library);
    // Brings in cl/elementary.cl for F32 or F64.
    void use_elementary(ElementType precision);
    // Names a piece of work in the kernel's description.
    void mention(const std::string& work);

    // Writes `place_t locate(PARAMETERS, index_t flat)`, which counts through `shape` with the axis `fastest` innermost
    // and the others in row-major order. Gives the index that a `place_t at` holds.
    Index write_locate(const Shape& shape, int fastest);

    // Of a group's multiply-adds. A kernel with too many for the display's watchdog is launched in parts.
    void limit_work(ElementType type, double work);
    // Adds the kernel of cl/FILE.cl to the recipe. The kernel is named as FILE, with "_" for "/".
    void launch(const std::string& file, const std::string& description, int64_t groups, int64_t group_size,
                int64_t local_bytes = 0);

    // Hooks read and write the parts of a complex element one by one. A CPU's compiler vectorises no loop that already
    // has vector types in it.
    bool parts_apart = false;

private:
    Recipe& recipe_;
    GeneratedFiles files_;
    std::vector<Parameter> parameters_;
    std::vector<std::string> cl_types_;
    std::map<std::string, std::string> in_scope_;
    std::vector<std::string> mentions_;
    int64_t groups_per_launch_ = INT64_MAX;
    FunctionBody body_;
    bool in_strip_ = false, has_elementary_ = false;
    int values_ = 0, depth_ = 0;
};

}  // namespace clw
