// The table from handles to objects. No handle value can reach memory that is not a live object of the right kind.
#pragma once

#include <memory>

#include "array/array.hpp"
#include "core/properties.hpp"

namespace clw::api {

class Object {
public:
    Object(std::shared_ptr<Context> in_context, clw_handle owner_handle)
        : context(std::move(in_context)), owner(owner_handle) {}
    virtual ~Object() = default;

    // For messages: "an array". Each kind also has it as a constant, `kind`.
    virtual const char* describe_kind() const = 0;
    // For clw_get_text and clw_get_number.
    virtual Properties properties() const = 0;
    // For clw_set_text and clw_set_number.
    virtual void set(std::string_view name, const Value& value);
    // For clw_set_array. The array is in this object's context, and `handle` follows its handle, until that ends.
    virtual void set_array(std::string_view name, const Array& array, const std::weak_ptr<const Array>& handle);
    // When its handle has ended. Calls that are in progress may keep the object for longer.
    virtual void on_release() {}
    // Whether release_all_handles leaves it, because code outside the library may be using what it holds.
    virtual bool outlives_shutdown() const { return false; }
    // "context", for the properties of what was made in one.
    Property context_property() const;

    const std::shared_ptr<Context> context;
    clw_handle owner;  // the context's handle; a context owns itself
};

// Gives the object a handle. An owner of 0 makes it its own. Fails where the owner has been released meanwhile.
clw_handle add_handle(const std::shared_ptr<Object>& object);
// `name` is the argument's. The pointer keeps the object alive through a release by another thread.
std::shared_ptr<Object> find_object(clw_handle handle, std::string_view name);
void release_handle(clw_handle handle);
void release_all_handles();
// Not counting the context's own.
int64_t count_handles(clw_handle context);

template <class Kind>
std::shared_ptr<Kind> find(clw_handle handle, std::string_view name) {
    const std::shared_ptr<Object> object = find_object(handle, name);
    if (auto typed = std::dynamic_pointer_cast<Kind>(object)) return typed;
    fail(CLW_ERROR_HANDLE, "{} (handle {}) is {}, but must be {}", name, handle, object->describe_kind(), Kind::kind);
}

}  // namespace clw::api
