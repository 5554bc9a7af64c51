#pragma once

#include <cstdlib>

namespace test {

// scripts/test-runtime says so of the runtimes on which clFFT's longer transforms are wrong or do not compile.
inline bool clfft_is_broken() { return std::getenv("CLWIRE_BROKEN_CLFFT") != nullptr; }

}  // namespace test
