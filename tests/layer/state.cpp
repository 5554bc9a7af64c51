#include "layer/state.hpp"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

namespace layer {
namespace {

struct Object {
    std::string kind;
    uint64_t serial = 0;  // tells it from a later object at the same address
    Verdict loss;
    int references = 1;
    int64_t bytes = 0;
    bool polled = false;
    bool hollow = false;
    std::unique_ptr<char> place;                            // gives a hollow kernel an address
    std::map<cl_uint, std::pair<void*, uint64_t>> buffers;  // a kernel's arguments
};

Limits limits_from_environment() {
    const char* variable = std::getenv("CLWIRE_TEST_DEVICE");
    const std::string device = variable ? variable : "";
    Limits limits;
    limits.fp64 = device != "intel" && device != "no-fp64";
    limits.runs_kernels = std::getenv("CLWIRE_TEST_SOURCES") == nullptr;
    if (device != "amd" && device != "intel") return limits;
    limits.gpu_vendor = device == "amd" ? 0x1002 : 0x8086;
    limits.compute_units = device == "amd" ? 40 : 96;
    limits.group_size = 256;
    limits.local_bytes = 65536;
    return limits;
}

struct State {
    std::mutex mutex;
    std::unordered_map<void*, Object> objects;
    uint64_t serials = 0;
    int64_t bytes = 0;
    Counts calls;
    std::vector<std::string> misuses;
    std::optional<Fault> fault;
    std::string struck;
    Limits limits = limits_from_environment();
};

// Never destroyed, as the library makes calls while the process ends.
State& state = *new State();

// Nothing runs on a lost device, so the real one must have ended its work.
void lose_device(const Verdict& loss) {
    for (auto& [address, object] : state.objects) {
        if (object.kind == "queue") REAL(clFinish)(static_cast<cl_command_queue>(address));
        object.loss = loss;
    }
}

Verdict strike(const std::string& function) {
    ++state.calls[function];
    std::optional<Fault>& fault = state.fault;
    if (!fault || (!fault->function.empty() && fault->function != function) || fault->after-- > 0) return {};
    const Verdict verdict{fault->code, fault->effect};
    fault.reset();
    state.struck = function;
    if (verdict.effect != Effect::one_call) lose_device(verdict);
    return verdict;
}

bool has_its_buffers(const Object& kernel) {
    for (const auto& [position, buffer] : kernel.buffers) {
        const auto found = state.objects.find(buffer.first);
        if (found == state.objects.end() || found->second.serial != buffer.second) return false;
    }
    return true;
}

}  // namespace

Verdict admit(const char* function, const std::vector<void*>& objects) {
    const std::string name = function;
    const std::lock_guard lock(state.mutex);
    bool is_repeat = false;
    for (void* address : objects) {
        const auto found = state.objects.find(address);
        if (found == state.objects.end() || (name == "clEnqueueNDRangeKernel" && !has_its_buffers(found->second))) {
            state.misuses.push_back(name);
            return {CL_INVALID_VALUE};
        }
        if (found->second.loss.code != CL_SUCCESS) return found->second.loss;
        if (name == "clGetEventInfo") is_repeat = std::exchange(found->second.polled, true);
    }
    return is_repeat ? Verdict() : strike(name);
}

void add_object(void* object, const char* kind, const std::vector<void*>& parents) {
    const std::lock_guard lock(state.mutex);
    Object& added = state.objects[object];
    added.kind = kind;
    added.serial = ++state.serials;
    if (!parents.empty()) added.loss = state.objects.at(parents.front()).loss;
}

bool add_references(void* object, int count) {
    const std::lock_guard lock(state.mutex);
    const auto found = state.objects.find(object);
    if (found == state.objects.end()) return false;
    found->second.references += count;
    if (found->second.references > 0) return true;
    state.bytes -= found->second.bytes;
    state.objects.erase(found);
    return true;
}

bool is_live(void* object) {
    const std::lock_guard lock(state.mutex);
    return state.objects.count(object) > 0;
}

void set_bytes(cl_mem buffer, int64_t bytes) {
    const std::lock_guard lock(state.mutex);
    state.bytes += state.objects.at(buffer).bytes = bytes;
}

int64_t live_bytes() {
    const std::lock_guard lock(state.mutex);
    return state.bytes;
}

void set_argument(cl_kernel kernel, cl_uint position, void* value) {
    const std::lock_guard lock(state.mutex);
    auto& buffers = state.objects.at(kernel).buffers;
    const auto found = state.objects.find(value);
    buffers.erase(position);
    if (found != state.objects.end()) buffers[position] = {value, found->second.serial};
}

void set_hollow(cl_program program) {
    const std::lock_guard lock(state.mutex);
    state.objects.at(program).hollow = true;
}

bool is_hollow(void* object) {
    const std::lock_guard lock(state.mutex);
    const auto found = state.objects.find(object);
    return found != state.objects.end() && found->second.hollow;
}

void* new_hollow_kernel() {
    auto place = std::make_unique<char>();
    void* address = place.get();
    add_object(address, "kernel", {});
    const std::lock_guard lock(state.mutex);
    state.objects.at(address).hollow = true;
    state.objects.at(address).place = std::move(place);
    return address;
}

const Limits& limits() { return state.limits; }

void set_limits(const Limits& limits) {
    state.limits = limits;
    if (!limits.runs_kernels) setenv("CLWIRE_KNOWN_ANSWERS", "never", 1);
}

void arm(const Fault& fault) {
    const std::lock_guard lock(state.mutex);
    state.fault = fault;
}

std::string disarm() {
    const std::lock_guard lock(state.mutex);
    state.fault.reset();
    return std::exchange(state.struck, "");
}

Counts take_calls() {
    const std::lock_guard lock(state.mutex);
    return std::exchange(state.calls, {});
}

Counts live_objects() {
    const std::lock_guard lock(state.mutex);
    Counts counts;
    for (const auto& [address, object] : state.objects) ++counts[object.kind];
    if (state.bytes > 0) counts["bytes"] = state.bytes;
    return counts;
}

void forget_objects() {
    const std::lock_guard lock(state.mutex);
    state.objects.clear();
    state.bytes = 0;
}

std::vector<std::string> take_misuses() {
    const std::lock_guard lock(state.mutex);
    return std::exchange(state.misuses, {});
}

}  // namespace layer
