// The chosen channels of a file, as one array that is read a block at a time.
#pragma once

#include "input/reader.hpp"

namespace cli {

// The channels of "3" or "4-7", or nothing if the item is a name.
std::optional<std::pair<int64_t, int64_t>> channel_range(const std::string& item);
// "motor", or "channel 2" for one that has no name. Its group comes first where the file has several.
std::vector<std::string> channel_labels(const Reader& reader, const std::vector<int64_t>& channels);

class Recording {
public:
    // Refuses channels that cannot be read, or that differ in length or rate.
    explicit Recording(const InputOptions& options);

    // The next `count` samples of each channel, into rows that start `pitch` samples apart. `as` is `type` or floating.
    // Returns how many there were.
    int64_t read(char* rows, SampleType as, int64_t count, int64_t pitch);

    const Reader& file() const { return *reader_; }
    const std::string& name() const { return reader_->name; }
    int64_t channels() const { return static_cast<int64_t>(reader_->chosen.size()); }
    const Channel& channel(int64_t row) const { return reader_->channel(reader_->chosen[row]); }
    std::vector<std::string> labels() const { return channel_labels(*reader_, reader_->chosen); }
    // (channels, samples), or (samples) for one channel. A file that is an array keeps its shape.
    std::vector<int64_t> shape() const;

    SampleType type;           // one that arrays have
    int64_t length = 0;        // of each channel; it may be unknown_length
    double rate = 0;           // 0 if neither the file nor --rate says
    std::string timing_fault;  // the message, if the file's times give no rate

private:
    void choose_all();
    void choose(const std::string& selection);
    void choose_by_name(const std::string& typed);
    void settle_length();
    void settle_rate();
    // The channels by what `describe` says of them: "a, b: 100 samples; c: 50 samples".
    std::string contrast(const std::function<std::string(const Channel&)>& describe) const;

    std::unique_ptr<Reader> reader_;
    bool is_selected_;
    int64_t distinct_ = 0;  // the rows whose descriptions may differ
    int64_t position_ = 0;
};

}  // namespace cli
