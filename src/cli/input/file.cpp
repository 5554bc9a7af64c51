#include "input/file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "error.hpp"
#include "text.hpp"

namespace cli {

bool is_pipe(const std::string& path) {
    std::error_code ignored;
    return path == "-" || std::filesystem::is_other(std::filesystem::u8path(path), ignored);
}

File::File(const std::string& path) : name_(printable(path)) {
    namespace fs = std::filesystem;
    if (is_pipe(path)) {
        fail("{} is a pipe or a device, from which only raw samples are read. Give --type, or save it to a file first",
             path == "-" ? "standard input" : name_);
    }
    std::error_code error;
    const fs::file_status status = fs::status(fs::u8path(path), error);
    if (error) fail("cannot read {}: {}", name_, error.message());
    if (fs::is_directory(status)) fail("{} is a folder; name a file in it", name_);
    stream_.open(fs::u8path(path), std::ios::binary);
    if (!stream_) fail("cannot read {}: {}", name_, std::strerror(errno));
    size_ = static_cast<int64_t>(fs::file_size(fs::u8path(path)));
    if (size_ == 0) fail("{} is empty", name_);
}

std::string_view File::view(int64_t position, int64_t count) {
    constexpr int64_t page = 4096, read_ahead = 32768;
    if (position < 0 || count < 0 || count > size_ - position) fail("{} is cut off at byte {}", name_, size_);
    if (position < window_start_ || position + count > window_end_) {
        window_end_ = window_start_ = position / page * page;
        const int64_t length = std::min(size_, position + count + read_ahead) - window_start_;
        window_.resize(std::max<size_t>(window_.size(), length));
        stream_.clear();
        if (!stream_.seekg(window_start_).read(window_.data(), length)) {
            fail("cannot read {} at byte {}: {}", name_, position,
                 stream_.eof() ? "it has become shorter" : std::strerror(errno));
        }
        window_end_ += length;
    }
    return {window_.data() + (position - window_start_), static_cast<size_t>(count)};
}

}  // namespace cli
