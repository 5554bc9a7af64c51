#include "codegen/kernel_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

constexpr int64_t most_items_per_launch = INT32_MAX;  // AMD's driver refuses 2^32

// OpenCL's functions that no compiler vectorises. Their arguments have the result's type.
constexpr std::string_view long_functions[] = {
    "exp",  "exp2", "expm1", "log",  "log2", "log10", "log1p", "sin",   "cos",   "tan", "sinpi", "cospi", "sinh",
    "cosh", "tanh", "asin",  "acos", "atan", "atan2", "asinh", "acosh", "atanh", "erf", "hypot", "pow"};

// The arguments of the call whose bracket opens here. `end` becomes the place after it.
std::vector<std::string> arguments_at(const std::string& text, size_t open, size_t& end) {
    std::vector<std::string> arguments{""};
    int depth = 1;
    for (end = open + 1; (depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0) > 0; ++end)
        text[end] == ',' && depth == 1 ? void(arguments.emplace_back()) : arguments.back().push_back(text[end]);
    ++end;
    return arguments;
}

}  // namespace

Parameter index_parameter(int64_t value) {
    return std::make_shared<Argument>(Argument{Argument::Kind::index, 0, value, {}});
}

void KernelWriter::define(const std::string& name, const std::string& value) {
    append("definitions", fmt::format("#define {} {}\n", name, value));
}

std::string KernelWriter::argument(const Parameter& parameter, const std::string& cl_type) {
    const size_t position = std::find(parameters_.begin(), parameters_.end(), parameter) - parameters_.begin();
    std::string name = fmt::format("p{}", position);
    if (position == parameters_.size()) {
        parameters_.push_back(parameter);
        cl_types_.push_back(cl_type);
        recipe_.note_extent(std::abs(parameter->value));
    }
    return name;
}

std::string KernelWriter::pointer(const Parameter& buffer, ElementType type, bool writable) {
    return argument(buffer, fmt::format("global {}{}*", writable ? "" : "const ", info(type).cl_name));
}

std::string KernelWriter::pointer(const Operand& operand, bool writable) {
    return pointer(std::make_shared<Argument>(Argument{Argument::Kind::buffer, operand.slot, 0, {}}), operand.type,
                   writable);
}

void KernelWriter::procedure(const std::string& signature, const std::function<void()>& body) {
    in_scope_.clear();
    body_ = {};
    body();
    append("hooks", "INLINE " + signature + " {\n" + (in_strip_ ? body_.for_lanes() : body_.once()) + "}\n");
}

void KernelWriter::function(const std::string& signature, const std::function<std::string()>& body) {
    procedure(signature, [&] { line("return " + body() + ";"); });
}

void KernelWriter::strip_function(const std::string& signature, const std::function<void()>& body) {
    in_strip_ = true;
    procedure(signature, body);
    in_strip_ = false;
}

std::string KernelWriter::let(const std::string& cl_type, const std::string& expression) {
    std::string name = fmt::format("v{}", values_++);
    line(fmt::format("{} {} = {};", cl_type, name, expression));
    if (depth_ == 0) body_.note(name, cl_type);
    return name;
}

// From the end, so that a call within another's arguments comes first.
std::string KernelWriter::with_vector_calls(ElementType real, std::string expression) {
    if (!in_strip_ || depth_ > 0) return expression;
    for (size_t open = expression.size(); open > 0 && (open = expression.rfind('(', open - 1)) != std::string::npos;) {
        const size_t first = open == 0 ? 0 : expression.find_last_of(" ()-+*/,?:!", open - 1) + 1;
        const std::string function = expression.substr(first, open - first);
        if (std::count(std::begin(long_functions), std::end(long_functions), function) == 0) continue;
        size_t end = 0;
        std::vector<std::string> arguments = arguments_at(expression, open, end);
        for (std::string& argument : arguments) argument = let(real, argument);
        const std::string result = fmt::format("v{}", values_++);
        body_.call_on_vectors(result, info(real).cl_name, function, arguments);
        expression.replace(first, end - first, result);
        open = first;
    }
    return expression;
}

void KernelWriter::block(const std::string& head, const std::function<void()>& body) {
    auto outside = in_scope_;
    line(head + " {");
    ++depth_;
    body();
    --depth_;
    line("}");
    in_scope_ = std::move(outside);
}

std::string KernelWriter::once(const std::string& key, const std::function<std::string()>& make) {
    if (const auto found = in_scope_.find(key); found != in_scope_.end()) return found->second;
    const std::string name = make();
    return in_scope_[key] = name;
}

void KernelWriter::use(const std::string& library) {
    if (files_["generated/libraries"].find(library) == std::string::npos) append("libraries", library);
}

void KernelWriter::use_elementary(ElementType precision) {
    use(fmt::format("#define T {0}\n#define T2 {0}2\n#include \"elementary.cl\"\n", info(precision).cl_name));
    has_elementary_ = true;
}

void KernelWriter::mention(const std::string& work) {
    if (std::find(mentions_.begin(), mentions_.end(), work) == mentions_.end()) mentions_.push_back(work);
}

Index KernelWriter::write_locate(const Shape& shape, int fastest) {
    recipe_.note_extent(element_count(shape));
    Index index;
    std::vector<int> inner_first;
    for (int axis = 0; axis < rank_of(shape); ++axis) {
        index.push_back(fmt::format("at.i[{}]", axis));
        if (axis != fastest) inner_first.insert(inner_first.begin(), axis);
    }
    if (!shape.empty()) inner_first.insert(inner_first.begin(), fastest);
    append("hooks", fmt::format("typedef struct {{ index_t i[{}]; }} place_t;\n", std::max(rank_of(shape), 1)));
    function("place_t locate(PARAMETERS, index_t flat)", [&] {
        line("place_t at = {{0}};");
        for (const int axis : inner_first) {
            const bool outermost = axis == inner_first.back();
            line(fmt::format("{} = {};", index[axis],
                             outermost ? "flat" : "take_digit(&flat, " + this->index(shape[axis]) + ")"));
        }
        return "at";
    });
    return index;
}

void KernelWriter::limit_work(ElementType type, double work) {
    groups_per_launch_ = static_cast<int64_t>(std::clamp(most_work_per_unit(limits(), type) / work, 1.0, 0x1p31)) *
                         limits().compute_units;
}

void KernelWriter::launch(const std::string& file, const std::string& description, int64_t groups, int64_t group_size,
                          int64_t local_bytes) {
    Step step;
    step.groups_per_launch = std::min(groups_per_launch_, most_items_per_launch / group_size);
    if (groups > step.groups_per_launch) {
        define("FIRST_GROUP", index(0));
        recipe_.note_extent(groups);
    }
    if (limits().is_mesa) define("MESA", 1);
    std::vector<std::string> names, declarations, kernel_declarations;
    for (const Parameter& parameter : parameters_) {
        const std::string& cl_type = cl_types_[names.size()];
        const bool is_buffer = parameter->kind == Argument::Kind::buffer;
        // A buffer may be read and written by one kernel, in place, unless it is a table or the recipe says so. Only
        // the kernel's own list has `restrict`: Oclgrind cannot run what inlining a function with such a parameter
        // leaves.
        const Slot::Kind kind = is_buffer ? recipe_.slots()[parameter->slot].kind : Slot::Kind::temporary;
        const bool is_constant = kind == Slot::Kind::table || (kind == Slot::Kind::bound && recipe_.reads_apart &&
                                                               cl_type.rfind("global const", 0) == 0);
        names.push_back(argument(parameter));
        declarations.push_back(cl_type + " " + names.back());
        kernel_declarations.push_back(cl_type + (is_constant ? " restrict " : " ") + names.back());
        step.arguments.push_back(*parameter);
        if (is_buffer) step.slots.push_back(parameter->slot);
    }
    define("PARAMETERS", join(declarations, ", "));
    define("KERNEL_PARAMETERS", join(kernel_declarations, ", "));
    define("ARGUMENTS", join(names, ", "));
    define("GROUP_SIZE", group_size);
    const bool has_own_division = limits().maker == Maker::nvidia;  // in cl/elementary.cl
    append("libraries", "");
    if (has_elementary_ && limits().rounds_division && !has_own_division) {
        define("ROUNDS_DIVISION", 1);
        step.options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    const auto has_double = [&](const char* part) { return files_[part].find("double") != std::string::npos; };
    step.in_double = has_double("generated/definitions") || has_double("generated/hooks");
    if (step.in_double && !limits().fp64) append("libraries", "#include \"soft_double.cl\"\n");
    step.description = description + (mentions_.empty() ? "" : ", with: " + join(mentions_, " "));
    step.source = assemble(file + ".cl", files_);
    step.kernel_name = file;
    std::replace(step.kernel_name.begin(), step.kernel_name.end(), '/', '_');
    step.groups = groups;
    step.group_size = group_size;
    step.local_bytes = local_bytes;
    recipe_.add(std::move(step));
}

}  // namespace clw
