#include "engine.hpp"

#ifdef _WIN32
#include <windows.h>
// After windows.h, which it needs.
#include <psapi.h>

#include <algorithm>
#include <vector>
#else
#include <dlfcn.h>
#endif

namespace clw::labview {

#ifdef _WIN32

namespace {

bool is_engine(HMODULE module) { return module && GetProcAddress(module, "NumericArrayResize"); }

HMODULE engine_on_stack() {
    constexpr DWORD by_address = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    constexpr int most_frames = 32;
    void* frames[most_frames];
    const int count = RtlCaptureStackBackTrace(0, most_frames, frames, nullptr);
    for (int i = 0; i < count; ++i) {
        HMODULE module = nullptr;
        if (GetModuleHandleExW(by_address, static_cast<LPCWSTR>(frames[i]), &module) && is_engine(module))
            return module;
    }
    return nullptr;
}

// LabVIEW.exe itself, or else the one run-time engine.
HMODULE only_engine() {
    if (is_engine(GetModuleHandleW(nullptr))) return GetModuleHandleW(nullptr);
    std::vector<HMODULE> modules(4096);
    DWORD bytes = 0;
    K32EnumProcessModules(GetCurrentProcess(), modules.data(), modules.size() * sizeof(HMODULE), &bytes);
    if (std::count_if(modules.begin(), modules.end(), is_engine) != 1) return nullptr;
    return *std::find_if(modules.begin(), modules.end(), is_engine);
}

}  // namespace

// TestStand may have the engines of several versions in one process, each with a memory manager of its own. Where the
// stack does not show the caller, a thread keeps the engine that was alone when it first asked.
void* engine_export(const char* name) {
    static thread_local HMODULE usual = nullptr;
    HMODULE engine = engine_on_stack();
    if (!engine) engine = usual = is_engine(usual) ? usual : only_engine();
    return engine ? reinterpret_cast<void*>(GetProcAddress(engine, name)) : nullptr;
}

#else

void* engine_export(const char* name) { return dlsym(RTLD_DEFAULT, name); }

#endif

}  // namespace clw::labview
