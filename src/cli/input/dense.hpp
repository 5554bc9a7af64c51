// Samples that lie in a file as one dense array, as those of raw files, npy and SigMF do.
#pragma once

#include "input/file.hpp"
#include "input/reader.hpp"

namespace cli {

struct DenseLayout {
    SampleType type;
    bool big_endian = false;
    bool planar = false;  // [channel][sample]; else [sample][channel]
    int64_t channels = 1;
    int64_t offset = 0;
    double zero = 0, step = 1;  // as in Values

    int64_t sample_bytes() const { return channels * type.bytes(); }
    Values values(const char* data) const {
        return {data, type, planar ? type.bytes() : sample_bytes(), big_endian, zero, step};
    }
};

// What the options say of raw samples.
DenseLayout raw_layout(const InputOptions& options);
Channel raw_channel(const DenseLayout& layout, int64_t length);
std::string raw_format(const InputOptions& options);
// Why `rest` bytes after the last whole sample are suspect.
std::string partial_sample(const DenseLayout& layout, int64_t rest);

class DenseReader : public Reader {
public:
    DenseReader(const InputOptions& options, const std::string& data_path) : Reader(options), file_(data_path) {}
    int64_t read(const Rows& rows) override;

protected:
    // Where a channel lies among the others.
    virtual int64_t place_of(int64_t channel) const { return channel; }

    File file_;
    DenseLayout layout_;

private:
    int64_t position_ = 0;
};

}  // namespace cli
