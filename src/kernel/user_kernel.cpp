#include "kernel/user_kernel.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "kernel/array_arguments.hpp"

namespace clw {
namespace {

// Drivers align each piece of local memory, at most as the largest type, long16.
constexpr int64_t local_grain = 128;

std::string kernel_names(const UserProgram& program, std::string_view separator) {
    std::vector<std::string> names;
    for (const auto& kernel : program.kernels) names.push_back(kernel.first);
    return join(names, separator);
}

std::string declarations(const std::vector<UserParameter>& parameters, std::string_view separator) {
    std::vector<std::string> texts;
    texts.reserve(parameters.size());
    for (const UserParameter& parameter : parameters) texts.push_back(describe(parameter));
    return join(texts, separator);
}

std::string chosen_name(const UserProgram& program, std::string_view wanted) {
    std::string name(trim(wanted));
    if (program.kernels.count(name) != 0) return name;
    if (program.kernels.empty()) {
        fail(CLW_ERROR_BUILD, "the source has no kernel; write one as: kernel void twice(global float* x) {{ ... }}");
    }
    if (name.empty() && program.kernels.size() == 1) return program.kernels.begin()->first;
    fail(CLW_ERROR_ARGUMENT, "name is \"{}\", but the source's kernels are {}", name, kernel_names(program, ", "));
}

}  // namespace

UserKernel::UserKernel(UserProgram program, std::string_view name, const DeviceInfo& device)
    : device_(device),
      program_(std::move(program)),
      name_(chosen_name(program_, name)),
      parameters_(program_.kernels.at(name_).parameters),
      kernel_(program_.program, program_.kernels.at(name_).symbol.c_str()),
      limits_(kernel_, device),
      bindings_(parameters_.size()) {
    for (const UserParameter& parameter : parameters_) check_bindable(parameter);
    check_local_memory(bindings_);
}

size_t UserKernel::position_of(std::string_view name) const {
    for (size_t position = 0; position < parameters_.size(); ++position) {
        if (parameters_[position].name == trim(name)) return position;
    }
    fail(CLW_ERROR_ARGUMENT, "there is no argument \"{}\" in {}({})", name, name_, declarations(parameters_, ", "));
}

void UserKernel::bind(size_t position, Bound value) {
    const std::lock_guard lock(mutex_);
    bindings_[position] = std::move(value);
}

void UserKernel::bind_array(std::string_view name, const Array& array, const std::weak_ptr<const Array>& handle) {
    const size_t position = position_of(name);
    const UserParameter& parameter = parameters_[position];
    check_array(parameter, array);
    if (parameter.kind == UserParameter::Kind::constant && array.bytes() > device_.max_constant_bytes) {
        fail(CLW_ERROR_LIMIT, "the argument `{}` can have {} on {}, but {} has {}; declare it global const",
             describe(parameter), describe_bytes(device_.max_constant_bytes), device_.name, describe(array),
             array.bytes());
    }
    bind(position, handle);
}

void UserKernel::bind_number(std::string_view name, const Number& number) {
    const size_t position = position_of(name);
    bind(position, encode_argument(parameters_[position], number));
}

void UserKernel::bind_values(std::string_view name, ElementType type, const void* values, int64_t count) {
    const size_t position = position_of(name);
    bind(position, encode_argument(parameters_[position], type, values, count));
}

// The sum of the sizes is checked by the run, so that they can be changed in any order.
void UserKernel::bind_local(std::string_view name, int64_t bytes) {
    const size_t position = position_of(name);
    check_local(parameters_[position], bytes);
    if (bytes > device_.limits.local_memory_bytes) {
        fail(CLW_ERROR_LIMIT, "bytes is {} for the argument `{}`, but {} has {} bytes of local memory", bytes,
             describe(parameters_[position]), device_.name, device_.limits.local_memory_bytes);
    }
    bind(position, bytes);
}

void UserKernel::check_local_memory(const std::vector<Bound>& bindings) const {
    const auto padded = [](int64_t bytes) { return divide_up(bytes, local_grain) * local_grain; };
    int64_t in_arguments = 0;
    for (const Bound& bound : bindings) {
        if (const auto* bytes = std::get_if<int64_t>(&bound)) in_arguments += padded(*bytes);
    }
    if (padded(limits_.local_bytes) + in_arguments <= device_.limits.local_memory_bytes) return;
    fail(CLW_ERROR_LIMIT,
         "{} needs {} bytes of local memory for its variables and {} for its arguments, each rounded up to a multiple "
         "of {}, but {} has {}",
         name_, padded(limits_.local_bytes), in_arguments, local_grain, device_.name,
         device_.limits.local_memory_bytes);
}

std::vector<UserKernel::Bound> UserKernel::complete_bindings() {
    const std::lock_guard lock(mutex_);
    std::vector<UserParameter> unbound;
    for (size_t position = 0; position < bindings_.size(); ++position) {
        if (std::holds_alternative<std::monostate>(bindings_[position])) unbound.push_back(parameters_[position]);
    }
    if (unbound.empty()) return bindings_;
    fail(CLW_ERROR_ARGUMENT, "nothing is bound to `{}` of {}; bind every argument before the run",
         declarations(unbound, "`, `"), name_);
}

void UserKernel::run(Context& context, const WorkSize& wanted) {
    const WorkSize size = checked(wanted, limits_);
    const std::vector<Bound> bindings = complete_bindings();
    check_local_memory(bindings);
    ArrayArguments arrays;
    for (cl_uint position = 0; position < bindings.size(); ++position) {
        const Bound& bound = bindings[position];
        if (const auto* value = std::get_if<Bytes>(&bound)) {
            kernel_.setArg(position, value->size(), value->data());
        } else if (const auto* bytes = std::get_if<int64_t>(&bound)) {
            kernel_.setArg(position, cl::Local(*bytes));
        } else if (auto array = std::get<std::weak_ptr<const Array>>(bound).lock()) {
            arrays.add(position, parameters_[position], std::move(array));
        } else {
            fail(CLW_ERROR_HANDLE, "the array bound to `{}` was released; bind another",
                 describe(parameters_[position]));
        }
    }
    if (std::count(size.global.begin(), size.global.end(), 0) > 0) return;
    arrays.pass_to(context, kernel_);
    context.launch(kernel_, range_of(size.global), range_of(size.local), range_of(size.offset));
    arrays.take_back(context);
}

Properties UserKernel::properties() const {
    const auto number = [](int64_t value) { return [value] { return Value(static_cast<double>(value)); }; };
    const Shape& required = limits_.required_group;
    return {
        {"name", [this] { return Value(name_); }},
        {"kernels", [this] { return Value(kernel_names(program_, ",")); }},
        {"arguments", [this] { return Value(declarations(parameters_, "\n")); }},
        {"build_log", [this] { return Value(program_.log); }},
        {"max_work_group_size", number(limits_.max_group_size)},
        {"preferred_work_group_multiple", number(limits_.preferred_multiple)},
        {"required_work_group_size", [&required] { return Value(required.empty() ? "" : describe(required)); }},
        {"local_memory_bytes", number(limits_.local_bytes)},
    };
}

}  // namespace clw
