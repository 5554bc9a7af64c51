// OpenCL's functions, which the dynamic linker finds here before it finds the loader's.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <tuple>

#include "layer/state.hpp"

namespace layer {
namespace {

template <class T>
constexpr const char* kind_of = nullptr;
// clang-format off
template <> constexpr const char* kind_of<cl_context> = "context";
template <> constexpr const char* kind_of<cl_command_queue> = "queue";
template <> constexpr const char* kind_of<cl_mem> = "buffer";
template <> constexpr const char* kind_of<cl_program> = "program";
template <> constexpr const char* kind_of<cl_kernel> = "kernel";
template <> constexpr const char* kind_of<cl_event> = "event";
// clang-format on

template <class... Arguments>
std::vector<void*> objects_among(Arguments... arguments) {
    std::vector<void*> objects;
    const auto add = [&](auto argument) {
        if constexpr (kind_of<decltype(argument)> != nullptr) {
            if (argument) objects.push_back(argument);
        }
    };
    (add(arguments), ...);
    return objects;
}

// A function gives its status, or else an object and the status in its last argument.
template <class Result, class... Arguments>
Result refuse(cl_int code, [[maybe_unused]] Arguments... arguments) {
    if constexpr (std::is_same_v<Result, cl_int>) {
        return code;
    } else {
        if (cl_int* status = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...))) *status = code;
        return nullptr;
    }
}

template <class Result, class... Arguments>
Result pass(const char* name, Result (*real)(Arguments...), Arguments... arguments) {
    const std::vector<void*> objects = objects_among(arguments...);
    const Verdict verdict = admit(name, objects);
    const bool still_works = verdict.effect == Effect::lost_work && std::strncmp(name, "clGet", 5) == 0;
    if (verdict.code != CL_SUCCESS && !still_works) return refuse<Result>(verdict.code, arguments...);
    const Result result = real(arguments...);
    if (std::is_same_v<Result, cl_int> == (result != Result())) return result;
    if constexpr (kind_of<Result> != nullptr) add_object(result, kind_of<Result>, objects);
    const auto add_event = [&](auto argument) {
        if constexpr (std::is_same_v<decltype(argument), cl_event*>) {
            if (argument) add_object(*argument, kind_of<cl_event>, objects);
        }
    };
    (add_event(arguments), ...);
    return result;
}

template <class Object>
cl_int count_reference(const char* name, cl_int (*real)(Object), Object object, int count) {
    const Verdict verdict = admit(name, objects_among(object));
    const bool is_real = !std::is_same_v<Object, cl_kernel> || !is_hollow(object);
    if (add_references(object, count) && is_real) real(object);
    return verdict.effect == Effect::lost_work ? CL_SUCCESS : verdict.code;
}

template <class T>
void lower(void* value, T most) {
    *static_cast<T*>(value) = std::min(*static_cast<T*>(value), most);
}

void hide(void* extensions, const char* extension) {
    if (char* found = std::strstr(static_cast<char*>(extensions), extension))
        std::fill_n(found, std::strlen(extension), ' ');
}

size_t most_items() { return std::min(limits().group_size, limits().kernel_group_size); }

void apply_limits(cl_device_info name, size_t size, void* value) {
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE) lower(value, limits().group_size);
    for (size_t axis = 0; name == CL_DEVICE_MAX_WORK_ITEM_SIZES && axis < size / sizeof(size_t); ++axis) {
        lower(static_cast<size_t*>(value) + axis, limits().group_size);
    }
    if (name == CL_DEVICE_LOCAL_MEM_SIZE) lower(value, limits().local_bytes);
    if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) lower(value, limits().buffer_bytes);
    if (name == CL_DEVICE_GLOBAL_MEM_SIZE) lower(value, limits().memory_bytes);
    if (name == CL_DEVICE_MAX_COMPUTE_UNITS && limits().compute_units != 0)
        *static_cast<cl_uint*>(value) = limits().compute_units;
    if (limits().gpu_vendor != 0) {
        if (name == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
        if (name == CL_DEVICE_VENDOR_ID) *static_cast<cl_uint*>(value) = limits().gpu_vendor;
        if (name == CL_DEVICE_EXTENSIONS) hide(value, "cl_nv_device_attribute_query");
    }
    if (limits().fp64) return;
    if (name == CL_DEVICE_DOUBLE_FP_CONFIG) lower<cl_device_fp_config>(value, 0);
    if (name == CL_DEVICE_SINGLE_FP_CONFIG)
        *static_cast<cl_device_fp_config*>(value) &= ~cl_device_fp_config{CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT};
    if (name == CL_DEVICE_EXTENSIONS) hide(value, "cl_khr_fp64");
}

cl_int check_launch(cl_kernel kernel, cl_uint rank, const size_t* local) {
    size_t items = 1;
    for (cl_uint axis = 0; local && axis < rank; ++axis) items *= local[axis];
    if (items > most_items()) return CL_INVALID_WORK_GROUP_SIZE;
    if (limits().local_bytes == Limits().local_bytes) return CL_SUCCESS;
    cl_ulong bytes = 0;
    REAL(clGetKernelWorkGroupInfo)(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    return bytes > limits().local_bytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

// Makes the compiler refuse the types of double precision.
std::string without_fp64() {
    std::string text = "#undef cl_khr_fp64\n";
    for (const char* width : {"", "2", "3", "4", "8", "16"})
        text += "#define double" + (width + std::string(" no_fp64\n"));
    return text + "#line 1\n";
}

// For one thread at a time.
cl_context reused_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                          void (*notify)(const char*, const void*, size_t, void*), void* data, cl_int* status) {
    static std::multimap<cl_device_id, cl_context> kept;
    auto found = std::find_if(kept.begin(), kept.end(),
                              [&](const auto& entry) { return entry.first == *devices && !is_live(entry.second); });
    if (found == kept.end()) {
        cl_context context = REAL(clCreateContext)(properties, count, devices, notify, data, status);
        if (!context) return nullptr;
        found = kept.emplace(*devices, context);
    }
    REAL(clRetainContext)(found->second);
    if (status) *status = CL_SUCCESS;
    return found->second;
}

template <size_t position, class Result, class... Arguments>
std::tuple_element_t<position, std::tuple<Arguments...>> parameter_of(Result (*)(Arguments...));
template <class Result, class... Arguments>
Result result_of(Result (*)(Arguments...));

}  // namespace
}  // namespace layer

using namespace layer;

// The signatures come from Khronos's header, given the number of parameters.
#define LIST1(item, name) item(name, 0)
#define LIST2(item, name) LIST1(item, name), item(name, 1)
#define LIST3(item, name) LIST2(item, name), item(name, 2)
#define LIST4(item, name) LIST3(item, name), item(name, 3)
#define LIST5(item, name) LIST4(item, name), item(name, 4)
#define LIST6(item, name) LIST5(item, name), item(name, 5)
#define LIST7(item, name) LIST6(item, name), item(name, 6)
#define LIST8(item, name) LIST7(item, name), item(name, 7)
#define LIST9(item, name) LIST8(item, name), item(name, 8)
#define LIST10(item, name) LIST9(item, name), item(name, 9)
#define PARAMETER(name, position) decltype(parameter_of<position>(name)) a##position
#define ARGUMENT(name, position) a##position
#define CALL(name, ...) pass(#name, REAL(name), __VA_ARGS__)
#define PLAIN(name, count) \
    decltype(result_of(name)) name(LIST##count(PARAMETER, name)) { return CALL(name, LIST##count(ARGUMENT, name)); }
#define COUNTS(name, count) \
    cl_int name(PARAMETER(name, 0)) { return count_reference(#name, REAL(name), a0, count); }
#define COUNTED(kind) COUNTS(clRetain##kind, 1) COUNTS(clRelease##kind, -1)

COUNTED(CommandQueue)
COUNTED(Context)
COUNTED(Event)
COUNTED(Kernel)
COUNTED(MemObject)
COUNTED(Program)

PLAIN(clCreateCommandQueue, 4)
PLAIN(clCreateProgramWithBinary, 7)
PLAIN(clCreateSubBuffer, 5)
PLAIN(clEnqueueBarrierWithWaitList, 4)
PLAIN(clEnqueueCopyBuffer, 9)
PLAIN(clEnqueueFillBuffer, 9)
PLAIN(clEnqueueMapBuffer, 10)
PLAIN(clEnqueueMarkerWithWaitList, 4)
PLAIN(clEnqueueUnmapMemObject, 6)
PLAIN(clEnqueueWriteBuffer, 9)
PLAIN(clFinish, 1)
PLAIN(clFlush, 1)
PLAIN(clGetCommandQueueInfo, 5)
PLAIN(clGetContextInfo, 5)
PLAIN(clGetDeviceIDs, 5)
PLAIN(clGetEventProfilingInfo, 5)
PLAIN(clGetKernelArgInfo, 6)
PLAIN(clGetKernelInfo, 5)
PLAIN(clGetMemObjectInfo, 5)
PLAIN(clGetPlatformIDs, 3)
PLAIN(clGetPlatformInfo, 5)
PLAIN(clGetProgramInfo, 5)
PLAIN(clReleaseDevice, 1)
PLAIN(clRetainDevice, 1)
PLAIN(clWaitForEvents, 2)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* length) {
    const cl_int status = CALL(clGetDeviceInfo, device, name, size, value, length);
    if (status == CL_SUCCESS && value) apply_limits(name, size, value);
    return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void* value, size_t* length) {
    if (is_hollow(kernel)) {
        *static_cast<size_t*>(value) = std::min<size_t>(most_items(), INT32_MAX);
        return CL_SUCCESS;
    }
    const cl_int status = CALL(clGetKernelWorkGroupInfo, kernel, device, name, size, value, length);
    if (status == CL_SUCCESS && value && name == CL_KERNEL_WORK_GROUP_SIZE) lower(value, most_items());
    return status;
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* length) {
    const Verdict verdict = admit("clGetEventInfo", {event});
    if (verdict.code == CL_SUCCESS) return REAL(clGetEventInfo)(event, name, size, value, length);
    if (verdict.effect != Effect::lost_work || name != CL_EVENT_COMMAND_EXECUTION_STATUS) return verdict.code;
    *static_cast<cl_int*>(value) = verdict.code;
    return CL_SUCCESS;
}

cl_context clCreateContext(LIST6(PARAMETER, clCreateContext)) {
    const auto create = limits().reuses_contexts ? reused_context : REAL(clCreateContext);
    return pass("clCreateContext", create, LIST6(ARGUMENT, clCreateContext));
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
    if (bytes > limits().buffer_bytes) return refuse<cl_mem>(CL_INVALID_BUFFER_SIZE, status);
    const size_t device_bytes = flags == CL_MEM_ALLOC_HOST_PTR ? 0 : bytes;  // pinned memory passes that flag alone
    if (live_bytes() + device_bytes > std::min(limits().memory_bytes, limits().free_bytes)) {
        return refuse<cl_mem>(CL_MEM_OBJECT_ALLOCATION_FAILURE, status);
    }
    cl_mem buffer = CALL(clCreateBuffer, context, flags, bytes, host, status);
    if (buffer) set_bytes(buffer, device_bytes);
    return buffer;
}

// While sources are collected no kernel runs, and a list's length would be whatever its buffer last held.
cl_int clEnqueueReadBuffer(LIST9(PARAMETER, clEnqueueReadBuffer)) {
    const bool gives_zeros = std::getenv("CLWIRE_TEST_SOURCES") != nullptr;
    if (gives_zeros) a2 = CL_TRUE;
    const cl_int status = CALL(clEnqueueReadBuffer, LIST9(ARGUMENT, clEnqueueReadBuffer));
    if (gives_zeros && status == CL_SUCCESS) std::memset(a5, 0, a4);
    return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status) {
    std::string source = limits().fp64 ? "" : without_fp64();
    for (cl_uint i = 0; i < count; ++i)
        source.append(texts[i], lengths && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i]));
    const auto& [right, wrong] = limits().miscompiles;
    if (const size_t at = source.find(right); at != std::string::npos) source.replace(at, right.size(), wrong);
    if (const char* folder = std::getenv("CLWIRE_TEST_SOURCES"))
        std::ofstream(folder + ("/" + std::to_string(std::hash<std::string>()(source)) + ".cl")) << source;
    const char* text = source.c_str();
    return CALL(clCreateProgramWithSource, context, 1U, &text, static_cast<const size_t*>(nullptr), status);
}

cl_int clBuildProgram(LIST6(PARAMETER, clBuildProgram)) {
    const bool is_users = a3 && std::strstr(a3, "-cl-kernel-arg-info");
    if (limits().runs_kernels || is_users) return CALL(clBuildProgram, LIST6(ARGUMENT, clBuildProgram));
    set_hollow(a0);
    return CL_SUCCESS;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                             void* value, size_t* length) {
    if (!is_hollow(program)) return CALL(clGetProgramBuildInfo, program, device, name, size, value, length);
    if (length) *length = 0;
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
    if (!is_hollow(program)) return CALL(clCreateKernel, program, name, status);
    void* kernel = new_hollow_kernel();
    if (status) *status = CL_SUCCESS;
    return static_cast<cl_kernel>(kernel);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint position, size_t size, const void* value) {
    const cl_int status = is_hollow(kernel) ? CL_SUCCESS : CALL(clSetKernelArg, kernel, position, size, value);
    void* address = nullptr;
    if (value && size == sizeof address) std::memcpy(&address, value, size);
    if (status == CL_SUCCESS) set_argument(kernel, position, address);
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* wait_list,
                              cl_event* event) {
    if (is_hollow(kernel)) return admit("clEnqueueNDRangeKernel", {queue, kernel}).code;
    if (const cl_int code = check_launch(kernel, rank, local)) return code;
    return CALL(clEnqueueNDRangeKernel, queue, kernel, rank, offset, global, local, waits, wait_list, event);
}
