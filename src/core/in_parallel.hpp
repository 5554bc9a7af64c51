#pragma once

#include <cstddef>
#include <functional>

namespace clw {

// Does the tasks 0 to `count` - 1 on up to 8 threads, the caller's among them, all of which have ended on return. After
// a task has thrown no other starts, and the exception of the first in order is thrown.
void in_parallel(size_t count, const std::function<void(size_t)>& task);

}  // namespace clw
