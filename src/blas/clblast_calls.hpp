// The only code that calls CLBlast. All calls take one lock: its caches are not safe between threads.
#pragma once

#include "blas/call.hpp"
#include "runtime/context.hpp"

namespace clw::blas {

// A vector with its increment, or a row-major matrix with its leading dimension.
struct ClblastArray {
    cl_mem buffer = nullptr;
    size_t offset = 0, step = 1;
};

// One member of a batch. Routines that CLBlast runs in place find their last input in `result`.
struct ClblastCall {
    Call call;
    ElementType type;
    Extent extent;
    size_t band = 0;  // of a symmetric, Hermitian or triangular band
    ClblastArray first{}, second{}, result{};
};

void run_clblast(Context& context, const ClblastCall& call);

// Readies CLBlast for this device and type, replacing the GEMM parameters that give wrong results. Says why its kernels
// do not fit the device, if they do not.
std::string prepare_clblast(OpenDevice& device, ElementType type);
// From a square of this order on, CLBlast multiplies with other kernels.
int64_t clblast_large_order(const DeviceInfo& device, ElementType type);

}  // namespace clw::blas
