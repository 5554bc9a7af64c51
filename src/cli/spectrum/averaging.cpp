#include "spectrum/averaging.hpp"

#include <algorithm>
#include <deque>

#include "error.hpp"
#include "library.hpp"
#include "progress.hpp"

namespace cli {
namespace {

constexpr int32_t depth = 2;
constexpr double no_timeout = -1;

// Sums the spectra of blocks in double, each weighted by its number of frames. The device computes in Real, while the
// next block is read. Each block has scales of its own, and so is a whole signal to the stream.
template <class Real>
class Accumulator {
public:
    Accumulator(clw_handle context, const Recording& recording, const Analysis& analysis, int64_t longest_block)
        : recording_(recording),
          analysis_(analysis),
          rows_(static_cast<int32_t>(analysis.channels.size())),
          parts_(recording.complex ? 2 : 1),
          bins_(recording.complex ? analysis.frame : analysis.frame / 2 + 1),
          spectra_(static_cast<size_t>(rows_) * bins_) {
        sum_.power.assign(rows_, std::vector<double>(bins_));
        open_stream(context, static_cast<int32_t>(longest_block));
    }

    // `block` starts at sample `first` of the recording and holds at least these frames.
    void add(const double* block, int64_t first, int64_t frames) {
        if (pending_.size() == depth) collect();
        const int64_t length = (frames - 1) * analysis_.hop + analysis_.frame;
        void* rows = nullptr;
        Handle loan;
        check(clw_stream_borrow(stream_, no_timeout, &rows, loan.result()));
        pending_.push_back({frames, gather(block, first, length, static_cast<Real*>(rows))});
        check(clw_stream_commit(loan, rows_ * length * parts_ * sizeof(Real)));
        *loan.result() = 0;
        check(clw_stream_flush(stream_));
    }

    Average finish() {
        while (!pending_.empty()) collect();
        sum_.route = object_text(stream_, "route");
        for (int32_t row = 0; row < rows_; ++row) {
            std::vector<double>& power = sum_.power[row];
            for (double& value : power) value /= sum_.frames;
            if (!std::all_of(power.begin(), power.end(), [](double value) { return std::isfinite(value); })) {
                fail("the power of channel {} of {} is too large to hold; check --type, --byte-order and --gain",
                     analysis_.channels[row], recording_.name);
            }
            if (recording_.complex) std::rotate(power.begin(), power.end() - bins_ / 2, power.end());
        }
        return std::move(sum_);
    }

private:
    struct Pending {
        int64_t frames;
        std::vector<double> scales;
    };

    void open_stream(clw_handle context, int32_t longest_block) {
        constexpr int32_t real = std::is_same_v<Real, double> ? CLW_F64 : CLW_F32;
        constexpr int32_t complex = std::is_same_v<Real, double> ? CLW_C128 : CLW_C64;
        const int32_t shape[] = {rows_, longest_block};
        check(clw_stream_create(&context, 1, "spectrum(x, frame, hop, 0, code, parameter, scale)", "x",
                                recording_.complex ? complex : real, shape, 2, -1, "", depth, stream_.result()));
        check(clw_set_number(stream_, "frame", analysis_.frame));
        check(clw_set_number(stream_, "hop", analysis_.hop));
        check(clw_set_number(stream_, "code", analysis_.window));
        check(clw_set_number(stream_, "parameter", analysis_.window_parameter));
        check(clw_set_number(stream_, "scale", analysis_.density ? CLW_SCALE_DENSITY : CLW_SCALE_POWER));
    }

    // Takes the oldest block's spectra, and then the end of its signal.
    void collect() {
        for (const size_t bytes : {spectra_.size() * sizeof(Real), size_t{0}})
            check(clw_stream_pop(stream_, "", spectra_.data(), bytes, no_timeout, nullptr, nullptr, nullptr, nullptr));
        const Pending& block = pending_.front();
        for (int32_t row = 0; row < rows_; ++row) {
            const double factor = analysis_.gain / block.scales[row];
            const double weight = factor * factor * block.frames / (analysis_.density ? analysis_.rate : 1);
            for (int32_t bin = 0; bin < bins_; ++bin) sum_.power[row][bin] += weight * spectra_[row * bins_ + bin];
        }
        sum_.frames += block.frames;
        pending_.pop_front();
    }

    // Calls visit(row, place in the row, value), a few samples of all channels at a time so that they stay in the
    // cache.
    template <class Visit>
    void for_each_value(const double* block, int64_t length, Visit visit) const {
        constexpr int64_t tile = 16;
        const int64_t step = recording_.values_per_sample();
        for (int64_t start = 0; start < length; start += tile) {
            const int64_t end = std::min(start + tile, length);
            for (int32_t row = 0; row < rows_; ++row) {
                for (int part = 0; part < parts_; ++part) {
                    const double* values = block + analysis_.channels[row] * parts_ + part;
                    for (int64_t i = start; i < end; ++i) visit(row, i * parts_ + part, values[i * step]);
                }
            }
        }
    }

    // Each channel is brought near 1 by a power of two. That changes no digit, and keeps the squares of very large
    // and very small samples within single precision. It gives those factors.
    std::vector<double> gather(const double* block, int64_t first, int64_t length, Real* rows) const {
        std::vector<double> largest(rows_);
        for_each_value(block, length, [&](int32_t row, int64_t place, double value) {
            if (std::abs(value) <= largest[row]) return;
            if (!std::isfinite(value)) refuse(value, first + place / parts_, row);
            largest[row] = std::abs(value);
        });
        std::vector<double> scales(rows_);
        for (int32_t row = 0; row < rows_; ++row) {
            scales[row] = std::isnormal(largest[row]) ? std::ldexp(1, -std::ilogb(largest[row])) : 1;
        }
        for_each_value(block, length, [&](int32_t row, int64_t place, double value) {
            rows[row * length * parts_ + place] = static_cast<Real>(value * scales[row]);
        });
        return scales;
    }

    [[noreturn]] void refuse(double value, int64_t sample, int32_t row) const {
        fail("sample {} of channel {} of {} is {}, which would spoil that channel's whole spectrum. {}", sample,
             analysis_.channels[row], recording_.name, std::isnan(value) ? "NaN" : "infinite",
             recording_.rate > 0 ? "--select can leave the channel out"
                                 : "Check --type and --byte-order; --select can leave the channel out");
    }

    const Recording& recording_;
    const Analysis& analysis_;
    int32_t rows_, parts_, bins_;
    Handle stream_;
    std::deque<Pending> pending_;
    std::vector<Real> spectra_;
    Average sum_;
};

template <class Real>
Average average_in(clw_handle context, Recording& recording, const Analysis& analysis) {
    const int64_t width = recording.values_per_sample();
    const int64_t capacity = std::min(recording.length, (analysis.block_frames - 1) * analysis.hop + analysis.frame);
    Accumulator<Real> accumulator(context, recording, analysis, capacity);
    std::vector<double> block(capacity * width);
    Progress progress("Analysing", recording.length);
    for (int64_t first = 0, held = 0;;) {
        held += recording.read(block.data() + held * width, capacity - held);
        if (held < analysis.frame && first == 0) {
            fail("{} is too short: only {} samples can be read, and a frame takes {}", recording.name, held,
                 analysis.frame);
        }
        if (held < analysis.frame) return accumulator.finish();
        const int64_t frames = (held - analysis.frame) / analysis.hop + 1;
        accumulator.add(block.data(), first, frames);
        // The next frame starts within this block.
        const int64_t used = frames * analysis.hop;
        std::copy(block.begin() + used * width, block.begin() + held * width, block.begin());
        first += used;
        held -= used;
        progress.update(first);
    }
}

}  // namespace

Average average_spectra(clw_handle context, Recording& recording, const Analysis& analysis) {
    return analysis.double_precision ? average_in<double>(context, recording, analysis)
                                     : average_in<float>(context, recording, analysis);
}

}  // namespace cli
