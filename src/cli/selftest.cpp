// clwire selftest: known answers on every device and back end, and what to do about a wrong one.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <set>
#include <sstream>

#include "error.hpp"
#include "library.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

// In units of the precision's epsilon. Right answers, the reference's own rounding included, stay well below it.
constexpr double allowed_error = 64;
constexpr double timeout_ms = 120000;

#ifdef _WIN32
constexpr const char* system_name = "Windows";
#else
constexpr const char* system_name = "Linux";
#endif

// The areas whose checks go through a router.
struct Routed {
    const char *area, *option, *library;  // the option chooses the back end, of which `library` is one
};
constexpr Routed routed_areas[] = {{"fft", "fft.backend", "clfft"}, {"products", "blas.backend", "clblast"}};

struct Check {
    std::string name;  // within its area
    bool in_double = false;
};

struct Area {
    std::string name;
    const char *option = nullptr, *library = nullptr;
    std::vector<Check> checks = {};
};

// The first check of each area is run in double too.
std::vector<Area> areas_of(clw_handle context) {
    std::vector<Area> areas;
    std::istringstream lines(object_text(context, "known_answers"));
    for (std::string area, name; std::getline(lines, area, ':') && std::getline(lines >> std::ws, name);) {
        const bool is_first = areas.empty() || areas.back().name != area;
        if (is_first) areas.push_back({area});
        areas.back().checks.push_back({name});
        if (is_first) areas.back().checks.push_back({name, true});
        for (const Routed& routed : routed_areas) {
            if (area != routed.area) continue;
            areas.back().option = routed.option;
            areas.back().library = routed.library;
        }
    }
    return areas;
}

struct Fault {
    clw_status status;  // CLW_OK for a wrong answer
    std::string message;
};

std::string advice_on(const Fault& fault) {
    const char* kernels = std::getenv("CLWIRE_KERNEL_DIR");
    if (kernels && *kernels) {
        return fmt::format("CLWIRE_KERNEL_DIR replaces the built-in kernels with those in {}. Unset it and test again.",
                           printable(kernels));
    }
    switch (fault.status) {
        case CLW_ERROR_OUT_OF_MEMORY:
            return "Close other programs that use this device's memory, and test again.";
        case CLW_ERROR_TIMEOUT:
        case CLW_ERROR_DEVICE_LOST:
            return "The device stopped answering. Restart the computer; if that does not help, update the driver.";
        case CLW_ERROR_BUILD:
            return "The driver does not compile a kernel, or not rightly. Update the driver, or choose another device.";
        case CLW_OK:
            return "Do not measure with this device: choose another with CLWIRE_DEVICE. Update its driver and undo any "
                   "overclocking; if it still fails, report this output.";
        default:
            return "Update or reinstall this device's driver, or choose another device with CLWIRE_DEVICE.";
    }
}

class DeviceTest {
public:
    DeviceTest(int32_t device, std::string only_area, std::string only_backend)
        : device_(device), only_area_(std::move(only_area)), only_backend_(std::move(only_backend)) {}

    bool passes() {
        const auto text = [&](const char* property) { return printable(device_text(device_, property)); };
        fmt::print("{}: {}\n  {} of {}; platform {}, driver {}, {}\n", device_, text("name"), text("type"),
                   text("vendor"), text("platform"), text("driver"), text("opencl_version"));
        fmt::print("  {} compute units, work-groups of {}, {} bytes of local memory\n", text("compute_units"),
                   text("max_work_group_size"), text("local_memory_bytes"));
        try {
            for (const Area& area : areas_of(open_context(std::to_string(device_)))) test_area(area);
        } catch (const LibraryError& error) {
            fmt::print("  FAILED: {}\n", error.what());
            report({{error.status, error.what()}});
        }
        for (const std::string& advice : advice_) fmt::print("  Advice: {}\n", advice);
        fmt::print("\n");
        return !failed_;
    }

private:
    void test_area(const Area& area) {
        if (!only_area_.empty() && area.name != only_area_) return;
        if (!area.option) return report(test_backend(area, ""));
        if (!only_backend_.empty()) {
            const bool offered = only_backend_ == "auto" || only_backend_ == "native" || only_backend_ == area.library;
            if (offered) report(test_backend(area, only_backend_));
            return;
        }
        const std::vector<Fault> by_default = test_backend(area, "auto");
        report(by_default);
        report(test_backend(area, "native"));
        const std::vector<Fault> of_library = test_backend(area, area.library, by_default.empty());
        if (!by_default.empty()) return report(of_library);
        if (of_library.empty()) return;
        advice_.insert(fmt::format(
            "The back end {} does not work with this driver, and is not needed: the default route is right. Leave the "
            "option {} at auto.",
            area.library, area.option));
    }

    void report(const std::vector<Fault>& faults) {
        for (const Fault& fault : faults) advice_.insert(advice_on(fault));
        failed_ = failed_ || !faults.empty();
    }

    std::vector<Fault> test_backend(const Area& area, const std::string& backend, bool dispensable = false) const {
        std::vector<Fault> faults;
        for (const Check& known : area.checks) {
            // Shown first, so that a driver that hangs or crashes leaves the name of the check behind.
            fmt::print("  {:<12}{:<9}{:<34}", area.name, backend, known.name + (known.in_double ? ", in double" : ""));
            std::fflush(stdout);
            if (known.in_double && device_number(device_, "fp64") == 0) {
                fmt::print("skipped: the device has no double precision\n");
                continue;
            }
            const std::optional<Fault> fault = run_check(area, backend, known);
            if (!fault) continue;
            const bool repeated = !faults.empty() && faults.back().message == fault->message;
            fmt::print("{}: {}\n", dispensable ? "unusable" : "FAILED", repeated ? "as above" : fault->message);
            faults.push_back(*fault);
        }
        return faults;
    }

    // Each check has a context of its own, so that one failure does not cause the next.
    std::optional<Fault> run_check(const Area& area, const std::string& backend, const Check& known) const {
        try {
            const Handle context = open_context(std::to_string(device_));
            check(clw_set_number(context, "timeout_ms", timeout_ms));
            if (area.option) check(clw_set_text(context, area.option, backend.c_str()));
            if (known.in_double) check(clw_set_text(context, "precision", "double"));
            double error = 0;
            check(clw_known_answer(context, (area.name + ": " + known.name).c_str(), &error));
            // A call that CLBlast cannot serve goes to the native kernels, and the route says why.
            const std::string route = object_text(context, "route");
            if (area.library && backend == area.library && route.rfind(backend, 0) != 0)
                return Fault{CLW_ERROR_UNSUPPORTED, route.substr(route.find(' ') + 1)};
            const double bound = allowed_error * (known.in_double ? DBL_EPSILON : FLT_EPSILON);
            if (!(error <= bound)) {
                return Fault{CLW_OK, fmt::format("wrong answer, error {:.1e} where {:.1e} is allowed", error, bound)};
            }
            fmt::print("ok, error {:.1e}\n", error);
            return std::nullopt;
        } catch (const LibraryError& error) {
            return Fault{error.status, error.what()};
        }
    }

    int32_t device_;
    std::string only_area_, only_backend_;
    std::set<std::string> advice_;
    bool failed_ = false;
};

class Selftest : public Subcommand {
    void declare(Arguments& arguments) override {
        std::vector<std::string> backends = {"auto", "native"};
        std::string help = "Test only this back end: auto, native";
        for (const Routed& routed : routed_areas) help += ", " + backends.emplace_back(routed.library);
        arguments.text("--device", "DEVICE", "Test only this device: gpu, cpu, an index or part of a name", device_);
        arguments.choice("--only", "Only this area", {"arrays", "formulas", "reductions", "fft", "products", "native"},
                         area_);
        arguments.choice("--backend", help, backends, backend_);
    }

    void run() override {
        const int32_t first = device_.empty() ? 0 : device_of(open_context(device_));
        const int32_t count = device_.empty() ? require_devices() : 1;
        fmt::print("clwire {} on {}\n\n", library_version(), system_name);
        int32_t failures = 0;
        for (int32_t device = first; device < first + count; ++device)
            failures += !DeviceTest(device, area_, backend_).passes();
        if (failures > 0) fail("the self-test failed on {} of {}", failures, counted(count, "device"));
        fmt::print("The self-test passed on {}.\n", counted(count, "device"));
    }

    std::string device_, area_, backend_;
};

const Registration<Selftest> selftest_command("selftest", "Check known answers on every device and back end");

}  // namespace
}  // namespace cli
