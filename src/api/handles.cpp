#include "api/handles.hpp"

#include <algorithm>
#include <unordered_map>

namespace clw::api {
namespace {

using Objects = std::unordered_map<clw_handle, std::shared_ptr<Object>>;

struct Table {
    std::mutex mutex;
    Objects objects;
    uint32_t counter = 0;
};

// A bijection that keeps 0, so no value returns within 2^32 handles and a near miss is no neighbour's handle.
clw_handle scramble(uint32_t value) {
    value *= 0x9E3779B1U;
    value ^= value >> 15;
    value *= 0x2C1B3C6DU;
    return value ^ (value >> 13);
}

// Objects that have left the table. Declared before the table's lock, so that they end after it is dropped.
struct Released : Objects {
    ~Released() {
        for (const auto& entry : *this) {
            try {
                entry.second->on_release();
            } catch (const std::bad_alloc&) {
                // The handle ends all the same, though a stream's waits may then last until their timeouts.
            }
        }
    }
};

Objects::iterator position_of(Objects& objects, clw_handle handle, std::string_view name) {
    const auto found = objects.find(handle);
    if (found != objects.end()) return found;
    if (handle == 0) fail(CLW_ERROR_HANDLE, "{} is 0, which is no handle; did the call that makes it fail?", name);
    fail(CLW_ERROR_HANDLE, "{} (handle {}) is not live: it or its context was released, or it never existed", name,
         handle);
}

template <class Predicate>
void move_objects(Objects& from, Objects& to, Predicate is_moved) {
    for (auto next = from.begin(); next != from.end();) {
        const auto entry = next++;
        if (is_moved(*entry->second)) to.insert(from.extract(entry));
    }
}

}  // namespace

void Object::set(std::string_view name, const Value& /*value*/) {
    fail(CLW_ERROR_ARGUMENT, "\"{}\" cannot be set: {} has no options", name, describe_kind());
}

void Object::set_array(std::string_view name, const Array& /*array*/, const std::weak_ptr<const Array>& /*handle*/) {
    fail(CLW_ERROR_HANDLE, "\"{}\" cannot be bound: object is {}, but must be a kernel, a formula or a stream", name,
         describe_kind());
}

Property Object::context_property() const {
    return {"context", [this] { return Value(static_cast<double>(owner)); }};
}

clw_handle add_handle(const std::shared_ptr<Object>& object) {
    auto& table = immortal<Table>();
    const std::lock_guard lock(table.mutex);
    if (object->owner != 0) position_of(table.objects, object->owner, "the context");
    clw_handle handle = 0;
    while (handle == 0 || table.objects.count(handle) != 0) handle = scramble(++table.counter);
    if (object->owner == 0) object->owner = handle;
    table.objects.emplace(handle, object);
    return handle;
}

std::shared_ptr<Object> find_object(clw_handle handle, std::string_view name) {
    auto& table = immortal<Table>();
    const std::lock_guard lock(table.mutex);
    return position_of(table.objects, handle, name)->second;
}

void release_handle(clw_handle handle) {
    Released released;
    auto& table = immortal<Table>();
    const std::lock_guard lock(table.mutex);
    const auto found = released.insert(table.objects.extract(position_of(table.objects, handle, "handle"))).position;
    if (found->second->owner != handle) return;
    move_objects(table.objects, released, [&](const Object& object) { return object.owner == handle; });
}

void release_all_handles() {
    Released released;
    auto& table = immortal<Table>();
    const std::lock_guard lock(table.mutex);
    move_objects(table.objects, released, [](const Object& object) { return !object.outlives_shutdown(); });
}

int64_t count_handles(clw_handle context) {
    auto& table = immortal<Table>();
    const std::lock_guard lock(table.mutex);
    return std::count_if(table.objects.begin(), table.objects.end(),
                         [&](const auto& entry) { return entry.second->owner == context && entry.first != context; });
}

}  // namespace clw::api
