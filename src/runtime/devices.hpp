// Finding the machine's devices, and choosing one.
#pragma once

#include "core/properties.hpp"
#include "runtime/device_limits.hpp"
#include "runtime/opencl.hpp"

namespace clw {

struct DeviceInfo {
    cl::Device handle;
    int index = 0;
    std::string name, vendor, type, driver, opencl_version, platform, platform_version, extensions;
    DeviceLimits limits;
    int64_t memory_bytes = 0;
    int64_t max_array_bytes = 0;
    int64_t max_constant_bytes = 0;
    int64_t alignment_bytes = 1;  // of a sub-buffer's start
    int64_t clock_mhz = 0;
    bool shares_host_memory = false;
    bool starts_kernels_unflushed = false;
};

// Every usable device of every platform that answers. One that answers only later joins at the end.
const std::vector<DeviceInfo>& all_devices();
const DeviceInfo& device_at(int32_t index);
// `request` is clw_open's argument.
const DeviceInfo& choose_device(std::string_view request);
Properties properties_of(const DeviceInfo& device);
// Differs between any two devices or drivers that cannot share compiled programs or measurements.
std::string identity_of(const DeviceInfo& device);
// A GPU before a CPU before a software renderer; then a card with its own memory before an integrated one, its maker's
// driver before Microsoft's layer over Direct3D, and the larger.
bool is_better(const DeviceInfo& device, const DeviceInfo& other);

}  // namespace clw
