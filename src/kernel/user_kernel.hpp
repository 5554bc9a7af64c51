#pragma once

#include "kernel/argument_checks.hpp"
#include "kernel/work_size.hpp"

namespace clw {

// One kernel of a user's program, with what is bound to its arguments. Binding never waits for a call in the context.
class UserKernel {
public:
    // An empty name stands for the program's only kernel.
    UserKernel(UserProgram program, std::string_view name, const DeviceInfo& device);

    // The kernel does not keep the array alive: once the last owner has let go, a run is refused.
    void bind_array(std::string_view name, const Array& array, const std::weak_ptr<const Array>& handle);
    void bind_number(std::string_view name, const Number& number);
    void bind_values(std::string_view name, ElementType type, const void* values, int64_t count);
    void bind_local(std::string_view name, int64_t bytes);
    Properties properties() const;

    // Only within a call of the context.
    void run(Context& context, const WorkSize& wanted);

private:
    // Nothing, an array, a value's bytes, or a size of local memory.
    using Bound = std::variant<std::monostate, std::weak_ptr<const Array>, Bytes, int64_t>;

    size_t position_of(std::string_view name) const;
    void bind(size_t position, Bound value);
    std::vector<Bound> complete_bindings();
    void check_local_memory(const std::vector<Bound>& bindings) const;

    const DeviceInfo& device_;
    const UserProgram program_;
    const std::string name_;
    const std::vector<UserParameter>& parameters_;
    cl::Kernel kernel_;
    const KernelLimits limits_;
    std::mutex mutex_;
    std::vector<Bound> bindings_;
};

}  // namespace clw
