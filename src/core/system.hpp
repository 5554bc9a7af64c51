// The environment and files. Text is UTF-8.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace clw {

// Empty where the variable is not set.
std::string environment(const char* name);
// CLWIRE_CACHE_DIR, else the user's cache folder; empty if there is none.
std::filesystem::path cache_folder();

std::optional<std::string> read_file(const std::filesystem::path& path);
// Writes beside the file and renames, so that a reader sees the old content or the new. Creates the folder.
bool replace_file(const std::filesystem::path& path, const std::string& content);
// Finds out by writing a file and removing it. Creates the folder.
bool can_write_in(const std::filesystem::path& folder);

}  // namespace clw
