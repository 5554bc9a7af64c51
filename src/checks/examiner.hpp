// Compilers of OpenCL have faults that give wrong numbers with status 0. So on a driver that the tests have not run on,
// each kernel must give its known answers before its first use.
#pragma once

#include "runtime/context.hpp"

namespace clw::checks {

// An Examiner. A pass is kept in the disk cache, and a failure until the process ends.
void examine(Context& context, const std::vector<KernelKind>& kernels);

}  // namespace clw::checks
