// What every format's reader gives: a list of channels, and their samples from start to end.
#pragma once

#include <algorithm>
#include <memory>

#include "input/options.hpp"
#include "samples.hpp"

namespace cli {

// The length of what comes through a pipe.
inline constexpr int64_t unknown_length = INT64_MAX;

// Its texts are fit to print.
struct Channel {
    // Only signals are read unless --select asks for another.
    enum class Role { signal, time, text } role = Role::signal;
    std::string group, name, unit;
    SampleType type = f64;
    int64_t length = 0;
    double rate = 0;           // 0 if the file does not say
    std::string fault;         // why its samples cannot be read
    std::string timing_fault;  // why it has no one rate
    std::string warning;       // for whoever reads it

    bool is_read_by_default() const { return role == Role::signal && length > 0; }
};

// Where samples go: `count` of them into each row, and rows that start `pitch` samples apart.
struct Rows {
    char* data;
    SampleType type;
    int64_t count, pitch;
    bool paired = false;  // rows 2n and 2n + 1 are the two parts of a complex row

    void put(int64_t row, int64_t first, const Values& values, int64_t length) const {
        const int64_t step = type.bytes() * (paired ? 2 : 1);
        const int64_t start = paired ? row / 2 * pitch * step + row % 2 * type.bytes() : row * pitch * step;
        convert(values, length, type, data + start + first * step, step);
    }
};

class Reader {
public:
    explicit Reader(const InputOptions& options);
    virtual ~Reader() = default;
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    // Puts the next samples of each chosen channel into a row, and returns how many there were. It is not asked for
    // more than the channels' length.
    virtual int64_t read(const Rows& rows) = 0;

    int64_t channel_count() const { return channel_count_; }
    const Channel& channel(int64_t index) const { return channels_[are_alike() ? 0 : index]; }
    // Whether one description serves for all channels.
    bool are_alike() const { return channels_.size() == 1; }

    std::vector<int64_t> chosen;  // set before the first read

    std::string name;                // the path, fit to print
    std::string format;              // for people
    std::vector<std::string> paths;  // of all files that it reads
    // Of a file that is one array. The channels are its axes before the last.
    std::optional<std::vector<int64_t>> array_shape;
    std::vector<double> center_frequencies;  // each that the file states
    // The samples by which a crash may have left one channel behind another.
    int64_t ragged_end = 0;

protected:
    void add(const Channel& channel);
    void add_alike(const Channel& each, int64_t count);
    // Fails, or under --allow-cut-off warns.
    void report_cut_off(const std::string& evidence) const;

private:
    std::vector<Channel> channels_;
    int64_t channel_count_ = 0;
    bool allow_cut_off_;
};

// The reader of whatever format the file is in. A format that has none is refused by name.
std::unique_ptr<Reader> open_reader(const InputOptions& options);

}  // namespace cli
