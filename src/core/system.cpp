#include "core/system.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <random>

namespace clw {

namespace fs = std::filesystem;

std::string environment(const char* name) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(fs::path(name).c_str());
    return value ? fs::path(value).u8string() : "";
#else
    const char* value = std::getenv(name);
    return value ? value : "";
#endif
}

fs::path cache_folder() {
    constexpr std::pair<const char*, const char*> places[] = {
        {"CLWIRE_CACHE_DIR", ""}, {"LOCALAPPDATA", "clwire"}, {"XDG_CACHE_HOME", "clwire"}, {"HOME", ".cache/clwire"}};
    for (const auto& [variable, below] : places) {
        const std::string root = environment(variable);
        if (!root.empty()) return fs::u8path(root) / below;
    }
    return {};
}

std::optional<std::string> read_file(const fs::path& path) {
    std::error_code error;
    const auto size = fs::file_size(path, error);
    if (error) return std::nullopt;
    std::string content(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(content.data(), static_cast<std::streamsize>(size))) {
        return std::nullopt;
    }
    return content;
}

bool replace_file(const fs::path& path, const std::string& content) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    std::random_device random;
    fs::path draft = path;
    draft += fmt::format(".{:08x}{:08x}.part", random(), random());
    std::ofstream file(draft, std::ios::binary);
    file.write(content.data(), static_cast<std::streamsize>(content.size()));
    file.close();
    if (file) {
        fs::rename(draft, path, error);
        if (!error) return true;
    }
    fs::remove(draft, error);
    return false;
}

bool can_write_in(const fs::path& folder) {
    const fs::path probe = folder / "clwire-probe";
    const bool written = replace_file(probe, "probe");
    std::error_code error;
    fs::remove(probe, error);
    return written;
}

}  // namespace clw
