#include "runtime/driver_cache.hpp"

#include <fmt/core.h>

#include "core/system.hpp"

namespace clw {
namespace {

// By PoCL's own rules. Empty if they give none.
std::filesystem::path pocl_cache_folder() {
    const auto path_in = [](const char* variable) { return std::filesystem::u8path(environment(variable)); };
    if (!path_in("POCL_CACHE_DIR").empty()) return path_in("POCL_CACHE_DIR");
#ifdef _WIN32
    const std::filesystem::path root = path_in(path_in("LOCALAPPDATA").empty() ? "TEMP" : "LOCALAPPDATA");
    return root.empty() ? root : root / "pocl";
#else
    const char* below = environment("POCL_KERNEL_CACHE") == "0" ? "pocl/uncached" : "pocl/kcache";
    if (!path_in("XDG_CACHE_HOME").empty()) return path_in("XDG_CACHE_HOME") / below;
    if (!path_in("HOME").empty()) return path_in("HOME") / ".cache" / below;
    return std::filesystem::path("/tmp") / below;
#endif
}

}  // namespace

std::string driver_cache_fault(const std::string& platform) {
    if (platform != "Portable Computing Language") return "";
    const std::filesystem::path folder = pocl_cache_folder();
    if (folder.empty() || can_write_in(folder)) return "";
    return fmt::format(
        "PoCL cannot write its cache folder {}. Set the environment variable POCL_CACHE_DIR to a folder that can be "
        "written, and restart this program",
        folder.u8string());
}

}  // namespace clw
