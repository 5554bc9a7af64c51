#include "output/temporary_file.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace cli {
namespace {

using NativePath = const std::filesystem::path::value_type*;

// What a signal's handler may read.
std::atomic<NativePath> temporary_paths[4096];

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

#ifdef _WIN32
BOOL WINAPI remove_temporary_files(DWORD) {
    for (const NativePath path : temporary_paths) {
        if (path) DeleteFileW(path);
    }
    return FALSE;
}

bool watch_for_interrupts() { return SetConsoleCtrlHandler(remove_temporary_files, TRUE) != 0; }

// Unlike one from fopen, it can be deleted while it is open.
std::FILE* create_new(NativePath path) {
    HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                                FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_BINARY), "w+b");
}
#else
void remove_temporary_files(int signal) {
    for (const NativePath path : temporary_paths) {
        if (path) unlink(path);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

bool watch_for_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(signal, remove_temporary_files) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    return true;
}

std::FILE* create_new(NativePath path) { return std::fopen(path, "w+bx"); }
#endif

void replace_temporary_path(NativePath old, NativePath path) {
    for (std::atomic<NativePath>& slot : temporary_paths) {
        if (slot != old) continue;
        slot = path;
        return;
    }
}

// Before any driver is loaded, since PoCL's compiler puts its own handlers in front of those that it finds.
[[maybe_unused]] const bool is_watching = watch_for_interrupts();

}  // namespace

void write_bytes(std::FILE* file, const void* bytes, int64_t count) {
    if (count > 0 && std::fwrite(bytes, count, 1, file) != 1) throw_errno();
}

void seek_to(std::FILE* file, int64_t position, int origin) {
    if (fseeko64(file, position, origin) != 0) throw_errno();
}

int64_t position_in(std::FILE* file) { return ftello64(file); }

TemporaryFile::TemporaryFile(const std::filesystem::path& folder)
    : path_(folder / fmt::format(".clwire-{:08x}.part", std::random_device()())), file_(create_new(path_.c_str())) {
    if (!file_) throw_errno();
    replace_temporary_path(nullptr, path_.c_str());
}

TemporaryFile::~TemporaryFile() {
    if (file_) std::fclose(file_);
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    replace_temporary_path(path_.c_str(), nullptr);
}

void TemporaryFile::close() {
    if (std::fclose(std::exchange(file_, nullptr)) != 0) throw_errno();
}

}  // namespace cli
