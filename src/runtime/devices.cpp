#include "runtime/devices.hpp"

#include <algorithm>
#include <list>

#include "core/attachments.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "runtime/driver_cache.hpp"

namespace clw {
namespace {

constexpr const char* install_advice =
    "Install the driver of your NVIDIA, AMD or Intel graphics card, or a runtime for the CPU: on Windows \"Intel CPU "
    "Runtime for OpenCL Applications\", on Debian and Ubuntu the package pocl-opencl-icd. Then restart this program";

constexpr cl_device_info nvidia_has_watchdog = 0x4005;
constexpr int64_t usual_clock_mhz = 1000;

Maker maker_of(cl_uint pci_vendor) {
    return pci_vendor == 0x10DE   ? Maker::nvidia
           : pci_vendor == 0x1002 ? Maker::amd
           : pci_vendor == 0x8086 ? Maker::intel
                                  : Maker::other;
}

// Graphics drivers that run on the CPU, whatever type they report.
bool is_software_renderer(const DeviceInfo& device) {
    return device.name.rfind("llvmpipe", 0) == 0 || device.name.find("Basic Render Driver") != std::string::npos;
}

// Only NVIDIA's driver tells.
bool has_watchdog(const DeviceInfo& device) {
    const bool tells = device.extensions.find("cl_nv_device_attribute_query") != std::string::npos;
    cl_bool answer = device.type == "gpu";
    if (tells) device.handle.getInfo(nvidia_has_watchdog, &answer);
    return answer == CL_TRUE;
}

DeviceInfo describe_device(const cl::Platform& platform, const cl::Device& handle) {
    DeviceInfo device;
    device.handle = handle;
    device.name = tidy(handle.getInfo<CL_DEVICE_NAME>());
    device.vendor = tidy(handle.getInfo<CL_DEVICE_VENDOR>());
    device.driver = tidy(handle.getInfo<CL_DRIVER_VERSION>());
    device.opencl_version = tidy(handle.getInfo<CL_DEVICE_VERSION>());
    device.extensions = tidy(handle.getInfo<CL_DEVICE_EXTENSIONS>());
    device.platform = tidy(platform.getInfo<CL_PLATFORM_NAME>());
    device.platform_version = tidy(platform.getInfo<CL_PLATFORM_VERSION>());
    const cl_device_type type = handle.getInfo<CL_DEVICE_TYPE>();
    device.type = (type & CL_DEVICE_TYPE_GPU) ? "gpu" : (type & CL_DEVICE_TYPE_CPU) ? "cpu" : "accelerator";
    device.memory_bytes = handle.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
    device.max_array_bytes = handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    device.max_constant_bytes = handle.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
    device.alignment_bytes = std::max(128U, handle.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    device.clock_mhz = handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
    cl_bool unified = CL_FALSE;
    handle.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
    device.shares_host_memory = unified == CL_TRUE;
    device.limits.schedule = device.type == "cpu" && !is_software_renderer(device) ? Schedule::cpu : Schedule::gpu;
    device.limits.compute_units = std::max(1U, handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    device.limits.max_group_size =
        std::min(handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()[0]);
    device.limits.local_memory_bytes = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    device.limits.rounds_division =
        (handle.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    device.limits.fp64 = device.extensions.find("cl_khr_fp64") != std::string::npos;
    if (device.type == "gpu") device.limits.maker = maker_of(handle.getInfo<CL_DEVICE_VENDOR_ID>());
    device.limits.is_mesa = device.platform == "rusticl";
    device.limits.has_watchdog = has_watchdog(device);
#ifndef _WIN32
    // There a flush takes as long as the launch. Windows gathers launches until one.
    device.starts_kernels_unflushed = device.platform == "NVIDIA CUDA";
#endif
    return device;
}

struct Survey {
    std::vector<DeviceInfo> devices;
    std::vector<std::string> faults;  // why a platform or a device is missing
    std::vector<std::string> empty_platforms;

    // Devices that are known keep their places.
    explicit Survey(std::vector<DeviceInfo> known) : devices(std::move(known)) {
        std::vector<cl::Platform> platforms;
        attempt([&] { cl::Platform::get(&platforms); });
        for (const cl::Platform& platform : platforms) {
            std::vector<cl::Device> handles;
            attempt([&] { platform.getDevices(CL_DEVICE_TYPE_ALL, &handles); });
            if (handles.empty())
                attempt([&] { empty_platforms.push_back(tidy(platform.getInfo<CL_PLATFORM_NAME>())); });
            for (const cl::Device& handle : handles) attempt([&] { add(platform, handle); });
        }
    }

    void add(const cl::Platform& platform, const cl::Device& handle) {
        const auto is_it = [&](const DeviceInfo& known) { return known.handle() == handle(); };
        if (std::any_of(devices.begin(), devices.end(), is_it)) return;
        DeviceInfo device = describe_device(platform, handle);
        if (!handle.getInfo<CL_DEVICE_AVAILABLE>() || !handle.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) {
            faults.push_back(device.name + " is unavailable or has no compiler");
            return;
        }
        device.index = static_cast<int>(devices.size());
        devices.push_back(device);
    }

    void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const cl::Error& error) {
            const bool nothing_there = error.err() == CL_PLATFORM_NOT_FOUND_KHR || error.err() == CL_DEVICE_NOT_FOUND;
            if (!nothing_there) faults.emplace_back(translate(error).what());
        }
    }
};

// What was left out is asked again, as its fault may have passed. A survey that found more is kept beside the earlier
// ones, whose devices are in use.
const Survey& latest_survey() {
    struct Surveys {
        std::mutex mutex;
        std::list<Survey> all;
    };
    auto& [mutex, all] = immortal<Surveys>();
    const std::lock_guard lock(mutex);
    if (all.empty()) return all.emplace_back(std::vector<DeviceInfo>());
    if (all.back().faults.empty()) return all.back();
    Survey again(all.back().devices);
    if (again.devices.size() > all.back().devices.size()) all.push_back(std::move(again));
    return all.back();
}

[[noreturn]] void fail_without_device(const Survey& survey, const std::string& problem) {
    const std::string faults = survey.faults.empty() ? "" : " (left out: " + join(survey.faults, "; ") + ")";
    std::string cause;
    for (const std::string& platform : survey.empty_platforms) {
        if (cause.empty()) cause = driver_cache_fault(platform);
    }
    if (survey.devices.empty()) {
        fail(CLW_ERROR_NO_DEVICE, "no OpenCL device was found{}. {}", faults, cause.empty() ? install_advice : cause);
    }
    std::vector<std::string> names;
    for (const DeviceInfo& device : survey.devices) {
        names.push_back(fmt::format("{}: {} ({})", device.index, device.name, device.type));
    }
    fail(CLW_ERROR_NO_DEVICE, "{}; the devices are {}{}{}", problem, join(names, ", "), faults,
         cause.empty() ? "" : ". " + cause);
}

bool matches(const DeviceInfo& device, const std::string& request) {
    if (request == "gpu" || request == "cpu") return device.type == request;
    // Longer numbers are parts of names, as in "4090".
    const std::optional<double> index = request.size() <= 2 ? parse_number(request) : std::nullopt;
    if (index) return device.index == *index;
    const std::string names = join({device.name, device.vendor, device.platform, device.platform_version}, "\n");
    return fold(names).find(request) != std::string::npos;
}

// Runtimes for the CPU share one clock, and may report it as 0.
auto merit(const DeviceInfo& device) {
    const bool is_gpu = device.type == "gpu";
    const int64_t clock = is_gpu && device.clock_mhz > 0 ? device.clock_mhz : usual_clock_mhz;
    return std::tuple(!is_software_renderer(device), is_gpu, !device.shares_host_memory,
                      device.platform != "OpenCLOn12", device.limits.compute_units * clock);
}

}  // namespace

bool is_better(const DeviceInfo& device, const DeviceInfo& other) { return merit(device) > merit(other); }

const std::vector<DeviceInfo>& all_devices() { return latest_survey().devices; }

const DeviceInfo& device_at(int32_t index) {
    const Survey& survey = latest_survey();
    if (index < 0 || static_cast<size_t>(index) >= survey.devices.size()) {
        fail_without_device(survey, fmt::format("there is no device {}", index));
    }
    return survey.devices[index];
}

const DeviceInfo& choose_device(std::string_view request) {
    const bool by_default = trim(request).empty();
    const std::string wanted = by_default ? environment("CLWIRE_DEVICE") : std::string(request);
    const DeviceInfo* best = nullptr;
    const Survey& survey = latest_survey();
    for (const DeviceInfo& device : survey.devices) {
        if (matches(device, fold(wanted)) && (!best || is_better(device, *best))) best = &device;
    }
    if (!best)
        fail_without_device(survey,
                            fmt::format("no device matches {}\"{}\"", by_default ? "CLWIRE_DEVICE=" : "", wanted));
    return *best;
}

Properties properties_of(const DeviceInfo& device) {
    const auto text = [](const std::string& value) { return [value] { return Value(value); }; };
    const auto number = [](int64_t value) { return [value] { return Value(static_cast<double>(value)); }; };
    return {
        {"name", text(device.name)},
        {"vendor", text(device.vendor)},
        {"type", text(device.type)},
        {"driver", text(device.driver)},
        {"opencl_version", text(device.opencl_version)},
        {"platform", text(device.platform)},
        {"compute_units", number(device.limits.compute_units)},
        {"clock_mhz", number(device.clock_mhz)},
        {"fp64", number(device.limits.fp64)},
        {"memory_bytes", number(device.memory_bytes)},
        {"max_array_bytes", number(device.max_array_bytes)},
        {"max_constant_bytes", number(device.max_constant_bytes)},
        {"shares_host_memory", number(device.shares_host_memory)},
        {"local_memory_bytes", number(device.limits.local_memory_bytes)},
        {"max_work_group_size", number(device.limits.max_group_size)},
        {"extensions", text(device.extensions)},
    };
}

std::string identity_of(const DeviceInfo& device) {
    return join({device.platform, device.platform_version, device.name, device.opencl_version, device.driver}, " | ");
}

}  // namespace clw
