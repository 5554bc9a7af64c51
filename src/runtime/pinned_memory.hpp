// Host memory that a device reaches directly, which makes transfers several times as fast.
#pragma once

#include "runtime/context.hpp"

namespace clw {

using PinnedMemory = std::shared_ptr<char>;

// `queue` is the one whose transfers use it: after the last owner has let go, the memory lasts until those have ended.
PinnedMemory allocate_pinned(Context& context, const cl::CommandQueue& queue, int64_t bytes);
// Whether these bytes lie within one such allocation.
bool is_pinned(OpenDevice& device, const void* data, int64_t bytes);

}  // namespace clw
