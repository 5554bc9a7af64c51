// LabVIEW's own functions. They are looked up at run time, so the library needs no part of LabVIEW to build or load.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clw::labview {

// Points to a pointer to a block, which LabVIEW may move. NULL is an empty array or string.
using Handle = char**;

// Makes room for this many elements, and allocates for NULL. It does not write the sizes.
void resize_handle(Handle* handle, int32_t type, size_t rank, int64_t count, const char* name);
// Whether LabVIEW knows the block to have fewer bytes than this.
bool is_smaller_than(Handle handle, int64_t bytes);

// LabVIEW calls this when the top-level VI that is now running stops or is aborted. Outside LabVIEW nothing does.
using Cleanup = int32_t (*)(void*);
void add_cleanup(Cleanup cleanup, uintptr_t argument);
void remove_cleanup(Cleanup cleanup, uintptr_t argument);

// Fires a user event with a copy of these data, or does nothing if the event is gone. Any thread may call it.
using PostEvent = int32_t (*)(uint32_t event, void* data);
// That of the calling LabVIEW. It refuses a program that is not LabVIEW.
PostEvent event_poster();

// A number in the place of a pointer, which is never followed.
inline void* as_pointer(uintptr_t number) {
    return reinterpret_cast<void*>(number);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace clw::labview
