// The DLL's entry point, in front of the C runtime's.
#include <windows.h>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" BOOL WINAPI DllMainCRTStartup(HINSTANCE module, DWORD reason, void* reserved);

extern "C" BOOL WINAPI clwire_entry_point(HINSTANCE module, DWORD reason, void* reserved) {
    // Static destructors must not run when the process ends: the drivers are gone by then, yet CLBlast's would release
    // their programs, and clFFT's would print a warning.
    if (reason == DLL_PROCESS_DETACH && reserved) return TRUE;
    if (!DllMainCRTStartup(module, reason, reserved)) return FALSE;
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    // LabVIEW unloads a library when its last VI closes. This one stays, as queued work, the drivers' threads and
    // LabVIEW's own list of cleanups still point into it.
    HMODULE pinned = nullptr;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                              reinterpret_cast<LPCWSTR>(module), &pinned);
}
