// WAV, FLAC and the other formats of libsndfile. That library silently takes the lesser of what a header promises and
// what the file holds; this file tells a cut-off recording from one whose length was never written.
#include <sndfile.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "error.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int mpeg_container = 0x230000;  // SF_FORMAT_MPEG, which libsndfile lacks before 1.1
constexpr int64_t endless_bytes = int64_t{1} << 50;
// What recorders that write to a pipe put for the size of the samples: SoX, GStreamer, arecord, FFmpeg and others.
constexpr int64_t placeholder_sizes[] = {0x7F000000, 0x7FFF0000, 0x7FFFF000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};

// libsndfile at work on `size` bytes of a file, from `start` on.
class Decoder {
public:
    Decoder(std::ifstream& file, int64_t start, int64_t size, SF_INFO raw = {})
        : info(raw), file_(file), start_(start), size_(size) {
        SF_VIRTUAL_IO calls = {[](void* self) -> sf_count_t { return static_cast<Decoder*>(self)->size_; }, seek, read,
                               nullptr, [](void* self) -> sf_count_t { return static_cast<Decoder*>(self)->position; }};
        handle = sf_open_virtual(&calls, SFM_READ, &info, this);
    }
    ~Decoder() {
        if (handle) sf_close(handle);
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    SF_INFO info;
    SNDFILE* handle = nullptr;
    int64_t position = 0;  // just after opening, where the samples start
    int read_error = 0;

private:
    static sf_count_t seek(sf_count_t offset, int origin, void* decoder) {
        Decoder& self = *static_cast<Decoder*>(decoder);
        const int64_t base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? self.position : self.size_;
        if (offset < -base || offset > endless_bytes) return -1;
        return self.position = base + offset;
    }

    static sf_count_t read(void* bytes, sf_count_t count, void* decoder) {
        Decoder& self = *static_cast<Decoder*>(decoder);
        self.file_.clear();
        self.file_.seekg(self.start_ + self.position).read(static_cast<char*>(bytes), count);
        if (self.file_.bad()) self.read_error = errno;
        self.position += self.file_.gcount();
        return self.file_.gcount();
    }

    std::ifstream& file_;
    int64_t start_, size_;
};

// 0 for a compressed encoding.
int64_t bytes_per_value(int encoding) {
    switch (encoding) {
        case SF_FORMAT_PCM_S8:
        case SF_FORMAT_PCM_U8:
        case SF_FORMAT_ULAW:
        case SF_FORMAT_ALAW:
            return 1;
        case SF_FORMAT_PCM_16:
            return 2;
        case SF_FORMAT_PCM_24:
            return 3;
        case SF_FORMAT_PCM_32:
        case SF_FORMAT_FLOAT:
            return 4;
        case SF_FORMAT_DOUBLE:
            return 8;
        default:
            return 0;
    }
}

std::string format_name(int format) {
    SF_FORMAT_INFO info = {format, nullptr, nullptr};
    sf_command(nullptr, SFC_GET_FORMAT_INFO, &info, sizeof info);
    const std::string name = info.name ? info.name : "unknown";
    return name.substr(0, name.find(" ("));
}

class SoundFile : public Reader {
public:
    explicit SoundFile(const InputOptions& options) : Reader(options), file_(options.path) {
        const std::string extension = extension_of(options.path);
        const std::string_view start = file_.head(2);
        // MPEG has no signature but eleven set bits, as a sample of -1 has.
        const bool like_mpeg = start.size() == 2 && start[0] == '\xFF' && (start[1] & 0xE0) == 0xE0;
        if (like_mpeg && !is_among(extension, {".mp3", ".mp2", ".mp1", ".mpa"})) refuse_unknown();
        open(0);
        const SF_INFO info = decoder_->info;
        container_ = info.format & SF_FORMAT_TYPEMASK;
        encoding_ = info.format & SF_FORMAT_SUBMASK;
        // Raw samples pass libsndfile's tests for these too.
        if (is_one_of({SF_FORMAT_MAT4, SF_FORMAT_MAT5}) ||
            (is_one_of({SF_FORMAT_HTK, SF_FORMAT_MPC2K}) && !is_among(extension, {".htk", ".mpc", ".snd"}))) {
            refuse_unknown();
        }
        if (options.iq && info.channels % 2 != 0) {
            fail("--iq takes channels in pairs, and {} has {}", name, counted(info.channels, "channel"));
        }
        format = format_name(container_) + ", " + format_name(encoding_);
        width_ = info.channels;
        length_ = info.frames;
        settle_length();
        Channel each;
        each.unit = "FS";
        each.type = encoding_ == SF_FORMAT_DOUBLE ? f64 : f32;
        each.length = length_;
        each.rate = info.samplerate;
        add_alike(each, width_);
    }

    int64_t read(const Rows& rows) override {
        const int64_t step = 32768 / width_ + 1;
        std::vector<double> values(step * width_);
        int64_t done = 0;
        while (const int64_t count = std::min({step, rows.count - done, length_ - position_})) {
            const int64_t got = decode(values.data(), count);
            for (size_t row = 0; row < chosen.size(); ++row) {
                rows.put(row, done, Values::of(&values[chosen[row]], width_), got);
            }
            done += got;
            position_ += got;
            if (got == count) continue;
            report_missing(length_, position_);
            length_ = position_;
        }
        return done;
    }

private:
    [[noreturn]] void refuse_unknown() const {
        fail("{} is in no format that clwire knows. For raw samples, give --type and --channels", name);
    }

    void open(int64_t start, SF_INFO raw = {}) {
        decoder_ = std::make_unique<Decoder>(file_.stream(), start, file_.size() - start, raw);
        if (decoder_->handle) return;
        require_readable();
        if (sf_error(nullptr) != SF_ERR_UNRECOGNISED_FORMAT) {
            fail("{} is damaged or cut off, or its encoding is unknown: {}", name, sf_strerror(nullptr));
        }
        refuse_unknown();
    }

    void require_readable() const {
        if (decoder_->read_error != 0) fail("cannot read {}: {}", name, std::strerror(decoder_->read_error));
    }

    int64_t decode(double* values, int64_t count) {
        const int64_t got = sf_readf_double(decoder_->handle, values, count);
        require_readable();
        decoding_failed_ = decoding_failed_ || sf_error(decoder_->handle) != SF_ERR_NO_ERROR;
        if (decoding_failed_ && got == count && got > 0) fail("{} is damaged: a part of it cannot be decoded", name);
        return got;
    }

    void report_missing(int64_t promised, int64_t present) const {
        report_cut_off(fmt::format("its header promises {} samples a channel, and {} can be read{}", promised, present,
                                   decoding_failed_ ? " before a damaged part" : ""));
    }

    bool is_one_of(std::initializer_list<int> containers) const {
        return std::find(containers.begin(), containers.end(), container_) != containers.end();
    }

    void settle_length() {
        // An MP3 file's stated length is an estimate.
        if (length_ == SF_COUNT_MAX || container_ == mpeg_container) return count_by_decoding();
        const bool wave = is_one_of({SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64});
        if (!wave && !is_one_of({SF_FORMAT_W64, SF_FORMAT_AIFF, SF_FORMAT_AU, SF_FORMAT_CAF})) return;
        const int64_t start = decoder_->position;
        const int64_t sample_bytes = bytes_per_value(encoding_) * width_;
        const int64_t promised = promised_length(start, sample_bytes);
        const auto close_to = [&](int64_t size) {
            return sample_bytes > 0 && std::abs(promised - size / sample_bytes) < 2;
        };
        const bool unknown = std::any_of(std::begin(placeholder_sizes), std::end(placeholder_sizes), close_to) ||
                             promised * sample_bytes > endless_bytes / 2;
        if (!unknown && promised > length_) report_missing(promised, length_);

        const int64_t end = start + length_ * sample_bytes;
        if (sample_bytes == 0 || promised > length_) return;
        if (wave ? !samples_follow(end + end % 2) : length_ > 0 || end >= file_.size()) return;
        if (wave && (unknown || promised == 0)) return read_to_the_end(start);
        warn(
            "the last {} bytes of {} are not counted in its header and are left out. If they "
            "are samples, read the file as raw, with --type, --channels, --rate and --offset {}",
            file_.size() - end, name, start);
    }

    // Told that the file is endless, libsndfile gives the header's own figure. It ignores that of Wave64.
    int64_t promised_length(int64_t start, int64_t sample_bytes) {
        if (container_ != SF_FORMAT_W64) {
            const Decoder trusting(file_.stream(), 0, endless_bytes);
            return trusting.handle ? trusting.info.frames : length_;
        }
        constexpr int64_t chunk_header_bytes = 24;
        int64_t size = 0;
        file_.copy(start - sizeof size, reinterpret_cast<char*>(&size), sizeof size);
        if (sample_bytes == 0 || size < chunk_header_bytes || size > endless_bytes) return length_;
        return (size - chunk_header_bytes) / sample_bytes;
    }

    // Whether the file goes on here with something other than a chunk or a tag.
    bool samples_follow(int64_t position) {
        struct {
            char id[4];
            uint32_t size;
        } chunk;
        const int64_t rest = file_.size() - position - static_cast<int64_t>(sizeof chunk);
        if (rest < 0) return false;
        file_.copy(position, reinterpret_cast<char*>(&chunk), sizeof chunk);
        const std::string_view id(chunk.id, sizeof chunk.id);
        if (id.substr(0, 3) == "ID3" || id.substr(0, 3) == "TAG") return false;
        return chunk.size > rest || std::any_of(id.begin(), id.end(), [](char c) { return c < ' ' || c > '~'; });
    }

    void read_to_the_end(int64_t start) {
        SF_INFO raw = decoder_->info;
        const bool big_endian = (raw.format & SF_FORMAT_ENDMASK) == SF_ENDIAN_BIG;
        raw.format = SF_FORMAT_RAW | encoding_ | (big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE);
        open(start, raw);
        length_ = decoder_->info.frames;
    }

    void count_by_decoding() {
        constexpr int64_t step = 4096;
        std::vector<double> values(step * width_);
        length_ = 0;
        while (const int64_t got = decode(values.data(), step)) length_ += got;
        // A whole Ogg stream ends with a page that gives its length.
        if (decoding_failed_ || container_ == SF_FORMAT_OGG) {
            report_cut_off(fmt::format("it breaks off after {} samples a channel", length_));
        }
        open(0);
        decoding_failed_ = false;
    }

    File file_;
    std::unique_ptr<Decoder> decoder_;
    int64_t width_ = 0, length_ = 0;
    int container_ = 0;
    int encoding_ = 0;
    int64_t position_ = 0;
    bool decoding_failed_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_sound(const InputOptions& options) { return std::make_unique<SoundFile>(options); }

}  // namespace cli
