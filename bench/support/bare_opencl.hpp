// OpenCL without clwire, on the same device: the yardstick for copies and launches.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "support/support.hpp"

namespace bench {

inline cl::Context bare_context(clw_handle context) {
    void* device = nullptr;
    clw_handle loan = 0;
    check(clw_borrow_context(context, nullptr, &device, nullptr, &loan));
    const cl::Device kept(static_cast<cl_device_id>(device), true);
    check(clw_release(loan));
    return {kept};
}

}  // namespace bench
