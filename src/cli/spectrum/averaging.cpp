#include "spectrum/averaging.hpp"

#include <algorithm>
#include <utility>

#include "error.hpp"
#include "library.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int32_t depth = 2;
constexpr double no_timeout = -1;

// Each block holds whole frames. The sum is Kahan's, so thousands of blocks cost single precision no digits. `carry`
// brings the earlier sum to this block's scale.
constexpr const char* averaging_formula = R"(
state total = 0.0
state lost = 0.0
before = total * carry
step = spectrum(x, frame, hop, 0, code, parameter, scale)[:, 0] * frames_here - lost * carry
total = before + step
lost = (total - before) - step
total / frames_so_far
)";

// The device computes in Real, while the next block is read.
template <class Real>
class Accumulator {
public:
    Accumulator(clw_handle context, const Recording& recording, const Analysis& analysis, int64_t longest_block)
        : recording_(recording),
          analysis_(analysis),
          rows_(static_cast<int32_t>(recording.channels())),
          parts_(recording.type.parts),
          bins_(parts_ == 2 ? analysis.frame : analysis.frame / 2 + 1),
          carry_(create_array(context, real.code(), {rows_, 1})),
          largest_(rows_),
          scales_(rows_, 1),
          average_(static_cast<size_t>(rows_) * bins_) {
        open_stream(context, static_cast<int32_t>(longest_block));
    }

    // The rows of `block` are `pitch` samples apart. They start at sample `first`, and hold at least these frames.
    void add(const double* block, int64_t pitch, int64_t first, int64_t frames) {
        if (waiting_ == depth) collect();
        const int64_t length = (frames - 1) * analysis_.hop + analysis_.frame;
        void* rows = nullptr;
        Handle loan;
        check(clw_stream_borrow(stream_, no_timeout, &rows, loan.result()));
        std::vector<Real> carry(rows_);
        for (int32_t row = 0; row < rows_; ++row) {
            const double* values = block + row * pitch * parts_;
            carry[row] = static_cast<Real>(rescale(row, values, first, length));
            std::transform(values, values + length * parts_, static_cast<Real*>(rows) + row * length * parts_,
                           [scale = scales_[row]](double value) { return static_cast<Real>(value * scale); });
        }
        if (carry != bound_carry_) {
            check(clw_array_write(carry_, carry.data(), rows_ * sizeof(Real)));
            check(clw_set_array(stream_, "carry", carry_));
            bound_carry_ = carry;
        }
        check(clw_set_number(stream_, "frames_here", frames));
        check(clw_set_number(stream_, "frames_so_far", frames_ += frames));
        check(clw_stream_commit(loan, rows_ * length * parts_ * sizeof(Real)));
        *loan.result() = 0;
        ++waiting_;
    }

    Average finish() {
        while (waiting_ > 0) collect();
        Average result{{}, frames_, object_text(stream_, "route")};
        for (int32_t row = 0; row < rows_; ++row) {
            const double factor = analysis_.gain / scales_[row];
            std::vector<double>& power =
                result.power.emplace_back(&average_[row * bins_], &average_[row * bins_] + bins_);
            for (double& value : power) value *= factor * factor / (analysis_.density ? analysis_.rate : 1);
            if (!std::all_of(power.begin(), power.end(), [](double value) { return std::isfinite(value); })) {
                fail("the power of {} of {} is too large to hold; check --type, --byte-order and --gain",
                     recording_.labels()[row], recording_.name());
            }
            if (parts_ == 2) std::rotate(power.begin(), power.end() - bins_ / 2, power.end());
        }
        return result;
    }

private:
    static constexpr SampleType real{'f', sizeof(Real)};

    void open_stream(clw_handle context, int32_t longest_block) {
        const int32_t shape[] = {rows_, longest_block};
        check(clw_stream_create(&context, 1, averaging_formula, "x", real.with_parts(parts_).code(), shape, 2, -1, "",
                                depth, stream_.result()));
        check(clw_set_text(stream_, "blocks", "records"));
        check(clw_set_number(stream_, "frame", analysis_.frame));
        check(clw_set_number(stream_, "hop", analysis_.hop));
        check(clw_set_number(stream_, "code", analysis_.window));
        check(clw_set_number(stream_, "parameter", analysis_.window_parameter));
        check(clw_set_number(stream_, "scale", analysis_.density ? CLW_SCALE_DENSITY : CLW_SCALE_POWER));
    }

    void collect() {
        check(clw_stream_pop(stream_, "", average_.data(), average_.size() * sizeof(Real), no_timeout, nullptr, nullptr,
                             nullptr, nullptr));
        --waiting_;
    }

    // A channel's largest sample so far is brought near 1 by a power of two. That changes no digit, and keeps the
    // squares of very large and very small samples within single precision. It gives the change of scale, as power.
    double rescale(int32_t row, const double* values, int64_t first, int64_t length) {
        double largest = largest_[row];
        for (int64_t i = 0; i < length * parts_; ++i) {
            if (std::abs(values[i]) <= largest) continue;
            if (!std::isfinite(values[i])) refuse(values[i], first + i / parts_, row);
            largest = std::abs(values[i]);
        }
        const double scale = std::isnormal(largest) ? std::ldexp(1, -std::ilogb(largest)) : 1;
        const double change = std::min(scale / std::exchange(scales_[row], scale), 1.0);
        largest_[row] = largest;
        return change * change;
    }

    [[noreturn]] void refuse(double value, int64_t sample, int32_t row) const {
        fail(
            "sample {} of {} of {} is {}, which would spoil that channel's whole spectrum. {}--select can leave the "
            "channel out",
            sample, recording_.labels()[row], recording_.name(), std::isnan(value) ? "NaN" : "infinite",
            starts_with(recording_.file().format, "raw") ? "Check --type and --byte-order; " : "");
    }

    const Recording& recording_;
    const Analysis& analysis_;
    int32_t rows_, parts_, bins_;
    Handle carry_, stream_;
    std::vector<double> largest_, scales_;  // by row
    std::vector<Real> bound_carry_, average_;
    int waiting_ = 0;
    int64_t frames_ = 0;
};

template <class Real>
Average average_in(clw_handle context, Recording& recording, const Analysis& analysis) {
    const int64_t parts = recording.type.parts;
    const int64_t capacity = std::min(recording.length, (analysis.block_frames - 1) * analysis.hop + analysis.frame);
    Accumulator<Real> accumulator(context, recording, analysis, capacity);
    std::vector<double> block(recording.channels() * capacity * parts);
    Progress progress("Analysing", recording.length == unknown_length ? 0 : recording.length);
    for (int64_t first = 0, held = 0;;) {
        held += recording.read(reinterpret_cast<char*>(block.data() + held * parts), f64.with_parts(parts),
                               capacity - held, capacity);
        if (held < analysis.frame && first == 0) {
            fail("{} is too short: only {} samples can be read, and a frame takes {}", recording.name(), held,
                 analysis.frame);
        }
        if (held < analysis.frame) return accumulator.finish();
        const int64_t frames = (held - analysis.frame) / analysis.hop + 1;
        accumulator.add(block.data(), capacity, first, frames);
        // The next frame starts within this block.
        const int64_t used = frames * analysis.hop;
        for (auto row = block.begin(); row != block.end(); row += capacity * parts) {
            std::copy(row + used * parts, row + held * parts, row);
        }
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
