#include "api/objects.hpp"

#include "api/arguments.hpp"
#include "checks/examiner.hpp"
#include "checks/known_answers.hpp"
#include "runtime/dependents.hpp"

namespace clw::api {

ContextObject::ContextObject(const DeviceInfo& device) : Object(std::make_shared<Context>(device), 0) {
    context->device().examiner = checks::examine;
}

Properties ContextObject::properties() const {
    Properties list = context->properties();
    list.push_back({"live_handles", [handle = owner] { return Value(static_cast<double>(count_handles(handle))); }});
    list.push_back({"known_answers", [] {
                        std::string names;
                        for (const auto& known : checks::known_answers()) names += fmt::format("{}\n", known.name);
                        return Value(names);
                    }});
    return list;
}

void ContextObject::on_release() { context->attachments().get<Dependents>().tell(Dependents::News::released); }

Array ArrayObject::array() const {
    const std::lock_guard lock(mutex_);
    return array_;
}

void ArrayObject::take_list(const Array& list) {
    const std::lock_guard lock(mutex_);
    array_ = list;
}

Properties ArrayObject::properties() const {
    return {
        {"description", [this] { return Value(describe(array())); }},
        {"elements", [this] { return Value(static_cast<double>(array().count())); }},
        {"bytes", [this] { return Value(static_cast<double>(array().bytes())); }},
        {"dense", [this] { return Value(is_dense(array().layout) ? 1.0 : 0.0); }},
        context_property(),
    };
}

clw_handle add_array(const Object& relative, Array array) {
    return add_handle(std::make_shared<ArrayObject>(relative, std::move(array)));
}

Array array_beside(const Object& relative, clw_handle handle, std::string_view name) {
    const auto object = find<ArrayObject>(handle, name);
    if (object->context != relative.context) {
        fail(CLW_ERROR_HANDLE, "{} (handle {}) belongs to context {}, but the call is in context {}; use one context",
             name, handle, object->owner, relative.owner);
    }
    return object->array();
}

void produce(const Object& relative, clw_handle* result, std::string_view name, const Produce& work) {
    std::optional<Array> given;
    if (required(result, name) != 0) given = array_beside(relative, *result, name);
    Array written;
    relative.context->call([&] { written = work(*relative.context, given); });
    if (!given) *result = add_array(relative, std::move(written));
}

}  // namespace clw::api
