// OpenCL 1.2 through OpenCL-CLHPP, and what its error codes mean to a caller.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.h>

namespace clw {
constexpr cl_int ignore_status(cl_int /*status*/) { return CL_SUCCESS; }
}  // namespace clw

// A lost device can answer a retain or a release with an error. OpenCL-CLHPP would throw that from its noexcept moves,
// which ends the process. Nothing can be done about such an error, and the next call that does work reports it too.
#define clRetainCommandQueue(object) clw::ignore_status(clRetainCommandQueue(object))
#define clRetainContext(object) clw::ignore_status(clRetainContext(object))
#define clRetainDevice(object) clw::ignore_status(clRetainDevice(object))
#define clRetainEvent(object) clw::ignore_status(clRetainEvent(object))
#define clRetainKernel(object) clw::ignore_status(clRetainKernel(object))
#define clRetainMemObject(object) clw::ignore_status(clRetainMemObject(object))
#define clRetainProgram(object) clw::ignore_status(clRetainProgram(object))
#define clReleaseCommandQueue(object) clw::ignore_status(clReleaseCommandQueue(object))
#define clReleaseContext(object) clw::ignore_status(clReleaseContext(object))
#define clReleaseDevice(object) clw::ignore_status(clReleaseDevice(object))
#define clReleaseEvent(object) clw::ignore_status(clReleaseEvent(object))
#define clReleaseKernel(object) clw::ignore_status(clReleaseKernel(object))
#define clReleaseMemObject(object) clw::ignore_status(clReleaseMemObject(object))
#define clReleaseProgram(object) clw::ignore_status(clReleaseProgram(object))
#include <CL/opencl.hpp>

#include "core/error.hpp"

namespace clw {

// "CL_OUT_OF_RESOURCES (-5)"
std::string describe_cl_code(cl_int code);
Error translate(const cl::Error& error);
// Whether memory was short, so that freeing some may help; and the words for that.
bool is_refused_allocation(const cl::Error& error);
std::string explain_refused_allocation(const cl::Error& error);

}  // namespace clw
