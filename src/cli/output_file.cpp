#include "output_file.hpp"

#include <cerrno>
#include <cstring>
#include <memory>
#include <random>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(fs::u8path(path)), error);
    return error ? fs::u8path(path) : real;
}

// As with `--csv /dev/stdout >> log`, where the path leads to the log.
bool is_appended_to(const fs::path& file) {
    std::error_code ignored;
    const bool redirected =
        fs::equivalent(file, "/dev/stdout", ignored) || fs::equivalent(file, "/dev/stderr", ignored);
    return redirected && !fs::is_empty(file, ignored);
}

}  // namespace

bool same_file(const std::string& a, const std::string& b) {
    if (a == "-" || b == "-") return a == b;
    std::error_code ignored;
    return resolved(a) == resolved(b) || fs::equivalent(fs::u8path(a), fs::u8path(b), ignored);
}

void flush_standard_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        fail("cannot write to standard output: {}", std::strerror(errno));
}

OutputFile::OutputFile(const std::string& path) : name_(printable(path)) {
    if (path == "-") return;
    target_ = resolved(path);
    std::error_code ignored;
    const fs::file_status status = fs::status(target_, ignored);
    if (fs::is_directory(status)) fail("cannot write {}: it is a folder", name_);
    if (fs::is_other(status)) return;
    if (is_appended_to(target_)) {
        fail("cannot write {}: it is the file that this output is redirected to. Write - for standard output", name_);
    }
    // Renaming would replace even a write-protected file.
    if (status.type() != fs::file_type::not_found) std::fclose(open(target_, "ab"));
    const fs::path draft = target_.parent_path() / fmt::format(".clwire-{:08x}.part", std::random_device()());
    std::fclose(open(draft, "wb"));
    fs::remove(draft);
    draft_ = draft;
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

std::FILE* OutputFile::open(const fs::path& path, const char* mode) const {
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), fs::path(mode).c_str());
#else
    std::FILE* file = std::fopen(path.c_str(), mode);
#endif
    if (!file) fail("cannot write {}: {}", name_, std::strerror(errno));
    return file;
}

void OutputFile::write(const std::function<void(std::FILE*)>& content) {
    const bool standard = name_ == "-";
    int (*const finish)(std::FILE*) = standard ? std::fflush : std::fclose;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        standard ? stdout : open(draft_.empty() ? target_ : draft_, "wb"), finish);
    try {
        content(file.get());
        if (finish(file.release()) != 0) throw std::system_error(errno, std::generic_category());
    } catch (const std::system_error& error) {
        fail("cannot write {}: {}", standard ? "to standard output" : name_, error.code().message());
    }
}

void OutputFile::commit() {
    if (draft_.empty()) return;
    std::error_code error;
    const fs::file_status old = fs::status(target_, error);
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), error);
    fs::rename(draft_, target_, error);
    if (error) fail("cannot write {}: {}", name_, error.message());
}

}  // namespace cli
