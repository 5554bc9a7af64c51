#include <clwire/kernel.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "kernel/source.hpp"
#include "kernel/user_kernel.hpp"

using namespace clw;
using namespace clw::api;

namespace {

class KernelObject : public Object {
public:
    static constexpr const char* kind = "a kernel";
    KernelObject(const Object& relative, UserProgram program, std::string_view name)
        : Object(relative.context, relative.owner), kernel(std::move(program), name, context->device().info) {}
    const char* describe_kind() const override { return kind; }

    Properties properties() const override {
        Properties list = kernel.properties();
        list.push_back(context_property());
        return list;
    }

    void set(std::string_view name, const Value& value) override {
        const auto* number = std::get_if<double>(&value);
        if (!number) fail(CLW_ERROR_TYPE, "\"{}\" cannot be text: a kernel takes numbers and arrays", name);
        kernel.bind_number(name, *number);
    }

    void set_array(std::string_view name, const Array& array, const std::weak_ptr<const Array>& handle) override {
        kernel.bind_array(name, array, handle);
    }

    UserKernel kernel;
};

void create(clw_handle context, const char* name, const char* options, clw_handle* kernel,
            const std::function<UserSource(const BuildOptions&)>& source) {
    const auto object = find<ContextObject>(context, "context");
    required(kernel, "kernel");
    object->context->require_device();
    BuildOptions parsed = parse_build_options(options ? options : "");
    parsed.definitions += definitions_for(object->context->device().info);
    try {
        UserProgram program = build_user_program(*object->context, source(parsed), parsed);
        *kernel = add_handle(std::make_shared<KernelObject>(*object, std::move(program), name ? name : ""));
    } catch (const cl::Error& error) {
        // Compiling takes no turn in the context, but only a call finds out whether the device is lost.
        object->context->call([&] { throw error; });
    }
}

void run(clw_handle kernel, const int32_t* offset, const int32_t* global, const int32_t* local, int32_t rank) {
    const auto object = find<KernelObject>(kernel, "kernel");
    if (rank < 1 || rank > 3) fail(CLW_ERROR_ARGUMENT, "rank is {}; a kernel runs in 1, 2 or 3 dimensions", rank);
    const auto lengths = [rank](const int32_t* values) { return values ? Shape(values, values + rank) : Shape(); };
    const WorkSize size{lengths(offset), lengths(&required(global, "global")), lengths(local)};
    object->context->call([&] { object->kernel.run(*object->context, size); });
}

}  // namespace

clw_status clw_kernel_create(clw_handle context, const char* source, const char* name, const char* options,
                             clw_handle* kernel) {
    return guard(__func__, [&] {
        create(context, name, options, kernel,
               [&](const BuildOptions& parsed) { return source_from_text(required_text(source, "source"), parsed); });
    });
}

clw_status clw_kernel_create_from_file(clw_handle context, const char* path, const char* name, const char* options,
                                       clw_handle* kernel) {
    return guard(__func__, [&] {
        create(context, name, options, kernel, [&](const BuildOptions& parsed) {
            return source_from_file(std::filesystem::u8path(required_text(path, "path")), parsed);
        });
    });
}

clw_status clw_set_array(clw_handle object, const char* name, clw_handle array) {
    return guard(__func__, [&] {
        const std::shared_ptr<Object> target = find_object(object, "object");
        const std::string role = fmt::format("the array for \"{}\"", required_text(name, "name"));
        array_beside(*target, array, role);
        const auto found = find<ArrayObject>(array, role);
        target->set_array(name, found->array(), std::shared_ptr<const Array>(found, found->bound()));
    });
}

clw_status clw_kernel_set_integer(clw_handle kernel, const char* name, int64_t value) {
    return guard(__func__,
                 [&] { find<KernelObject>(kernel, "kernel")->kernel.bind_number(required_text(name, "name"), value); });
}

clw_status clw_kernel_set_values(clw_handle kernel, const char* name, int32_t type, const void* values, int32_t count) {
    return guard(__func__, [&] {
        const auto object = find<KernelObject>(kernel, "kernel");
        if (count > 0) required(static_cast<const char*>(values), "values");
        object->kernel.bind_values(required_text(name, "name"), element_type(type), values, count);
    });
}

clw_status clw_kernel_set_local(clw_handle kernel, const char* name, int64_t bytes) {
    return guard(__func__,
                 [&] { find<KernelObject>(kernel, "kernel")->kernel.bind_local(required_text(name, "name"), bytes); });
}

clw_status clw_kernel_run(clw_handle kernel, const int32_t* global, const int32_t* local, int32_t rank) {
    return guard(__func__, [&] { run(kernel, nullptr, global, local, rank); });
}

clw_status clw_kernel_run_offset(clw_handle kernel, const int32_t* offset, const int32_t* global, const int32_t* local,
                                 int32_t rank) {
    return guard(__func__, [&] { run(kernel, offset, global, local, rank); });
}
