// Samples in the columns of a text file, as CSV and LVM have them. One pass checks and counts them, and another reads.
#pragma once

#include <deque>

#include "input/cells.hpp"
#include "input/reader.hpp"
#include "input/time_column.hpp"

namespace cli {

struct Column {
    // Times come after the other channels, and a counter of rows or a comment is no channel.
    enum class Kind { values, seconds, clock, ignored } kind = Kind::values;
    Channel channel;
    double unit_seconds = 1;  // of a time column; 0 if its unit is not known

    bool is_time() const { return kind == Kind::seconds || kind == Kind::clock; }
};

class TableReader : public Reader {
public:
    explicit TableReader(const InputOptions& options) : Reader(options), file_(options.path), lines_(file_) {}
    int64_t read(const Rows& rows) override;

protected:
    // Puts the next row of samples into cells_.
    virtual bool next_row() = 0;
    // Goes through all rows from lines_ on, and makes the channels.
    void survey();

    File file_;
    Lines lines_;
    Cells cells_;
    std::vector<Column> columns_;
    char decimal_ = '.';
    bool gaps_are_missing_ = true;  // an empty cell is a NaN; else it is no sample at all
    bool starts_segment_ = false;   // the times may start again in this row

private:
    struct Tally {
        int64_t numbers = 0, texts = 0, length = 0;
        int64_t first_gap = 0;  // its line
        TimeColumn times;
        double time_shift = 0;
    };

    std::optional<double> value_of(size_t column) const;
    void count_cell(size_t column, int64_t row, Tally& tally);
    void add_time(const Column& column, double value, Tally& tally) const;
    void make_channels(const std::vector<Tally>& tallies);

    std::vector<size_t> column_of_channel_;
    std::vector<std::deque<double>> waiting_;  // by row of the result
};

}  // namespace cli
