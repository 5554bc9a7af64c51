#include "checks/examiner.hpp"

#include <algorithm>
#include <cfloat>
#include <map>

#include "checks/known_answers.hpp"
#include "codegen/kernel_files.hpp"
#include "core/hash.hpp"
#include "core/system.hpp"
#include "runtime/disk_cache.hpp"

namespace clw::checks {
namespace {

// Parts of `identity_of`, for the drivers on which every kind of kernel has run: see docs/testing.md.
constexpr std::pair<const char*, const char*> tested_drivers[] = {
    {"PoCL 3.1", "| pthread-"},
#ifndef _WIN32
    {"NVIDIA H100", "| 580."},  {"PoCL 7.1", "| cpu-"}, {"Intel(R) OpenCL |", "| 2026.22."}, {"Oclgrind", "21.10"},
#endif
};

bool needs_examining(const DeviceInfo& device) {
    const std::string wish = environment("CLWIRE_KNOWN_ANSWERS"), identity = identity_of(device);
    if (wish == "always" || wish == "never") return wish == "always";
    return std::none_of(std::begin(tested_drivers), std::end(tested_drivers), [&](const auto& parts) {
        return identity.find(parts.first) != std::string::npos && identity.find(parts.second) != std::string::npos;
    });
}

struct Examined {
    std::mutex mutex;
    std::map<std::string, double> errors;
};

// In units of the precision's epsilon.
double error_of(Context& context, const KnownAnswer& known, bool in_double) {
    const std::string key = digest(fmt::format("known answer {} {} {}\n{}\n{}", known.name, in_double,
                                               static_cast<int>(context.limits().schedule),
                                               identity_of(context.device().info), digest_of_kernel_files()));
    auto& examined = immortal<Examined>();
    std::unique_lock lock(examined.mutex);
    if (const auto found = examined.errors.find(key); found != examined.errors.end()) return found->second;
    lock.unlock();

    const DiskCache disk = DiskCache::from_environment();
    double error = 0;
    if (!disk.load(key)) {
        context.aside([&](Context& own) { error = known.relative_error(own); }, in_double ? "double" : "single");
        error /= in_double ? DBL_EPSILON : FLT_EPSILON;
        if (error <= allowed_error) disk.store(key, "passed");
    }
    lock.lock();
    return examined.errors[key] = error;
}

}  // namespace

void examine(Context& context, const std::vector<KernelKind>& kernels) {
    const DeviceInfo& device = context.device().info;
    if (!needs_examining(device)) return;
    for (const KernelKind& kernel : kernels) {
        for (const KnownAnswer& known : known_answers()) {
            if (!known.vouches_for(kernel.name)) continue;
            if (error_of(context, known, kernel.in_double && device.limits.fp64) <= allowed_error) continue;
            fail(CLW_ERROR_BUILD,
                 "the driver {} {} gives a wrong answer on {} to the check \"{}\". Update the driver or choose another "
                 "device, and report the output of `clwire selftest`",
                 device.platform, device.driver, device.name, known.name);
        }
    }
}

}  // namespace clw::checks
