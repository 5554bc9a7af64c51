// The bytes of a file of any size, through a window.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

namespace cli {

// Standard input, which is "-", or a pipe or a device: it can be read once, and has no size.
bool is_pipe(const std::string& path);

class File {
public:
    // Refuses all but a regular file that holds something.
    explicit File(const std::string& path);

    const std::string& name() const { return name_; }
    int64_t size() const { return size_; }
    // Valid until the next call. Fails if the file ends sooner.
    std::string_view view(int64_t position, int64_t count);
    const char* bytes(int64_t position, int64_t count) {
        view(position, count);
        return window_.data() + (position - window_start_);
    }
    // The first bytes, or all of a shorter file.
    std::string_view head(int64_t count) { return view(0, std::min(count, size_)); }
    void copy(int64_t position, char* target, int64_t count) { view(position, count).copy(target, count); }
    std::ifstream& stream() { return stream_; }

private:
    std::string name_;
    std::ifstream stream_;
    int64_t size_ = 0;
    std::vector<char> window_;
    int64_t window_start_ = 0, window_end_ = 0;
};

}  // namespace cli
