// On some drivers CLBlast gives wrong products with status 0, so each of its routines must first agree with the native
// kernels, on a problem that takes the same kernels of CLBlast's.
#pragma once

#include "blas/call.hpp"
#include "runtime/context.hpp"

namespace clw::blas {

// Why CLBlast must not have the problem on this device; empty if it may. The answer lasts while the device is open.
std::string check_clblast(Context& context, const Problem& problem);

}  // namespace clw::blas
