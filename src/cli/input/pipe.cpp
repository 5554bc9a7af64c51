// Raw samples from standard input or another pipe.
#include <cerrno>
#include <cstring>
#include <filesystem>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "error.hpp"
#include "input/dense.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class Pipe : public Reader {
public:
    explicit Pipe(const InputOptions& options) : Reader(options), layout_(raw_layout(options)) {
        if (layout_.planar && layout_.channels > 1) {
            fail("{} cannot be read as planar, since its length is not known; save it to a file first", name);
        }
        if (layout_.channels > max_channels) fail("a pipe may have at most {} channels", max_channels);
        format = raw_format(options);
        open(options.path);
        for (int64_t rest = layout_.offset; rest > 0 && !ended_; rest -= piece_bytes) {
            fill(std::min(rest, piece_bytes));
            held_.clear();
        }
        // A short signal is then known to be short.
        fill(piece_bytes);
        if (held_.empty()) fail("{} is empty{}", name, options.offset ? " after --offset" : "");
        require_raw(options, name, std::string_view(held_).substr(0, telling_bytes));
        if (ended_) drop_partial_sample();
        const auto whole = static_cast<int64_t>(held_.size()) / layout_.sample_bytes();
        add_alike(raw_channel(layout_, ended_ ? whole : unknown_length), layout_.channels);
    }

    int64_t read(const Rows& rows) override {
        const int64_t width = layout_.sample_bytes();
        int64_t done = 0;
        while (done < rows.count) {
            const int64_t wanted = std::min(rows.count - done, piece_bytes / width + 1);
            fill(wanted * width);
            if (ended_) drop_partial_sample();
            const int64_t count = std::min<int64_t>(wanted, held_.size() / width);
            if (count == 0) break;
            for (size_t row = 0; row < chosen.size(); ++row) {
                rows.put(row, done, layout_.values(&held_[chosen[row] * layout_.type.bytes()]), count);
            }
            held_.erase(0, count * width);
            done += count;
        }
        return done;
    }

private:
    static constexpr int64_t piece_bytes = 1 << 18;

    void open(const std::string& path) {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
        if (path != "-") opened_.reset(_wfopen(std::filesystem::u8path(path).c_str(), L"rb"));
#else
        if (path != "-") opened_.reset(std::fopen(path.c_str(), "rb"));
#endif
        if (path != "-" && !opened_) fail("cannot read {}: {}", name, std::strerror(errno));
    }

    // Until so many bytes are held, or the pipe ends.
    void fill(size_t bytes) {
        const size_t before = held_.size();
        if (ended_ || before >= bytes) return;
        std::FILE* file = opened_ ? opened_.get() : stdin;
        held_.resize(bytes);
        held_.resize(before + std::fread(&held_[before], 1, bytes - before, file));
        if (std::ferror(file)) fail("cannot read {}: {}", name, std::strerror(errno));
        ended_ = held_.size() < bytes;
    }

    void drop_partial_sample() {
        const int64_t rest = held_.size() % layout_.sample_bytes();
        if (rest > 0) report_cut_off(partial_sample(layout_, rest));
        held_.resize(held_.size() - rest);
    }

    DenseLayout layout_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened_{nullptr, std::fclose};
    std::string held_;
    bool ended_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_pipe(const InputOptions& options) { return std::make_unique<Pipe>(options); }

}  // namespace cli
