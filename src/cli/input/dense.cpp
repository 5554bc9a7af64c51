#include "input/dense.hpp"

namespace cli {

// Interleaved channels are parted a piece at a time, so that the piece stays in the processor's cache.
int64_t DenseReader::read(const Rows& rows) {
    constexpr int64_t piece_bytes = 1 << 18;
    const int64_t size = layout_.type.bytes();
    const int64_t stride = layout_.planar ? size : layout_.sample_bytes();
    const int64_t step = std::max<int64_t>(piece_bytes / stride, 16);
    for (int64_t done = 0; done < rows.count; done += step) {
        const int64_t count = std::min(step, rows.count - done);
        const int64_t start = layout_.offset + (position_ + done) * stride;
        for (size_t row = 0; row < chosen.size(); ++row) {
            const int64_t place = place_of(chosen[row]) * size;
            const char* first = layout_.planar ? file_.bytes(start + place * channel(0).length, count * stride)
                                               : file_.bytes(start, count * stride) + place;
            rows.put(row, done, layout_.values(first), count);
        }
    }
    position_ += rows.count;
    return rows.count;
}

}  // namespace cli
