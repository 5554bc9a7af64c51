#include "runtime/opencl.hpp"

namespace clw {
namespace {

constexpr cl_int nvidia_illegal_access = -9999;

struct Code {
    cl_int code;
    clw_status status;
    const char* name;
};

constexpr Code codes[] = {
    {CL_DEVICE_NOT_AVAILABLE, CLW_ERROR_DEVICE_LOST, "CL_DEVICE_NOT_AVAILABLE"},
    {CL_INVALID_COMMAND_QUEUE, CLW_ERROR_DEVICE_LOST, "CL_INVALID_COMMAND_QUEUE"},
    {nvidia_illegal_access, CLW_ERROR_DEVICE_LOST, "an illegal memory access"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, CLW_ERROR_OUT_OF_MEMORY, "CL_MEM_OBJECT_ALLOCATION_FAILURE"},
    {CL_OUT_OF_HOST_MEMORY, CLW_ERROR_OUT_OF_MEMORY, "CL_OUT_OF_HOST_MEMORY"},
    {CL_INVALID_BUFFER_SIZE, CLW_ERROR_OUT_OF_MEMORY, "CL_INVALID_BUFFER_SIZE"},
    {CL_COMPILER_NOT_AVAILABLE, CLW_ERROR_BUILD, "CL_COMPILER_NOT_AVAILABLE"},
    {CL_BUILD_PROGRAM_FAILURE, CLW_ERROR_BUILD, "CL_BUILD_PROGRAM_FAILURE"},
    {CL_INVALID_BUILD_OPTIONS, CLW_ERROR_BUILD, "CL_INVALID_BUILD_OPTIONS"},
    {CL_OUT_OF_RESOURCES, CLW_ERROR_DRIVER, "CL_OUT_OF_RESOURCES"},
    {CL_INVALID_VALUE, CLW_ERROR_DRIVER, "CL_INVALID_VALUE"},
    {CL_INVALID_PROGRAM, CLW_ERROR_DRIVER, "CL_INVALID_PROGRAM"},
    {CL_INVALID_WORK_GROUP_SIZE, CLW_ERROR_DRIVER, "CL_INVALID_WORK_GROUP_SIZE"},
};

Code look_up(cl_int code) {
    for (const Code& known : codes) {
        if (known.code == code) return known;
    }
    return {code, CLW_ERROR_DRIVER, "an OpenCL error"};
}

}  // namespace

std::string describe_cl_code(cl_int code) { return fmt::format("{} ({})", look_up(code).name, code); }

Error translate(const cl::Error& error) {
    return {look_up(error.err()).status,
            fmt::format("the driver's {} failed with {}", error.what(), describe_cl_code(error.err()))};
}

bool is_refused_allocation(const cl::Error& error) {
    return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
}

std::string explain_refused_allocation(const cl::Error& error) {
    const char* cause = error.err() == CL_OUT_OF_HOST_MEMORY
                            ? "the computer's memory is used up, or this process has a limit on it"
                            : "the driver has no more memory to give";
    return fmt::format("{} ({})", cause, translate(error).what());
}

}  // namespace clw
