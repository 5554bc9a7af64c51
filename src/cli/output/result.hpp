// A formula's result on the host, or the piece of one that a block of a stream gives.
#pragma once

#include <memory>
#include <optional>

#include "output/temporary_file.hpp"
#include "samples.hpp"

namespace cli {

// How a result follows the input's samples, as far as that is known.
struct Timing {
    int axis = -1;            // the one that runs in time
    double rate = 0;          // along that axis
    bool is_assumed = false;  // from its length alone, which a spectrum may share with its signal
};

class Result {
public:
    Result(std::string result_name, SampleType result_type, std::vector<int64_t> result_shape, std::vector<char> bytes);

    // Joins a later piece on along the time axis. What passes a few megabytes waits in a file in this folder, or in the
    // system's if it is empty.
    void append(const Result& piece, const std::filesystem::path& folder);
    // The same, but only the first and last `kept` along that axis can be read afterwards.
    void append_keeping_ends(const Result& piece, int64_t kept);

    // "p: F32, shape (2, 513)"
    std::string heading() const;
    int64_t size() const { return columns() * rows(); }
    // In a table the last axis runs down, and each index of the others is a column, headed like "p[0]".
    int64_t rows() const { return shape.empty() ? 1 : shape.back(); }
    int64_t columns() const;
    std::string column_name(int64_t column) const;
    bool runs_down() const { return timing.axis >= 0 && timing.axis + 1 == static_cast<int>(shape.size()); }
    // Whether its pieces, one after another, are in row-major order.
    bool joins_in_order() const { return outer() == 1; }

    // Elements in row-major order, as `as`, which is `type` or floating.
    std::vector<char> read(int64_t first, int64_t count, SampleType as) const;

    std::string name;
    SampleType type;
    std::vector<int64_t> shape;
    Timing timing;

private:
    struct Piece {
        int64_t start, length;  // along the time axis
        std::vector<char> bytes;
        int64_t position = -1;  // in the spool, in place of the bytes
    };

    // The elements before and after the time axis.
    int64_t outer() const;
    int64_t inner() const;
    Piece& extend(const Result& piece);
    void copy(int64_t first, int64_t count, char* target) const;

    std::vector<Piece> pieces_;
    std::shared_ptr<TemporaryFile> spool_;
};

using Results = std::vector<const Result*>;

}  // namespace cli
