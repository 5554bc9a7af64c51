// The compiler answers through the reqd_work_group_size of empty kernels, a byte a kernel. So nothing has to run, and
// nothing waits for a busy device.
#include "kernel/declared_type.hpp"

namespace clw {
namespace {

// An answer is the type's place in `candidates`, counted from 1, or for any other type `sizes_from` plus its size.
constexpr int answer_bytes = 4;
constexpr size_t sizes_from = 256;

std::vector<DeclaredType> candidates(bool fp64) {
    std::vector<DeclaredType> types = {{"sampler_t", std::nullopt, 1, 0}};
    for (const TypeInfo& row : all_types()) {
        if (is_complex(row.type) || (is_double(row.type) && !fp64)) continue;
        types.push_back({row.cl_name, row.type, 1, row.bytes});
        for (const int width : {2, 3, 4, 8, 16}) {
            const int room = width == 3 ? 4 : width;
            types.push_back({row.cl_name + std::to_string(width), row.type, width, row.bytes * room});
        }
    }
    return types;
}

std::string probe_name(size_t type, int byte) { return fmt::format("clw_probe_{}_{}", type, byte); }

std::string question(size_t index, const std::string& name, const std::vector<DeclaredType>& known) {
    std::string text = fmt::format("enum {{ clw_place_{} = 0", index);
    const auto add = [&](const std::string& other, size_t place) {
        text += fmt::format(" | __builtin_types_compatible_p({}, {}) * {}", name, other, place + 1);
    };
    for (size_t place = 0; place < known.size(); ++place) {
        add(known[place].name, place);
        if (known[place].name == "char") add("signed char", place);
    }
    text += fmt::format(", clw_answer_{0} = clw_place_{0} ? clw_place_{0} : {1} + sizeof({2}) }};\n", index, sizes_from,
                        name);
    for (int byte = 0; byte < answer_bytes; ++byte) {
        text += fmt::format(
            "__kernel __attribute__((reqd_work_group_size((clw_answer_{0} >> {1} & 15) + 1, "
            "(clw_answer_{0} >> {2} & 15) + 1, 1))) void {3}(int clw_unused) {{}}\n",
            index, 8 * byte, 8 * byte + 4, probe_name(index, byte));
    }
    return text;
}

size_t answer(const cl::Program& program, const cl::Device& device, size_t index) {
    size_t value = 0;
    for (int byte = 0; byte < answer_bytes; ++byte) {
        const cl::Kernel probe(program, probe_name(index, byte).c_str());
        const auto size = probe.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
        value |= (size[0] - 1 + 16 * (size[1] - 1)) << (8 * byte);
    }
    return value;
}

}  // namespace

std::optional<DeclaredType> built_in_type(std::string_view name) {
    if (name == "void" || name == "half")
        return DeclaredType{std::string(name), std::nullopt, 1, name == "void" ? 1 : 2};
    for (const DeclaredType& type : candidates(true)) {
        if (type.name == name) return type;
    }
    return std::nullopt;
}

std::map<std::string, DeclaredType> resolve_types(const std::vector<std::string>& names, const std::string& source,
                                                  const DeviceInfo& device, const ProgramCache::Compile& compile) {
    if (names.empty()) return {};
    const std::vector<DeclaredType> known = candidates(device.limits.fp64);
    std::string text = source;
    for (const DeclaredType& type : known) text += "#undef " + type.name + "\n";
    for (size_t i = 0; i < names.size(); ++i) text += question(i, names[i], known);

    std::map<std::string, DeclaredType> types;
    try {
        const cl::Program program = compile(text);
        for (size_t i = 0; i < names.size(); ++i) {
            const size_t value = answer(program, device.handle, i);
            types[names[i]] = value < sizes_from
                                  ? known.at(value - 1)
                                  : DeclaredType{"struct", std::nullopt, 1, static_cast<int64_t>(value - sizes_from)};
        }
    } catch (const Error& error) {
        if (error.status() != CLW_ERROR_BUILD) throw;
        if (names.size() == 1) return {};
        // One type without a size, such as a struct that is never defined, must not spoil the others.
        for (const std::string& name : names) types.merge(resolve_types({name}, source, device, compile));
    }
    return types;
}

}  // namespace clw
