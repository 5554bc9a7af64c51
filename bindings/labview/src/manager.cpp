#include "manager.hpp"

#include "engine.hpp"
#include "values.hpp"

namespace clw::labview {
namespace {

constexpr int32_t cleanup_removed = 0;
constexpr int32_t cleanup_when_idle = 2;
constexpr int32_t manager_out_of_memory = 2;

template <class Function>
struct Import {
    const char* name;

    Function* find() const { return reinterpret_cast<Function*>(engine_export(name)); }
};

constexpr Import<int32_t(int32_t, int32_t, Handle*, size_t)> numeric_array_resize{"NumericArrayResize"};
constexpr Import<size_t(Handle)> get_handle_size{"DSGetHandleSize"};
constexpr Import<int32_t(Cleanup, void*, int32_t)> set_cleanup_proc{"RTSetCleanupProc"};
constexpr Import<int32_t(uint32_t, void*)> post_user_event{"PostLVUserEvent"};

}  // namespace

void resize_handle(Handle* handle, int32_t type, size_t rank, int64_t count, const char* name) {
    auto* const resize = numeric_array_resize.find();
    if (!resize) {
        fail(CLW_ERROR_UNSUPPORTED,
             "LabVIEW's memory manager is not in this program, so call the C API of clwire.h; or the program has "
             "several run-time engines, so keep it to one version");
    }
    const int32_t result = resize(type, static_cast<int32_t>(rank), handle, static_cast<size_t>(count));
    if (result == manager_out_of_memory) {
        fail(CLW_ERROR_OUT_OF_MEMORY, "LabVIEW has no memory for the {} elements of {}", count, name);
    }
    if (result != 0) {
        fail(CLW_ERROR_ARGUMENT, "LabVIEW cannot resize {} (its error {}); pass it as a pointer to a handle", name,
             result);
    }
}

bool is_smaller_than(Handle handle, int64_t bytes) {
    auto* const size_of = get_handle_size.find();
    return size_of && size_of(handle) < static_cast<size_t>(bytes);
}

PostEvent event_poster() {
    const PostEvent post = post_user_event.find();
    if (!post) fail(CLW_ERROR_UNSUPPORTED, "LabVIEW's user events are not in this program; call clw_stream_wait");
    return post;
}

void add_cleanup(Cleanup cleanup, uintptr_t argument) {
    if (auto* const set = set_cleanup_proc.find()) set(cleanup, as_pointer(argument), cleanup_when_idle);
}

void remove_cleanup(Cleanup cleanup, uintptr_t argument) {
    if (auto* const set = set_cleanup_proc.find()) set(cleanup, as_pointer(argument), cleanup_removed);
}

}  // namespace clw::labview
