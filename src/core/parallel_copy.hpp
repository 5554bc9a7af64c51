#pragma once

#include <cstdint>

namespace clw {

// How many threads share a large copy, the caller's included.
int copying_threads();
// As memcpy. One core reaches a fraction of the memory's rate, so a large copy is shared with helper threads.
void parallel_copy(void* to, const void* from, int64_t bytes);

}  // namespace clw
