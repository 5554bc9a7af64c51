// A library that stands between a test program and the OpenCL loader, and so below clwire, clFFT and CLBlast. It counts
// objects, fails calls, loses the device and makes it a lesser one. Link it before the loader.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace layer {

using Counts = std::map<std::string, int64_t>;

enum class Effect {
    one_call,     // the call does nothing, and gives the code
    lost_device,  // and so does every later call on the objects that exist
    lost_work,    // the same, but releases and queries succeed, and events have the code as their status
};

// Polls of one event count as one call. A retain or a release that fails still counts the reference.
struct Fault {
    std::string function;  // "" is any
    int64_t after = 0;     // so many calls of it succeed first
    int32_t code = 0;
    Effect effect = Effect::one_call;
};

void arm(const Fault& fault);
// Gives the function that the fault struck; "" if it did not. Lost objects stay lost.
std::string disarm();

// By function, since the latest time that this was asked.
Counts take_calls();
// By kind ("buffer", "context", "event", "kernel", "program", "queue"), and the buffers' "bytes". None is 0.
Counts live_objects();
// Stops counting those that are live now.
void forget_objects();
// Calls that named an object after its last release, since the latest time that this was asked.
std::vector<std::string> take_misuses();

// The device reports these, and holds its users to them. Set them before the process first asks for a device.
struct Limits {
    bool fp64 = true;            // without it, division in single is not said to round correctly either
    uint32_t gpu_vendor = 0;     // a PCI vendor makes it a GPU of that maker's
    uint32_t compute_units = 0;  // 0 leaves them as they are
    size_t group_size = SIZE_MAX;
    size_t kernel_group_size = SIZE_MAX;  // of each compiled kernel
    uint64_t local_bytes = UINT64_MAX;
    uint64_t buffer_bytes = UINT64_MAX;
    uint64_t memory_bytes = UINT64_MAX;
    uint64_t free_bytes = UINT64_MAX;                 // not reported: other programs have the rest
    std::pair<std::string, std::string> miscompiles;  // a text in sources, and what it becomes
    // If false, only users' kernels are compiled and run. Results are then undefined, and a new plan costs little.
    bool runs_kernels = true;
    // If true, the driver's contexts are kept, and one that its users have released serves as a new one. A GPU's driver
    // is slow to make them. Not for clFFT, which knows a context by its address.
    bool reuses_contexts = false;
};

// For a program that has the layer preloaded, CLWIRE_TEST_DEVICE names limits: "amd", "intel" or "no-fp64". With
// CLWIRE_TEST_SOURCES, each source is written to that folder, and is not compiled, and every read gives zeros.
void set_limits(const Limits& limits);

}  // namespace layer
