// A hidden file that goes when its owner does, or when Ctrl-C or a kill ends the command.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

namespace cli {

// These throw std::system_error.
void write_bytes(std::FILE* file, const void* bytes, int64_t count);
void seek_to(std::FILE* file, int64_t position, int origin = SEEK_SET);
int64_t position_in(std::FILE* file);

class TemporaryFile {
public:
    // Open for writing and reading. Throws std::system_error.
    explicit TemporaryFile(const std::filesystem::path& folder);
    ~TemporaryFile();
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    std::FILE* get() const { return file_; }
    const std::filesystem::path& path() const { return path_; }
    void close();

private:
    std::filesystem::path path_;
    std::FILE* file_ = nullptr;
};

}  // namespace cli
