// How a CSV file is laid out, as its first lines show: its marks, where its samples start, and what the lines above
// say.
#pragma once

#include "input/table.hpp"

namespace cli {

struct CsvLayout {
    char separator = ',';
    char decimal = 0;           // 0 while no number has shown it
    size_t first_row = 0;       // the index of the first line of samples
    std::vector<bool> numeric;  // by column
};

// Fails where the lines can be read in two ways, and names the option that decides.
CsvLayout find_layout(const std::vector<std::string>& lines, const InputOptions& options, const std::string& name);

// The cells of a line. One that starts with # has no samples, but may have headings.
Cells csv_cells(std::string_view line, char separator);
bool is_comment(std::string_view line);
inline bool is_value(std::string_view cell) { return cell_number(cell, 0) || cell_clock(cell); }
// In a table of one column, "" stands for an empty cell, as opposed to an empty line.
inline bool is_missing_value(std::string_view line, size_t columns) { return columns == 1 && line == "\"\""; }
// What a number becomes when it is lost or mistyped, as opposed to a heading.
bool is_spoilt_number(std::string_view cell);

struct CsvHeadings {
    std::vector<Column> columns;
    std::optional<double> center_frequency;
};

// The columns' names, units and kinds, and the rate, from the headings and the preamble.
CsvHeadings read_headings(const std::vector<std::string>& lines, const CsvLayout& layout, const InputOptions& options);
// Whether the line is one of a preamble that states a rate or the like.
bool is_setting(const Cells& cells);

}  // namespace cli
