// LabVIEW's measurement files: a header, then segments, each with a header, a row of names and rows of samples.
#include <map>

#include "error.hpp"
#include "input/formats.hpp"
#include "input/table.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr std::string_view end_of_header = "***End_of_Header***";

class LvmFile : public TableReader {
public:
    explicit LvmFile(const InputOptions& options) : TableReader(options) {
        format = "LVM";
        gaps_are_missing_ = false;
        read_file_header();
        survey();
        if (columns_.empty()) fail("{} is damaged or cut off: it has no row of names that starts with X_Value", name);
        if (!options.rate && !coarse_interval_.empty() && !has_times_) {
            warn("{} has no times, and its Delta_X of {} has two digits; give --rate if you know it better", name,
                 coarse_interval_);
        }
    }

private:
    // The header of a segment: for each key, a cell for each column.
    using SegmentHeader = std::map<std::string, std::vector<std::string>, std::less<>>;

    void read_file_header() {
        decimal_ = 0;
        while (const std::optional<std::string_view> line = lines_.next()) {
            if (starts_with(*line, end_of_header)) {
                read_segment_header(false);
                return;
            }
            const size_t mark = std::min(line->find_first_of("\t,;"), line->size());
            const std::string_view key = trimmed(line->substr(0, mark));
            const std::string_view value = trimmed(line->substr(std::min(mark + 1, line->size())));
            if (key == "Separator" && !value.empty()) separator_ = (*line)[mark];
            if (key == "Decimal_Separator") decimal_ = starts_with(value, ",") ? ',' : '.';
            if (key == "X_Columns") has_times_ = !starts_with(value, "No");
        }
        fail("{} is damaged or cut off: its header has no end", name);
    }

    bool next_cells() {
        for (bool special = false; const std::optional<std::string_view> line = lines_.next();) {
            special = special || starts_with(*line, "***Start_Special***");
            split_cells(*line, separator_, cells_);
            if (!special && !cells_.empty()) return true;
            special = special && !starts_with(*line, "***End_Special***");
        }
        return false;
    }

    // Up to the row of names. `has_begun` if cells_ holds its first line.
    void read_segment_header(bool has_begun) {
        SegmentHeader header;
        const int64_t first_line = lines_.number();
        for (bool more = has_begun || next_cells(); more; more = next_cells()) {
            if (cells_.size() > max_channels) fail("{} has more than {} columns", name, max_channels);
            if (is_among(cells_[0], {"X_Value", "Y_Unit_Label", "X_Dimension", "X_Unit_Label", "Delta_X"})) {
                header[std::string(cells_[0])] = {cells_.begin(), cells_.end()};
            }
            if (cells_[0] == "X_Value") return names_.empty() ? make_columns(header) : compare(header);
            if (!names_.empty() && (cells_[0].empty() || cell_number(cells_[0], 0))) break;
        }
        if (names_.empty()) return;
        report_cut_off(fmt::format("the header that starts at line {} has no row of names", first_line));
        while (lines_.next()) {
        }
    }

    static std::string entry(const SegmentHeader& header, const char* key, size_t column) {
        const auto found = header.find(key);
        return found != header.end() && column > 0 && column < found->second.size() ? found->second[column] : "";
    }

    // 0 unless X is time.
    static double unit_seconds(const SegmentHeader& header, size_t column) {
        const std::string unit = entry(header, "X_Unit_Label", column);
        if (!is_among(entry(header, "X_Dimension", column), {"", "Time"})) return 0;
        return seconds_in(unit).value_or(1);
    }

    static double stated_rate(const SegmentHeader& header, size_t column) {
        return rate_of_interval(cell_number(entry(header, "Delta_X", column), 0).value_or(0) *
                                unit_seconds(header, column));
    }

    void make_columns(const SegmentHeader& header) {
        names_ = header.at("X_Value");
        for (size_t index = 0; index < names_.size(); ++index) {
            Column& column = columns_.emplace_back();
            const bool is_x = names_[index] == "X_Value";
            column.channel.name = printable(names_[index]);
            column.channel.unit = is_x ? "" : printable(entry(header, "Y_Unit_Label", index));
            column.channel.rate = stated_rate(header, index + is_x);
            column.unit_seconds = unit_seconds(header, index + is_x);
            if (is_x) column.kind = has_times_ ? Column::Kind::seconds : Column::Kind::ignored;
            if (names_[index] == "Comment" && index + 1 == names_.size()) column.kind = Column::Kind::ignored;
            rates_.push_back(stated_rate(header, index));
            // LabVIEW writes six decimals, so 51200 Hz can come out as 0.000020.
            const std::string interval = entry(header, "Delta_X", index);
            if (interval.size() == 8 && interval.compare(2, 4, "0000") == 0) coarse_interval_ = printable(interval);
        }
    }

    void compare(const SegmentHeader& header) {
        if (header.at("X_Value") != names_) {
            fail("{} has other channels from line {} on; save each set of channels in a file of its own", name,
                 lines_.number());
        }
        for (size_t index = 0; index < columns_.size() && header.count("Delta_X"); ++index) {
            Channel& channel = columns_[index].channel;
            if (stated_rate(header, index) == rates_[index] || !channel.timing_fault.empty()) continue;
            channel.timing_fault =
                fmt::format("the Delta_X of {} changes at line {}", in_quotes(channel.name), lines_.number());
        }
    }

    bool next_row() override {
        starts_segment_ = false;
        while (next_cells()) {
            const bool is_header = is_among(cells_[0], {"Channels", "X_Value", "Notes", "Test_Name", "Test_Series",
                                                        "Test_Numbers", "UUT_Name", "UUT_M/N", "UUT_S/N"});
            if (!is_header) return true;
            read_segment_header(true);
            starts_segment_ = true;
        }
        return false;
    }

    char separator_ = '\t';
    bool has_times_ = true;
    std::vector<std::string> names_;
    std::vector<double> rates_;  // by column, as the first header states them
    std::string coarse_interval_;
};

}  // namespace

std::unique_ptr<Reader> open_lvm(const InputOptions& options) { return std::make_unique<LvmFile>(options); }

}  // namespace cli
