// A result as a WAV file, with its values as they are: floats are neither scaled nor clipped.
#include <sndfile.h>

#include <cerrno>
#include <cmath>

#include "error.hpp"
#include "output/writer.hpp"

namespace cli {
namespace {

constexpr int64_t most_wav_channels = 1024;
constexpr double most_wav_bytes = 4e9;

class WavWriter : public Writer {
public:
    bool takes_pieces(const Results& first) const override { return first[0]->runs_down(); }

    void write(std::FILE* file, const Results& results) override {
        const Result& result = *results[0];
        if (!sound_) open(file, result);
        const int64_t width = result.columns() * result.type.bytes();
        written_ += static_cast<double>(width) * result.rows();
        if (!may_be_large_ && written_ > most_wav_bytes) fail("{} outgrows a WAV file; write it as .tdms", result.name);
        const int64_t step = elements_at_once / result.columns() + 1;
        for (int64_t row = 0; row < result.rows(); row += step) {
            const int64_t count = std::min(step, result.rows() - row);
            std::vector<char> frames(count * width);
            for (int64_t column = 0; column < result.columns(); ++column) {
                const std::vector<char> bytes = result.read(column * result.rows() + row, count, result.type);
                convert({bytes.data(), result.type, result.type.bytes()}, count, result.type,
                        &frames[column * result.type.bytes()], width);
            }
            sf_write_raw(sound_.get(), frames.data(), count * width);
            throw_any_error();
        }
    }

    void finish(std::FILE* /*file*/) override {
        sound_.reset();
        throw_any_error();
    }

private:
    static int encoding_of(const Result& result) {
        const SampleType part = result.type.with_parts(1);
        if (part.kind == 'f') return part.is_double() ? SF_FORMAT_DOUBLE : SF_FORMAT_FLOAT;
        if (part == SampleType{'i', 2}) return SF_FORMAT_PCM_16;
        if (part == SampleType{'i', 4}) return SF_FORMAT_PCM_32;
        fail("a WAV file cannot hold {}; convert it with float32(...), int16(...) or int32(...)", result.heading());
    }

    static int whole_rate(const Result& result) {
        const double rate = result.runs_down() ? result.timing.rate : 0;
        if (rate == 0)
            fail("a WAV file needs a sample rate, and that of {} is not known; give --output-rate", result.name);
        if (rate > INT32_MAX || std::abs(std::round(rate) - rate) > 1e-6 * rate) {
            fail("a WAV file cannot state a rate of {:.10g} Hz; give a whole --output-rate, or write .tdms", rate);
        }
        return static_cast<int>(std::round(rate));
    }

    void open(std::FILE* file, const Result& result) {
        const int64_t channels = result.columns() * result.type.parts;
        if (channels < 1 || channels > most_wav_channels) {
            fail("a WAV file has 1 to {} channels, and the last axis is that of the samples; this is {}",
                 most_wav_channels, result.heading());
        }
        // More programs read plain WAV than RF64, so that is for results that may need it.
        const double length = std::max<double>(result.timing.likely_length, result.rows());
        may_be_large_ = length * channels * result.type.part_bytes > most_wav_bytes / 2;
        SF_INFO info{0,
                     whole_rate(result),
                     static_cast<int>(channels),
                     (may_be_large_ ? SF_FORMAT_RF64 : SF_FORMAT_WAV) | encoding_of(result),
                     0,
                     0};
        file_ = file;
        SF_VIRTUAL_IO calls = {file_length, seek, nullptr, write_to_file, tell};
        sound_.reset(sf_open_virtual(&calls, SFM_WRITE, &info, this));
        throw_any_error();
        if (!sound_) fail("cannot write {} as WAV: {}", result.heading(), sf_strerror(nullptr));
        sf_command(sound_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
        if (may_be_large_) sf_command(sound_.get(), SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
    }

    void throw_any_error() const {
        if (error_ != 0) throw std::system_error(error_, std::generic_category());
    }

    // No exception may pass through libsndfile.
    static sf_count_t seek(sf_count_t offset, int origin, void* writer) {
        WavWriter& self = *static_cast<WavWriter*>(writer);
        if (fseeko64(self.file_, offset, origin) != 0) self.error_ = errno;
        return tell(writer);
    }
    static sf_count_t tell(void* writer) { return position_in(static_cast<WavWriter*>(writer)->file_); }
    static sf_count_t file_length(void* writer) {
        const sf_count_t position = tell(writer);
        const sf_count_t length = seek(0, SEEK_END, writer);
        seek(position, SEEK_SET, writer);
        return length;
    }
    static sf_count_t write_to_file(const void* bytes, sf_count_t count, void* writer) {
        WavWriter& self = *static_cast<WavWriter*>(writer);
        const auto written = static_cast<sf_count_t>(std::fwrite(bytes, 1, count, self.file_));
        if (written != count) self.error_ = errno;
        return written;
    }

    std::FILE* file_ = nullptr;
    int error_ = 0;
    bool may_be_large_ = false;
    double written_ = 0;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<Writer> wav_writer(const Labels& /*labels*/) { return std::make_unique<WavWriter>(); }

}  // namespace cli
