// What the lines above a CSV file's samples say: names, units, and settings such as the sample rate.
#include <set>
#include <utility>

#include "error.hpp"
#include "input/csv_layout.hpp"
#include "text.hpp"

namespace cli {
namespace {

struct NameAndUnit {
    std::string name, unit;
};

// "Voltage (V)", "Voltage [V]", "(V)" or "time_ms". The 0 of "p[0]" is no unit.
NameAndUnit part_heading(std::string_view heading) {
    if (!heading.empty() && (heading.back() == ')' || heading.back() == ']')) {
        const char opening = heading.back() == ')' ? '(' : '[';
        size_t open = heading.size() - 1;
        for (int depth = 1; depth > 0 && open > 0;) {
            --open;
            depth += (heading[open] == heading.back()) - (heading[open] == opening);
        }
        const std::string_view unit = trimmed(heading.substr(open + 1, heading.size() - open - 2));
        if (heading[open] == opening && !cell_number(unit, 0)) {
            return {std::string(trimmed(heading.substr(0, open))), std::string(unit)};
        }
    }
    const size_t joint = heading.find_last_of("_/ ");
    if (joint != heading.npos && seconds_in(heading.substr(joint + 1))) {
        const std::string name(trimmed(heading.substr(0, joint)));
        if (is_name_of_time(name)) return {name, std::string(heading.substr(joint + 1))};
    }
    return {std::string(heading), ""};
}

bool is_unit(std::string_view cell) {
    if (cell.empty()) return false;
    if (cell == "-") return true;
    if (part_heading(cell).name.empty() || seconds_in(cell) || hertz_in(cell) || starts_with(cell, "°")) return true;
    for (const std::string_view prefix : {"", "m", "k", "u", "µ", "n", "p", "M", "h"}) {
        const std::string_view base = cell.substr(std::min(prefix.size(), cell.size()));
        if (starts_with(cell, prefix) && is_among(base, {"V", "A", "W", "N", "Nm", "Pa", "bar", "g", "m", "Ohm", "Ω"}))
            return true;
    }
    return starts_with(cell, "m/s") || starts_with(cell, "mm/s") || starts_with(cell, "dB") ||
           is_among(folded(cell), {"volt", "volts", "ampere", "amps", "watt", "%", "rpm", "degc", "deg", "rad", "psi",
                                   "strain", "count", "counts", "unit", "units", "sequence"});
}

struct Setting {
    std::string key;  // folded
    std::string value, unit;
};

// "Sample Interval,4e-07", "Rate (Hz) =,1000" or "rate: 48 kHz".
Setting setting_in(const Cells& cells) {
    std::string_view key = cell_at(cells, 0);
    std::string_view value = cell_at(cells, 1);
    if (const size_t mark = key.find_first_of(":="); mark != key.npos) {
        if (mark + 1 < key.size()) value = trimmed(key.substr(mark + 1));
        key = trimmed(key.substr(0, mark));
    }
    const NameAndUnit heading = part_heading(key);
    const size_t end = std::min(value.find_first_not_of("0123456789+-.,eE"), value.size());
    std::string unit(end < value.size() ? trimmed(value.substr(end)) : heading.unit);
    if (unit.empty() && is_unit(cell_at(cells, 2))) unit = cell_at(cells, 2);
    // "rate: 1,5" in a file of commas, and "48,000", have no one meaning.
    const bool is_split = value != cell_at(cells, 1) && cell_number(cell_at(cells, 1).substr(0, 1), 0);
    const bool is_grouped = end >= 5 && value[end - 4] == ',' && value[0] != '0';
    return {folded(heading.name), is_split || is_grouped ? "" : std::string(value.substr(0, end)), unit};
}

bool is_rate_key(const std::string& key) {
    return is_among(key, {"rate", "samplerate", "samplingrate", "samplefrequency", "samplingfrequency", "fs"});
}
bool is_interval_key(const std::string& key) {
    return is_among(key, {"sampleinterval", "samplinginterval", "sampleperiod", "samplingperiod", "deltat", "dt",
                          "increment", "xincrement", "timestep"});
}
bool is_centre_key(const std::string& key) {
    return is_among(key, {"centerfrequency", "centrefrequency", "iqcenterfrequency"});
}

class HeadingReader {
public:
    HeadingReader(const std::vector<std::string>& lines, const CsvLayout& layout) : layout_(layout) {
        for (size_t index = 0; index < lines.size(); ++index) {
            const Cells cells = csv_cells(lines[index], layout.separator);
            if (index >= layout.first_row && (cells.empty() || is_comment(lines[index]))) continue;
            (index < layout.first_row ? above_ : rows_).push_back(cells);
        }
        while (!above_.empty() && above_.back().empty()) above_.pop_back();
    }

    CsvHeadings read(const InputOptions& options) {
        for (const Cells& cells : above_) take(setting_in(cells));
        find_heading_rows();
        const size_t width = std::max(names_.size(), layout_.numeric.size());
        for (size_t index = 0; index < width; ++index) {
            // Rigol puts the interval beside the units, under the heading Increment.
            const bool is_aside = index >= layout_.numeric.size() && cell_number(cell_at(units_, index), 0);
            if (is_aside) take({folded(cell_at(names_, index)), std::string(units_[index]), ""});
            result_.columns.push_back(is_aside ? Column{Column::Kind::ignored, {}} : column_at(index));
        }
        name_apart();
        for (Column& column : result_.columns) column.channel.rate = rate_;
        if (options.time_column.empty()) {
            find_times();
        } else if (options.time_column != "none") {
            mark_as_time(column_called(options), true);
        }
        return result_;
    }

private:
    void take(const Setting& setting) {
        if (setting.key == "verticalunits") unit_ = setting.unit;
        const std::optional<double> value = cell_number(setting.value, 0);
        if (!value) return;
        const double hertz = setting.unit.empty() ? 1 : hertz_in(setting.unit).value_or(0);
        const double seconds = setting.unit.empty() ? 1 : seconds_in(setting.unit).value_or(0);
        if (is_rate_key(setting.key) && *value * hertz > 0) rate_ = rate_of_interval(1 / (*value * hertz));
        if (is_interval_key(setting.key)) rate_ = rate_of_interval(*value * seconds);
        if (is_centre_key(setting.key) && hertz > 0 && std::isfinite(*value)) result_.center_frequency = *value * hertz;
    }

    // How many of the columns of numbers have such a cell in this line.
    template <class Test>
    size_t count_in(const Cells& cells, Test test) const {
        size_t count = 0;
        for (size_t index = 0; index < layout_.numeric.size(); ++index) {
            count += layout_.numeric[index] && test(cell_at(cells, index));
        }
        return count;
    }

    bool may_be_heading(const Cells& cells) const {
        const size_t columns = count_in(cells, [](std::string_view) { return true; });
        const size_t filled = count_in(cells, [](std::string_view cell) { return !cell.empty(); });
        const bool spans = filled == columns || (filled > 0 && cells.size() >= layout_.numeric.size());
        return spans && !is_setting(cells) && !starts_with(cells[0], "sep=") && !starts_with(cells[0], "```");
    }

    // The last line above the samples has their names, or their units if another line of headings is above it.
    void find_heading_rows() {
        if (above_.empty() || !may_be_heading(above_.back())) return;
        names_ = above_.back();
        const Cells upper = above_.size() > 1 ? above_[above_.size() - 2] : Cells();
        if (!may_be_heading(upper) || upper[0].find(": ") != std::string_view::npos) return;
        const auto is_time = [](std::string_view cell) { return is_name_of_time(part_heading(cell).name); };
        const size_t filled = count_in(names_, [](std::string_view cell) { return !cell.empty(); });
        const bool names_are_above = count_in(upper, is_time) > count_in(names_, is_time);
        if (2 * count_in(names_, is_unit) > filled || names_are_above) units_ = std::exchange(names_, upper);
    }

    Column column_at(size_t index) const {
        std::string heading(cell_at(names_, index));
        for (size_t at = 0; (at = heading.find("\"\"", at)) != heading.npos; ++at) heading.erase(at, 1);
        NameAndUnit parts = part_heading(heading);
        const NameAndUnit below = part_heading(cell_at(units_, index));
        if (!cell_at(units_, index).empty())
            parts = {heading, below.name.empty() ? below.unit : std::string(units_[index])};
        Column column;
        column.channel.name = printable(parts.name);
        column.channel.unit = parts.unit == "-" ? "" : printable(parts.unit);
        return column;
    }

    // Where columns share a name, such as Voltage, a line of the preamble may tell them apart.
    void name_apart() {
        const auto are_distinct = [&](const auto& name_of) {
            std::set<std::string> seen;
            return holds_for_all([&](size_t index) {
                const std::string name(name_of(index));
                return !name.empty() && !is_value(name) && seen.insert(name).second;
            });
        };
        if (names_.empty() || are_distinct([&](size_t index) { return result_.columns[index].channel.name; })) return;
        for (auto cells = above_.rbegin(); cells != above_.rend(); ++cells) {
            if (*cells == names_ || *cells == units_) continue;
            if (!are_distinct([&](size_t index) { return cell_at(*cells, index); })) continue;
            for (size_t index = 0; index < layout_.numeric.size(); ++index) {
                std::string& name = result_.columns[index].channel.name;
                if (!name.empty() && !is_name_of_time(name)) name = printable(std::string(cell_at(*cells, index)));
            }
            return;
        }
    }

    template <class Test>
    bool holds_for_all(Test test) const {
        for (size_t index = 0; index < layout_.numeric.size(); ++index) {
            if (layout_.numeric[index] && !test(index)) return false;
        }
        return true;
    }

    bool counts_rows(size_t index) const {
        const double first = cell_number(cell_at(rows_[0], index), 0).value_or(NAN);
        for (size_t row = 0; row < rows_.size(); ++row) {
            if (cell_number(cell_at(rows_[row], index), 0) != first + row) return false;
        }
        return rows_.size() > 1 && (first == 0 || first == 1);
    }

    void find_times() {
        const bool is_alone = std::count(layout_.numeric.begin(), layout_.numeric.end(), true) == 1;
        for (size_t index = 0; index < result_.columns.size() && !rows_.empty(); ++index) {
            Column& column = result_.columns[index];
            Channel& channel = column.channel;
            const bool named = is_name_of_time(channel.name) && (channel.unit.empty() || seconds_in(channel.unit));
            const bool by_unit = seconds_in(channel.unit) && (index == 0 || channel.name == "T");
            const bool may_count = is_among(folded(channel.name), {"index", "sample", "samples", "sequence"}) ||
                                   channel.unit == "Sequence" || (!names_.empty() && channel.name.empty());
            if (((named || by_unit) && !is_alone) || cell_clock(cell_at(rows_[0], index))) {
                mark_as_time(index, false);
            } else if (may_count && !is_alone && counts_rows(index)) {
                column.kind = Column::Kind::ignored;
            } else if (channel.unit.empty()) {
                channel.unit = printable(unit_);
            }
        }
    }

    void mark_as_time(size_t index, bool is_told) {
        Column& column = result_.columns[index];
        const bool is_clock = !rows_.empty() && cell_clock(cell_at(rows_[0], index));
        column.kind = is_clock ? Column::Kind::clock : Column::Kind::seconds;
        // A time stamp counts milliseconds or nanoseconds as often as seconds.
        const double otherwise = folded(column.channel.name) == "timestamp" && !is_told ? 0 : 1;
        column.unit_seconds = is_clock ? 1 : seconds_in(column.channel.unit).value_or(otherwise);
    }

    size_t column_called(const InputOptions& options) const {
        const std::string wanted = folded(options.time_column);
        const auto count = static_cast<int64_t>(result_.columns.size());
        if (const auto number = parse_integer(options.time_column, 0, count - 1)) return *number;
        for (size_t index = 0; index < result_.columns.size(); ++index) {
            if (is_among(wanted, {folded(result_.columns[index].channel.name), folded(cell_at(names_, index))}))
                return index;
        }
        fail("--time names {}, and {} has no such column among its {}", in_quotes(options.time_column),
             printable(options.path), count);
    }

    const CsvLayout& layout_;
    std::vector<Cells> above_, rows_;
    Cells names_, units_;
    double rate_ = 0;
    std::string unit_;
    CsvHeadings result_;
};

}  // namespace

bool is_setting(const Cells& cells) {
    if (cells.empty() || cells[0].empty() || is_value(cells[0])) return false;
    const Setting setting = setting_in(cells);
    const bool is_known = is_rate_key(setting.key) || is_interval_key(setting.key) || is_centre_key(setting.key);
    return cells[0].back() == ':' || cells[0].back() == '=' || (is_known && !setting.value.empty());
}

CsvHeadings read_headings(const std::vector<std::string>& lines, const CsvLayout& layout, const InputOptions& options) {
    return HeadingReader(lines, layout).read(options);
}

}  // namespace cli
