// Contexts and arrays behind their handles, and the common frame of an entry point that computes an array.
#pragma once

#include "api/handles.hpp"
#include "array/array.hpp"

namespace clw::api {

class ContextObject : public Object {
public:
    static constexpr const char* kind = "a context";
    explicit ContextObject(const DeviceInfo& device);
    const char* describe_kind() const override { return kind; }
    Properties properties() const override;
    void set(std::string_view name, const Value& value) override { context->set_option(name, value); }
    void on_release() override;
};

class ArrayObject : public Object {
public:
    static constexpr const char* kind = "an array";
    ArrayObject(const Object& relative, Array value)
        : Object(relative.context, relative.owner), array_(std::move(value)) {}
    const char* describe_kind() const override { return kind; }
    Properties properties() const override;

    Array array() const;
    // For bindings, which follow the handle. They read it only within a call of the context.
    const Array* bound() const { return &array_; }
    // Within a call of the context: a list of the same type, which the handle then stands for.
    void take_list(const Array& list);

private:
    mutable std::mutex mutex_;
    Array array_;
};

// A handle for an array in the same context as `relative`.
clw_handle add_array(const Object& relative, Array array);
// An array that must be in the same context as `relative`.
Array array_beside(const Object& relative, clw_handle handle, std::string_view name);

// Runs `work` as a call in `relative`'s context. It gets the array in *result, if that is not 0, and returns the array
// that it wrote. A new array's handle goes to *result.
using Produce = std::function<Array(Context&, const std::optional<Array>&)>;
void produce(const Object& relative, clw_handle* result, std::string_view name, const Produce& work);

}  // namespace clw::api
