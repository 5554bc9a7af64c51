#include "manager.hpp"

#include <atomic>

#include "values.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace clw::labview {
namespace {

constexpr int32_t cleanup_removed = 0;
constexpr int32_t cleanup_when_idle = 2;
constexpr int32_t manager_out_of_memory = 2;

void* find_export(const char* name) {
#ifdef _WIN32
    // The program itself is LabVIEW.exe. A built application has one of the two run-time engines.
    for (const HMODULE module :
         {GetModuleHandleW(nullptr), GetModuleHandleW(L"lvffrt.dll"), GetModuleHandleW(L"lvrt.dll")}) {
        if (const FARPROC found = module ? GetProcAddress(module, name) : nullptr) {
            return reinterpret_cast<void*>(found);
        }
    }
    return nullptr;
#else
    return dlsym(RTLD_DEFAULT, name);
#endif
}

// Looks again until it is found, as a program may load the run-time engine after this library.
template <class Function>
class Import {
public:
    constexpr explicit Import(const char* name) : name_(name) {}
    Function* find() {
        if (!address_) address_ = find_export(name_);
        return reinterpret_cast<Function*>(address_.load());
    }

private:
    const char* name_;
    std::atomic<void*> address_{nullptr};
};

Import<int32_t(int32_t, int32_t, Handle*, size_t)> numeric_array_resize("NumericArrayResize");
Import<size_t(Handle)> get_handle_size("DSGetHandleSize");
Import<int32_t(Cleanup, void*, int32_t)> set_cleanup_proc("RTSetCleanupProc");
Import<int32_t(uint32_t, void*)> post_user_event("PostLVUserEvent");

}  // namespace

void resize_handle(Handle* handle, int32_t type, size_t rank, int64_t count, const char* name) {
    auto* const resize = numeric_array_resize.find();
    if (!resize) {
        fail(CLW_ERROR_UNSUPPORTED, "LabVIEW's memory manager is not in this program; call the C API of clwire.h");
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

void post_event(uint32_t event, void* data) { post_user_event.find()(event, data); }

void require_events() {
    if (!post_user_event.find())
        fail(CLW_ERROR_UNSUPPORTED, "LabVIEW's user events are not in this program; call clw_stream_wait");
}

void add_cleanup(Cleanup cleanup, uintptr_t argument) {
    if (auto* const set = set_cleanup_proc.find()) set(cleanup, as_pointer(argument), cleanup_when_idle);
}

void remove_cleanup(Cleanup cleanup, uintptr_t argument) {
    if (auto* const set = set_cleanup_proc.find()) set(cleanup, as_pointer(argument), cleanup_removed);
}

}  // namespace clw::labview
