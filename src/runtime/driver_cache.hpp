// PoCL compiles through a cache folder of its own, and does not say so when it cannot write there.
#pragma once

#include <string>

namespace clw {

// The cause and its cure, if this platform needs a folder that cannot be written; else empty. It tries to write there,
// so ask only after a failure.
std::string driver_cache_fault(const std::string& platform);

}  // namespace clw
