// The arrays of one run as the kernel must see them: dense, each at the start of a buffer, and inputs apart from
// results.
#pragma once

#include "kernel/guard_zones.hpp"

namespace clw {

class ArrayArguments {
public:
    // Refuses a writable array that partly overlaps an earlier one. The parameter must outlive this object.
    void add(cl_uint position, const UserParameter& parameter, std::shared_ptr<const Array> array);
    // Sets them as the kernel's arguments, and queues the copies that some need.
    void pass_to(Context& context, cl::Kernel& kernel);
    // After the launch: checks the guard zones, if any, and then queues the copies back.
    void take_back(Context& context) const;

private:
    struct Entry {
        cl_uint position;
        const UserParameter* parameter;
        std::shared_ptr<const Array> array;
        std::optional<size_t> twin;  // an earlier writable entry with the same elements, whose buffer this one shares
        std::optional<Array> copy;
        std::optional<GuardZones> zones;
        cl::Buffer buffer;
    };

    void place(Context& context, Entry& entry) const;

    std::vector<Entry> entries_;
};

}  // namespace clw
