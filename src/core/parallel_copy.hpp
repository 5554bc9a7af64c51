#pragma once

#include <cstdint>

namespace clw {

// Who reads a copy next. A device with memory of its own fetches it faster if it is not in the processor's caches.
enum class NextReader { processor, device };

// How many threads share a large copy, the caller's included.
int copying_threads();
// As memcpy. One core reaches a fraction of the memory's rate, so a large copy is shared with helper threads.
void parallel_copy(void* to, const void* from, int64_t bytes, NextReader reader);

}  // namespace clw
