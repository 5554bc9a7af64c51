// The readers, a file each, and how a file's format is known.
#pragma once

#include "input/file.hpp"
#include "input/reader.hpp"

namespace cli {

std::unique_ptr<Reader> open_csv(const InputOptions& options);
std::unique_ptr<Reader> open_csv_rows(const InputOptions& options);
std::unique_ptr<Reader> open_lvm(const InputOptions& options);
std::unique_ptr<Reader> open_npy(const InputOptions& options);
std::unique_ptr<Reader> open_pipe(const InputOptions& options);
std::unique_ptr<Reader> open_raw(const InputOptions& options);
std::unique_ptr<Reader> open_sigmf(const InputOptions& options);
std::unique_ptr<Reader> open_sound(const InputOptions& options);
std::unique_ptr<Reader> open_tdms(const InputOptions& options);

// Joins real channels into complex ones: neighbours, or of a single channel its successive values.
std::unique_ptr<Reader> in_iq_pairs(std::unique_ptr<Reader> real, const InputOptions& options);

// How much of a file's start tells its format.
inline constexpr int64_t telling_bytes = 4096;
// Fails if what was said to be raw samples starts with a known header, unless --offset says where they start.
void require_raw(const InputOptions& options, const std::string& name, std::string_view start);

}  // namespace cli
