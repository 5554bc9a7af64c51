// A result as a WAV file, with its values as they are: floats are neither scaled nor clipped. The header has room to
// become that of RF64, so a result that turns out to pass 4 GiB is whole, and any other is plain WAV.
#include <cmath>

#include "error.hpp"
#include "output/writer.hpp"

namespace cli {
namespace {

constexpr int64_t most_wav_channels = 1024;

class WavWriter : public Writer {
public:
    bool takes_pieces(const Results& first) const override { return first[0]->runs_down(); }

    void write(std::FILE* file, const Results& results) override {
        const Result& result = *results[0];
        frames_ += result.rows();
        if (channels_ == 0) {
            describe(result);
            write_header(file);
        }
        const int64_t step = elements_at_once / result.columns() + 1;
        for (int64_t row = 0; row < result.rows(); row += step) {
            const int64_t count = std::min(step, result.rows() - row);
            std::vector<char> frames(count * frame_bytes());
            for (int64_t column = 0; column < result.columns(); ++column) {
                const std::vector<char> bytes = result.read(column * result.rows() + row, count, type_);
                convert({bytes.data(), type_, type_.bytes()}, count, type_, &frames[column * type_.bytes()],
                        frame_bytes());
            }
            write_bytes(file, frames.data(), frames.size());
        }
    }

    void finish(std::FILE* file) override {
        if (frames_ == frames_in_header_) return;
        seek_to(file, 0);
        write_header(file);
    }

private:
    int64_t frame_bytes() const { return channels_ * type_.part_bytes; }

    void describe(const Result& result) {
        type_ = result.type;
        channels_ = result.columns() * type_.parts;
        if (type_.kind != 'f' && !(type_.kind == 'i' && (type_.part_bytes == 2 || type_.part_bytes == 4))) {
            fail("a WAV file cannot hold {}; convert it with float32(...), int16(...) or int32(...)", result.heading());
        }
        if (channels_ < 1 || channels_ > most_wav_channels) {
            fail("a WAV file has 1 to {} channels, and the last axis is that of the samples; this is {}",
                 most_wav_channels, result.heading());
        }
        const double rate = result.runs_down() ? result.timing.rate : 0;
        if (rate == 0)
            fail("a WAV file needs a sample rate, and that of {} is not known; give --output-rate", result.name);
        if (rate > INT32_MAX || std::abs(std::round(rate) - rate) > 1e-6 * rate) {
            fail("a WAV file cannot state a rate of {:.10g} Hz; give a whole --output-rate, or write .tdms", rate);
        }
        rate_ = std::llround(rate);
    }

    void write_header(std::FILE* file) {
        constexpr int64_t header_bytes = 94, unknown = UINT32_MAX;
        const int64_t data = frames_ * frame_bytes();
        const int64_t riff = header_bytes - 8 + data;
        const bool is_large = riff >= unknown;
        LittleEndian header;
        header.tag(is_large ? "RF64" : "RIFF").u32(std::min(riff, unknown)).tag("WAVE");
        header.tag(is_large ? "ds64" : "JUNK").u32(28).put(riff).put(data).put(frames_).u32(0);
        header.tag("fmt ").u32(18).put<uint16_t>(type_.kind == 'f' ? 3 : 1).put<uint16_t>(channels_).u32(rate_);
        header.u32(std::min(rate_ * frame_bytes(), unknown)).put<uint16_t>(frame_bytes());
        header.put<uint16_t>(8 * type_.part_bytes).put<uint16_t>(0);
        header.tag("fact").u32(4).u32(std::min(frames_, unknown)).tag("data").u32(is_large ? unknown : data);
        write_bytes(file, header.bytes.data(), header.bytes.size());
        frames_in_header_ = frames_;
    }

    SampleType type_;
    int64_t channels_ = 0, rate_ = 0;
    int64_t frames_ = 0, frames_in_header_ = 0;
};

}  // namespace

std::unique_ptr<Writer> wav_writer(const Labels& /*labels*/) { return std::make_unique<WavWriter>(); }

}  // namespace cli
