#include "runtime/devices.hpp"

#include <doctest/doctest.h>

using namespace clw;

TEST_CASE("devices are ranked by what they are, whatever clock they report") {
    const auto device = [](const char* name, const char* type, const char* platform, int64_t units, int64_t clock_mhz) {
        DeviceInfo made;
        made.name = name;
        made.type = type;
        made.platform = platform;
        made.limits.compute_units = units;
        made.clock_mhz = clock_mhz;
        return made;
    };
    const DeviceInfo best_first[] = {
        device("Radeon RX 6800", "gpu", "AMD Accelerated Parallel Processing", 30, 1815),
        device("Radeon RX 6800", "gpu", "OpenCLOn12", 60, 1815),
        device("Core i7", "cpu", "Intel(R) OpenCL", 16, 0),
        device("cpu-alderlake", "cpu", "Portable Computing Language", 8, 4700),
        device("Microsoft Basic Render Driver", "cpu", "OpenCLOn12", 32, 12),
    };
    for (size_t i = 1; i < std::size(best_first); ++i) {
        CHECK(is_better(best_first[i - 1], best_first[i]));
        CHECK(!is_better(best_first[i], best_first[i - 1]));
    }
}
