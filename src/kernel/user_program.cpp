// Some drivers know a kernel's arguments only in a program that was compiled from source. So the declarations are read
// once, and cached with the binary as notes: a line of tab-separated fields for each kernel and for each of its
// arguments, then a line "log", then the compiler's log.
#include "kernel/user_program.hpp"

#include "core/system.hpp"
#include "core/text.hpp"
#include "kernel/recursion.hpp"

namespace clw {
namespace {

using Kernels = decltype(UserProgram::kernels);

constexpr std::string_view log_heading = "\nlog\n";

// PoCL's macros put a prefix on every name that a built-in function has too, such as `step`, `length` and `dot`.
std::string users_name(const std::string& symbol) {
    constexpr std::string_view prefix = "_cl_";
    return symbol.substr(symbol.rfind(prefix, 0) == 0 ? prefix.size() : 0);
}

UserParameter::Kind kind_of(cl_kernel_arg_address_qualifier space) {
    if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL) return UserParameter::Kind::global;
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) return UserParameter::Kind::constant;
    return space == CL_KERNEL_ARG_ADDRESS_LOCAL ? UserParameter::Kind::local : UserParameter::Kind::value;
}

// The type stays without a name where it has yet to be resolved.
UserParameter read_parameter(const cl::Kernel& kernel, cl_uint position) {
    UserParameter parameter;
    parameter.name = users_name(tidy(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(position)));
    parameter.kind = kind_of(kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(position));
    parameter.is_const = (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(position) & CL_KERNEL_ARG_TYPE_CONST) != 0;
    const std::string declared = tidy(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(position));
    const bool is_pointer = !declared.empty() && declared.back() == '*';
    parameter.type_name = tidy(declared.substr(0, declared.size() - (is_pointer ? 1 : 0)));
    const bool is_image_or_pipe =
        !is_pointer && kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(position) != CL_KERNEL_ARG_ACCESS_NONE &&
        parameter.kind != UserParameter::Kind::value;
    if (is_image_or_pipe) {
        parameter.kind = UserParameter::Kind::value;
        parameter.type.name = parameter.type_name;
    } else {
        parameter.type = built_in_type(parameter.type_name).value_or(DeclaredType());
    }
    return parameter;
}

Kernels read_kernels(const cl::Program& program) {
    Kernels kernels;
    if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() == 0) return kernels;
    for (const std::string& symbol : split(tidy(program.getInfo<CL_PROGRAM_KERNEL_NAMES>()), ';')) {
        const cl::Kernel kernel(program, symbol.c_str());
        std::vector<UserParameter> parameters;
        const cl_uint count = kernel.getInfo<CL_KERNEL_NUM_ARGS>();
        for (cl_uint position = 0; position < count; ++position) parameters.push_back(read_parameter(kernel, position));
        kernels[users_name(symbol)] = {symbol, parameters};
    }
    return kernels;
}

void resolve_typedefs(Kernels& kernels, const std::string& source, const DeviceInfo& device,
                      const ProgramCache::Compile& compile) {
    std::map<std::string, std::vector<UserParameter*>> users;
    std::vector<std::string> names;
    for (auto& [name, signature] : kernels) {
        for (UserParameter& parameter : signature.parameters) {
            if (!parameter.type.name.empty()) continue;
            if (users.count(parameter.type_name) == 0) names.push_back(parameter.type_name);
            users[parameter.type_name].push_back(&parameter);
        }
    }
    for (const auto& [name, type] : resolve_types(names, source, device, compile)) {
        for (UserParameter* parameter : users[name]) parameter->type = type;
    }
}

std::string write_notes(const Kernels& kernels, const std::string& log) {
    std::vector<std::string> lines;
    for (const auto& [name, signature] : kernels) {
        lines.push_back("kernel\t" + signature.symbol);
        for (const UserParameter& p : signature.parameters) {
            lines.push_back(fmt::format("argument\t{}\t{}\t{:d}\t{}\t{}\t{}", p.name, static_cast<int>(p.kind),
                                        p.is_const, p.type_name, p.type.name, p.type.bytes));
        }
    }
    return join(lines, "\n").append(log_heading).append(log);
}

UserProgram read_notes(const ProgramCache::Annotated& built) {
    const size_t end = built.notes.find(log_heading);
    UserProgram program{built.program, {}, built.notes.substr(end + log_heading.size())};
    std::string symbol;
    for (const std::string& line : split(std::string_view(built.notes).substr(0, end), '\n')) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.at(0) == "kernel") symbol = fields.at(1);
        Signature& signature = program.kernels[users_name(symbol)];
        signature.symbol = symbol;
        if (fields.at(0) != "argument") continue;
        const DeclaredType other{fields.at(5), std::nullopt, 1, std::stoll(fields.at(6))};
        signature.parameters.push_back({fields[1], static_cast<UserParameter::Kind>(std::stoi(fields[2])),
                                        fields[3] == "1", fields[4], built_in_type(fields[5]).value_or(other)});
    }
    return program;
}

std::string explained(const std::string& log, const UserSource& source) {
    const bool is_known_fault =
        log.find("ptxas") != std::string::npos && log.find("error near '}'") != std::string::npos;
    const char* advice = "\nNVIDIA's compiler fails like this on a kernel without arguments; give each kernel one.";
    const bool misses_plain_local =
        source.text.find("opencl_local") != std::string::npos && log.find("is ambiguous") != std::string::npos;
    const char* cure = "\nOn PoCL 7 local memory is volatile, unless POCL_PREGION_VALUE_REMAT is set to 0.";
    return with_users_lines(log, source) + (is_known_fault ? advice : misses_plain_local ? cure : "");
}

ProgramCache::Annotated cached_program(Context& context, const UserSource& source, const std::string& options) {
    OpenDevice& device = context.device();
    const auto annotate = [&](const cl::Program& program, const ProgramCache::Compile& compile) {
        Kernels kernels = read_kernels(program);
        resolve_typedefs(kernels, source.text, device.info, compile);
        const std::string log = tidy(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.info.handle));
        return write_notes(kernels, explained(log, source));
    };
    try {
        return device.programs.get_annotated(source.text, options, context.counters(), annotate);
    } catch (const Error& error) {
        throw Error(error.status(), explained(error.what(), source));
    }
}

}  // namespace

std::string describe(const UserParameter& parameter) {
    constexpr const char* spaces[] = {"", "global ", "constant ", "local "};
    const bool is_pointer = parameter.kind != UserParameter::Kind::value;
    const bool says_const = parameter.is_const && is_pointer && parameter.kind != UserParameter::Kind::constant;
    const bool is_typedef = parameter.type.part && parameter.type.name != parameter.type_name;
    return fmt::format("{}{}{}{} {}{}", spaces[static_cast<int>(parameter.kind)], says_const ? "const " : "",
                       parameter.type_name, is_pointer ? "*" : "", parameter.name,
                       is_typedef ? " (" + parameter.type.name + ")" : "");
}

// PoCL 7 may repeat a load after a barrier, unless the memory is volatile or that variable turns this off.
std::string definitions_for(const DeviceInfo& device) {
    const bool reloads = device.platform == "Portable Computing Language" && device.driver.rfind("7.", 0) == 0 &&
                         environment("POCL_PREGION_VALUE_REMAT") != "0";
    return reloads ? "#define __local volatile __attribute__((opencl_local))\n#define local __local\n" : "";
}

UserProgram build_user_program(Context& context, const UserSource& source, const BuildOptions& options) {
    refuse_recursion(source.text);
    UserProgram program = read_notes(cached_program(context, source, "-cl-kernel-arg-info" + options.for_driver));
    if (!options.refuses_warnings || program.log.find("warning:") == std::string::npos) return program;
    fail(CLW_ERROR_BUILD, "the kernel has warnings, and options has -Werror\n{}", program.log);
}

}  // namespace clw
