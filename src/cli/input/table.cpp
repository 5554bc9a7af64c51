#include "input/table.hpp"

#include "error.hpp"
#include "text.hpp"

namespace cli {

std::optional<double> TableReader::value_of(size_t column) const {
    const std::string_view cell = cell_at(cells_, column);
    return columns_[column].kind == Column::Kind::clock ? cell_clock(cell) : cell_number(cell, decimal_);
}

void TableReader::survey() {
    const Lines start = lines_;
    std::vector<Tally> tallies(columns_.size());
    for (int64_t row = 0; next_row(); ++row) {
        for (size_t column = 0; column < columns_.size(); ++column) {
            if (columns_[column].kind != Column::Kind::ignored) count_cell(column, row, tallies[column]);
        }
    }
    make_channels(tallies);
    lines_ = start;
}

void TableReader::count_cell(size_t column, int64_t row, Tally& tally) {
    const std::string_view cell = cell_at(cells_, column);
    if (cell.empty()) {
        if (tally.first_gap == 0) tally.first_gap = lines_.number();
        return;
    }
    const std::optional<double> value = value_of(column);
    if (!value && tally.texts++ == 0) {
        const bool by_mark = cell_number(cell, 0).has_value();
        columns_[column].channel.fault =
            fmt::format("line {} has {}, which is no number{}", lines_.number(), in_quotes(cell),
                        !by_mark          ? ""
                        : decimal_ == ',' ? " with a decimal comma"
                                          : " with a decimal point");
        if (row == 0 && gaps_are_missing_)
            columns_[column].channel.fault +=
                fmt::format(" (if it is a heading, give --skip-rows {})", lines_.number());
    }
    tally.numbers += value.has_value();
    tally.length = gaps_are_missing_ ? row + 1 : tally.length + 1;
    if (columns_[column].is_time()) add_time(columns_[column], value.value_or(NAN), tally);
}

void TableReader::add_time(const Column& column, double value, Tally& tally) const {
    constexpr double day = 86400;
    TimeColumn& times = tally.times;
    if (gaps_are_missing_ && tally.first_gap > 0) times.add(NAN, tally.first_gap);
    const double time = value * column.unit_seconds;
    const double step = times.count() > 0 ? time + tally.time_shift - times.last() : INFINITY;
    if (column.kind == Column::Kind::clock && step < -day / 2) tally.time_shift += day;
    if (starts_segment_ && step <= 0)
        tally.time_shift += (times.count() > 1 ? times.mean_step() : 1 / column.channel.rate) - step;
    times.add(time + tally.time_shift, lines_.number());
}

// A column takes its times from the nearest time column to its left, or else from the first.
void TableReader::make_channels(const std::vector<Tally>& tallies) {
    const auto is_time = [](const Column& column) { return column.is_time(); };
    size_t time = std::find_if(columns_.begin(), columns_.end(), is_time) - columns_.begin();
    std::vector<size_t> times;
    for (size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        Channel& channel = column.channel;
        const Tally& tally = tallies[index];
        if (column.kind == Column::Kind::ignored || (tally.length == 0 && channel.name.empty())) continue;
        if (column.is_time()) time = index;
        (column.is_time() ? times : column_of_channel_).push_back(index);
        channel.length = tally.length;
        channel.role = column.is_time()                        ? Channel::Role::time
                       : tally.numbers == 0 && tally.texts > 0 ? Channel::Role::text
                                                               : Channel::Role::signal;
        if (tally.numbers + tally.texts < tally.length) {
            channel.warning =
                fmt::format("column {} has {}, from line {} on, and each is read as NaN",
                            channel.name.empty() ? std::to_string(index) : in_quotes(channel.name),
                            counted(tally.length - tally.numbers - tally.texts, "empty cell"), tally.first_gap);
        }
        if (time == columns_.size() || columns_[time].unit_seconds == 0) continue;
        // An LVM file's one time column is that of its first channel.
        if (!gaps_are_missing_ && tallies[time].length != tally.length) continue;
        tallies[time].times.apply(channel, in_quotes(columns_[time].channel.name), "line");
    }
    column_of_channel_.insert(column_of_channel_.end(), times.begin(), times.end());
    for (const size_t index : column_of_channel_) add(columns_[index].channel);
}

int64_t TableReader::read(const Rows& rows) {
    waiting_.resize(chosen.size());
    const auto is_short = [&](const std::deque<double>& values) {
        return values.size() < static_cast<size_t>(rows.count);
    };
    while (std::any_of(waiting_.begin(), waiting_.end(), is_short)) {
        if (!next_row()) fail("{} has changed while it was read", name);
        for (size_t row = 0; row < chosen.size(); ++row) {
            const std::optional<double> value = value_of(column_of_channel_[chosen[row]]);
            if (value || gaps_are_missing_) waiting_[row].push_back(value.value_or(NAN));
        }
    }
    for (size_t row = 0; row < chosen.size(); ++row) {
        const auto end = waiting_[row].begin() + rows.count;
        const std::vector<double> values(waiting_[row].begin(), end);
        rows.put(row, 0, Values::of(values.data()), rows.count);
        waiting_[row].erase(waiting_[row].begin(), end);
    }
    return rows.count;
}

}  // namespace cli
