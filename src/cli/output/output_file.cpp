#include "output/output_file.hpp"

#include <cerrno>
#include <cstring>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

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

bool overwrites(const std::string& output, const std::string& input) {
    std::error_code ignored;
    if (input == "-") return fs::is_regular_file("/dev/stdin", ignored) && overwrites(output, "/dev/stdin");
    return same_file(output, input);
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
    report_failure_of([&] {
        if (status.type() != fs::file_type::not_found) open_target("ab");
        draft_.emplace(target_.parent_path());
    });
}

OutputFile::Opened OutputFile::open_target(const char* mode) const {
#ifdef _WIN32
    Opened file(_wfopen(target_.c_str(), fs::path(mode).c_str()), std::fclose);
#else
    Opened file(std::fopen(target_.c_str(), mode), std::fclose);
#endif
    if (!file) throw std::system_error(errno, std::generic_category());
    return file;
}

void OutputFile::report_failure_of(const std::function<void()>& work) const {
    try {
        work();
    } catch (const std::system_error& error) {
        fail("cannot write {}: {}", name_ == "-" ? "to standard output" : name_, error.code().message());
    }
}

void OutputFile::write(const std::function<void(std::FILE*)>& content) {
#ifdef _WIN32
    if (name_ == "-") _setmode(_fileno(stdout), _O_BINARY);
#endif
    report_failure_of([&] {
        if (!draft_ && !direct_ && name_ != "-") direct_ = open_target("wb");
        std::FILE* file = draft_ ? draft_->get() : direct_ ? direct_.get() : stdout;
        content(file);
        if (std::fflush(file) != 0) throw std::system_error(errno, std::generic_category());
    });
}

void OutputFile::close() {
    if (draft_) report_failure_of([&] { draft_->close(); });
    direct_.reset();
}

void OutputFile::commit() {
    if (!draft_) return;
    std::error_code error;
    const fs::file_status old = fs::status(target_, error);
    if (fs::exists(old)) fs::permissions(draft_->path(), old.permissions(), error);
    report_failure_of([&] { fs::rename(draft_->path(), target_); });
}

fs::path OutputFile::folder() const { return draft_ ? target_.parent_path() : fs::path(); }

}  // namespace cli
