// OpenCL.dll comes with a driver, and is loaded at its first call, so that clwire.dll loads where there is none.
// The linker's own delay loading is not used: what mingw's dlltool makes of it crashes with binutils 2.44.
#include <windows.h>

#include <cstdint>

// Each function of OpenCL is a jump through a pointer, whatever its arguments are.
#define FUNCTION(name)         \
    extern "C" {               \
    FARPROC address_of_##name; \
    }                          \
    __asm__(".text\n.globl " #name "\n" #name ": jmp *address_of_" #name "(%rip)\n");
#include "opencl_functions.inc"
#undef FUNCTION

namespace {

constexpr int32_t platform_not_found = -1001;

// Only the system's own, never one that lies beside a document. A loader from before OpenCL 1.2 counts as none.
FARPROC load_opencl() {
    const HMODULE module = LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!module || !GetProcAddress(module, "clEnqueueMarkerWithWaitList")) return nullptr;
#define FUNCTION(name) address_of_##name = GetProcAddress(module, #name);
#include "opencl_functions.inc"
    return GetProcAddress(module, "clGetPlatformIDs");
}

}  // namespace

// With no platform, no other function can be reached.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int32_t clGetPlatformIDs(uint32_t room, void* platforms, uint32_t* count) {
    static const auto real = reinterpret_cast<decltype(&clGetPlatformIDs)>(reinterpret_cast<void*>(load_opencl()));
    if (real) return real(room, platforms, count);
    if (count) *count = 0;
    return platform_not_found;
}
