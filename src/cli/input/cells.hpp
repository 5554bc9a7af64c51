// Text files as lines, lines as cells, and cells as numbers.
#pragma once

#include <optional>

#include "input/file.hpp"

namespace cli {

// With any of the three line ends, and without a byte-order mark.
class Lines {
public:
    explicit Lines(File& file) : file_(&file), position_(file.head(3) == "\xEF\xBB\xBF" ? 3 : 0) {}

    // Valid until the file is read again.
    std::optional<std::string_view> next();
    // Of the latest line, from 1.
    int64_t number() const { return number_; }
    int64_t position() const { return position_; }

private:
    File* file_;
    int64_t position_, number_ = 0;
};

using Cells = std::vector<std::string_view>;

// Without their quotation marks and the spaces around them, and without empty ones at the end. A separator of ' ' is
// any run of spaces and tabs.
void split_cells(std::string_view line, char separator, Cells& cells);
inline std::string_view cell_at(const Cells& cells, size_t index) { return index < cells.size() ? cells[index] : ""; }

// `decimal` is '.' or ',', or 0 for either.
std::optional<double> cell_number(std::string_view cell, char decimal);
// The seconds since midnight of "10:45:47.035", which may follow a date.
std::optional<double> cell_clock(std::string_view cell);

}  // namespace cli
