// A file that appears whole or not at all: it is written under another name, then renamed.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "output/temporary_file.hpp"

namespace cli {

// Whether two paths lead to one file, existing or not, by whatever spelling or link.
bool same_file(const std::string& a, const std::string& b);
// Whether writing this output would replace that input. Either may be "-".
bool overwrites(const std::string& output, const std::string& input);
// Fails if what was printed could not be written.
void flush_standard_output();

class OutputFile {
public:
    // Fails now, before any long work, if the file cannot be written. "-" is standard output.
    explicit OutputFile(const std::string& path);

    // May be called many times. A std::system_error from `content` becomes a message that names the file.
    void write(const std::function<void(std::FILE*)>& content);
    // Fails unless all has reached the file.
    void close();
    // Puts what was written in place. Until then an existing file is untouched.
    void commit();
    // Where there is room for what must wait to be written. Empty for a device or a pipe.
    std::filesystem::path folder() const;

private:
    using Opened = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    Opened open_target(const char* mode) const;
    void report_failure_of(const std::function<void()>& work) const;

    std::string name_;
    std::filesystem::path target_;
    std::optional<TemporaryFile> draft_;  // none for a device or a pipe, which is written directly
    Opened direct_{nullptr, std::fclose};
};

}  // namespace cli
