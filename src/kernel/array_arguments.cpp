#include "kernel/array_arguments.hpp"

#include "array/copy.hpp"
#include "array/pending_checks.hpp"
#include "core/text.hpp"
#include "kernel/overlap.hpp"

namespace clw {
namespace {

// Whether a kernel would see the same bytes in the same order in two arrays of one storage.
bool coincide(const Array& a, const Array& b) {
    const bool both_dense = is_dense(a.layout) && is_dense(b.layout);
    return both_dense ? a.first_byte() == b.first_byte() && a.bytes() == b.bytes() : same_elements(a, b);
}

cl::Buffer sub_buffer(Context& context, const Array& array) {
    return context.pool().part_of(*array.storage, array.first_byte(), array.bytes());
}

}  // namespace

void ArrayArguments::add(cl_uint position, const UserParameter& parameter, std::shared_ptr<const Array> array) {
    std::optional<size_t> twin;
    for (size_t i = 0; i < entries_.size() && parameter.is_writable() && !twin; ++i) {
        const Entry& other = entries_[i];
        if (!other.parameter->is_writable() || !share_bytes(*array, *other.array)) continue;
        if (!coincide(*array, *other.array)) {
            fail(CLW_ERROR_ARGUMENT,
                 "the arguments `{}` and `{}` partly overlap, and both can be written; declare the input const, or "
                 "bind separate arrays",
                 describe(*other.parameter), describe(parameter));
        }
        twin = i;
    }
    entries_.push_back({position, &parameter, std::move(array), twin, {}, {}, {}});
}

void ArrayArguments::pass_to(Context& context, cl::Kernel& kernel) {
    for (Entry& entry : entries_) {
        if (!entry.twin) place(context, entry);
        kernel.setArg(entry.position, entry.twin ? entries_[*entry.twin].buffer : entry.buffer);
    }
}

void ArrayArguments::place(Context& context, Entry& entry) const {
    const Array& array = *entry.array;
    const bool is_constant = entry.parameter->kind == UserParameter::Kind::constant;
    if (context.options().kernel_guards == "on" && !is_constant) {
        const Array& inside = entry.copy.emplace(entry.zones.emplace(context, array, entry.position).inside());
        copy(context, array, inside);
        entry.buffer = sub_buffer(context, inside);
        return;
    }
    bool shares_storage = false;
    bool would_change = false;
    for (const Entry& other : entries_) {
        if (&other == &entry || other.twin || other.array->storage != array.storage) continue;
        shares_storage = true;
        would_change |=
            !entry.parameter->is_writable() && other.parameter->is_writable() && share_bytes(array, *other.array);
    }
    const DeviceInfo& device = context.device().info;
    if (would_change || array.count() == 0 || !is_dense(array.layout) ||
        array.first_byte() % device.alignment_bytes != 0) {
        entry.buffer = entry.copy.emplace(dense_copy(context, array)).storage->buffer;
        return;
    }
    // OpenCL forbids using a buffer together with a part of it, and limits a constant buffer's size, not the array's.
    const bool needs_part = array.first_byte() != 0 || shares_storage ||
                            (is_constant && array.storage->capacity > device.max_constant_bytes);
    entry.buffer = needs_part ? sub_buffer(context, array) : array.storage->buffer;
}

void ArrayArguments::take_back(Context& context) const {
    std::vector<std::string> overruns;
    for (const Entry& entry : entries_) {
        const std::string damage = entry.zones ? entry.zones->damage(context, *entry.parameter) : "";
        if (!damage.empty()) overruns.push_back(damage);
    }
    if (!overruns.empty()) {
        fail(CLW_ERROR_SHAPE, "{}. Check global and the kernel's indices; the arrays are unchanged",
             join(overruns, "; "));
    }
    PendingChecks pending;
    for (const Entry& entry : entries_) add_pending_checks(pending, pending_checks_of(*entry.array));
    for (const Entry& entry : entries_) {
        if (!entry.parameter->is_writable()) continue;
        if (entry.copy) copy(context, *entry.copy, *entry.array);
        set_pending_checks(*entry.array, pending);
    }
}

}  // namespace clw
