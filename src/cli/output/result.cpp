#include "output/result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <numeric>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int64_t most_bytes_in_memory = 8 << 20;

template <class Iterator>
int64_t product(Iterator first, Iterator last) {
    return std::accumulate(first, last, int64_t{1}, std::multiplies<>());
}

}  // namespace

Result::Result(std::string result_name, SampleType result_type, std::vector<int64_t> result_shape,
               std::vector<char> bytes)
    : name(std::move(result_name)), type(result_type), shape(std::move(result_shape)) {
    pieces_.push_back({0, 0, std::move(bytes)});
}

int64_t Result::outer() const { return product(shape.begin(), shape.begin() + std::max(timing.axis, 0)); }
int64_t Result::inner() const { return product(shape.begin() + timing.axis + 1, shape.end()); }
int64_t Result::columns() const { return product(shape.begin(), shape.end() - !shape.empty()); }

std::string Result::heading() const {
    if (shape.empty()) return fmt::format("{}: {}", name, type.name());
    return fmt::format("{}: {}, shape ({})", name, type.name(), fmt::join(shape, ", "));
}

std::string Result::column_name(int64_t column) const {
    std::string indices;
    for (auto axis = static_cast<int>(shape.size()) - 2; axis >= 0; column /= shape[axis--]) {
        indices.insert(0, fmt::format("[{}]", column % shape[axis]));
    }
    return name + indices;
}

Result::Piece& Result::extend(const Result& piece) {
    int64_t& length = shape[timing.axis];
    if (pieces_.size() == 1) pieces_[0].length = length;
    pieces_.push_back({length, piece.shape[timing.axis], {}});
    length += pieces_.back().length;
    return pieces_.back();
}

void Result::append(const Result& piece, const std::filesystem::path& folder) {
    if (piece.size() == 0) return;
    Piece& added = extend(piece);
    const std::vector<char>& bytes = piece.pieces_[0].bytes;
    if (size() * type.bytes() <= most_bytes_in_memory) {
        added.bytes = bytes;
        return;
    }
    const std::filesystem::path place = folder.empty() ? std::filesystem::temp_directory_path() : folder;
    try {
        if (!spool_) spool_ = std::make_shared<TemporaryFile>(place);
        added.position = position_in(spool_->get());
        write_bytes(spool_->get(), bytes.data(), bytes.size());
    } catch (const std::system_error& error) {
        fail("cannot keep {} in a temporary file in {}: {}", name, printable(place.u8string()), error.code().message());
    }
}

void Result::append_keeping_ends(const Result& piece, int64_t kept) {
    if (piece.size() == 0) return;
    extend(piece).bytes = piece.pieces_[0].bytes;
    const auto is_within = [&](const Piece& each) {
        return each.start >= kept && each.start + each.length + kept <= shape[timing.axis];
    };
    pieces_.erase(std::remove_if(pieces_.begin(), pieces_.end(), is_within), pieces_.end());
}

void Result::copy(int64_t first, int64_t count, char* target) const {
    const int64_t bytes = type.bytes();
    if (pieces_.size() == 1) return void(std::memcpy(target, &pieces_[0].bytes[first * bytes], count * bytes));
    const int64_t step = inner();
    const int64_t row_size = shape[timing.axis] * step;
    for (const int64_t end = first + count; first < end;) {
        const int64_t within = first % row_size;
        const auto is_begun = [&](const Piece& piece) { return piece.start * step <= within; };
        const Piece& piece = std::partition_point(pieces_.begin(), pieces_.end(), is_begun)[-1];
        const int64_t run = std::min(end - first, (piece.start + piece.length) * step - within);
        const int64_t offset = (first / row_size * piece.length * step + within - piece.start * step) * bytes;
        if (piece.position < 0) {
            std::memcpy(target, &piece.bytes[offset], run * bytes);
        } else {
            seek_to(spool_->get(), piece.position + offset);
            if (std::fread(target, run * bytes, 1, spool_->get()) != 1)
                throw std::system_error(errno, std::generic_category());
        }
        first += run;
        target += run * bytes;
    }
}

std::vector<char> Result::read(int64_t first, int64_t count, SampleType as) const {
    std::vector<char> bytes(count * type.bytes());
    if (count > 0) copy(first, count, bytes.data());
    if (as == type) return bytes;
    std::vector<char> converted(count * as.bytes());
    convert({bytes.data(), type, type.bytes()}, count, as, converted.data(), as.bytes());
    return converted;
}

}  // namespace cli
