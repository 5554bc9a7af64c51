// clwire selftest: known answers on every device and back end, and what to do about a wrong one.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <set>

#include "error.hpp"
#include "selftest/checks.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

// In units of the precision's epsilon. Right answers, the reference's own rounding included, stay well below it.
constexpr double allowed_error = 64;
constexpr double timeout_ms = 120000;

std::vector<Area> all_areas() { return {array_checks(), fft_checks()}; }

struct Fault {
    clw_status status;  // CLW_OK for a wrong answer
    std::string message;
};

double relative_error(const Answer& answer) {
    if (answer.computed.size() != answer.expected.size()) return INFINITY;
    double error = 0;
    double norm = 0;
    for (size_t i = 0; i < answer.expected.size(); ++i) {
        error += std::norm(answer.computed[i] - answer.expected[i]);
        norm += std::norm(answer.expected[i]);
    }
    return std::sqrt(error / norm);
}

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
            return "The driver could not compile a kernel. Update the driver, or choose another device.";
        case CLW_OK:
            return "Do not measure with this device: choose another with CLWIRE_DEVICE. Update its driver and undo any "
                   "overclocking; if it still fails, report this output with that of `clwire devices --json`.";
        default:
            return "Update or reinstall this device's driver, or choose another device with CLWIRE_DEVICE.";
    }
}

class DeviceTest {
public:
    DeviceTest(int32_t device, std::string only_backend) : device_(device), only_backend_(std::move(only_backend)) {}

    bool passes() {
        fmt::print("{}: {}\n", device_, printable(device_text(device_, "name")));
        for (const Area& area : all_areas()) test_area(area);
        for (const std::string& advice : advice_) fmt::print("  Advice: {}\n", advice);
        fmt::print("\n");
        return !failed_;
    }

private:
    void test_area(const Area& area) {
        if (!area.option) return blame(test_backend(area, ""));
        if (!only_backend_.empty()) {
            const bool offered = only_backend_ == "auto" || only_backend_ == "native" || only_backend_ == area.library;
            if (offered) blame(test_backend(area, only_backend_));
            return;
        }
        const std::vector<Fault> by_default = test_backend(area, "auto");
        blame(by_default);
        blame(test_backend(area, "native"));
        const std::vector<Fault> of_library = test_backend(area, area.library, by_default.empty());
        if (!by_default.empty()) return blame(of_library);
        if (of_library.empty()) return;
        advice_.insert(fmt::format(
            "The back end {} does not work with this driver, and is not needed: the default route is right. Leave the "
            "option {} at auto.",
            area.library, area.option));
    }

    void blame(const std::vector<Fault>& faults) {
        for (const Fault& fault : faults) advice_.insert(advice_on(fault));
        failed_ = failed_ || !faults.empty();
    }

    std::vector<Fault> test_backend(const Area& area, const std::string& backend, bool dispensable = false) const {
        std::vector<Fault> faults;
        for (const Check& known : area.checks) {
            if (known.beyond_library && backend == area.library) continue;
            // Shown first, so that a driver that hangs or crashes leaves the name of the check behind.
            fmt::print("  {:<8}{:<9}{:<26}", area.name, backend, known.name);
            std::fflush(stdout);
            if (known.double_precision && device_number(device_, "fp64") == 0) {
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
            const double error = relative_error(known.run(context));
            const double bound = allowed_error * (known.double_precision ? DBL_EPSILON : FLT_EPSILON);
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
    std::string only_backend_;
    std::set<std::string> advice_;
    bool failed_ = false;
};

class Selftest : public Subcommand {
    void declare(Arguments& arguments) override {
        std::vector<std::string> backends = {"auto", "native"};
        std::string help = "Test only this back end: auto, native";
        for (const Area& area : all_areas()) {
            if (area.library) help += ", " + backends.emplace_back(area.library);
        }
        arguments.text("--device", "DEVICE", "Test only this device: gpu, cpu, an index or part of a name", device_);
        arguments.choice("--backend", help, backends, backend_);
    }

    void run() override {
        const int32_t first = device_.empty() ? 0 : device_of(open_context(device_));
        const int32_t count = device_.empty() ? require_devices() : 1;
        int32_t failures = 0;
        for (int32_t device = first; device < first + count; ++device)
            failures += !DeviceTest(device, backend_).passes();
        if (failures > 0) fail("the self-test failed on {} of {}", failures, counted(count, "device"));
        fmt::print("The self-test passed on {}.\n", counted(count, "device"));
    }

    std::string device_, backend_;
};

const Registration<Selftest> selftest_command("selftest", "Check known answers on every device and back end");

}  // namespace
}  // namespace cli
