// A stand-in for LabVIEW's manager functions, and the controls that tests have over it.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef _WIN32
#define MANAGER_API extern "C" __declspec(dllexport)
#else
#define MANAGER_API extern "C" __attribute__((visibility("default")))
#endif

using Handle = unsigned char**;

// Where the elements of an array start, for one of LabVIEW's type codes and 1 to 3 dimensions.
MANAGER_API size_t manager_data_offset(int32_t type, int32_t dimensions);
MANAGER_API Handle manager_allocate(size_t bytes);
MANAGER_API void manager_move(Handle handle);
MANAGER_API void manager_free(Handle handle);
// Counts bytes written outside a block or to a block's old place, and handles that are not the manager's.
MANAGER_API int manager_faults();
MANAGER_API int manager_resizes();
// Resizes to more than this fail for lack of memory.
MANAGER_API void manager_limit(size_t bytes);

// The oldest DBL that was posted to this user event and not yet taken; NaN if there is none.
MANAGER_API double manager_take_event(uint32_t event);

// Calls the function from within the engine, as a node does.
MANAGER_API void manager_call(void (*node)(void*), void* data);

// Cleanups are registered for the VI that the calling thread runs.
MANAGER_API void manager_enter(const void* vi);
MANAGER_API int manager_cleanups(const void* vi);
MANAGER_API void manager_run_cleanups(const void* vi);
