// Text with a channel in each line, as LabVIEW's Write Delimited Spreadsheet saves an array unless it is transposed.
#include <cmath>

#include "error.hpp"
#include "input/cells.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class CsvRows : public Reader {
public:
    explicit CsvRows(const InputOptions& options) : Reader(options), file_(options.path), decimal_(options.decimal) {
        format = "CSV with a channel in each row";
        Lines lines(file_);
        for (int64_t skipped = 0; skipped < options.skip_rows.value_or(0) && lines.next();) ++skipped;
        int64_t position = lines.position();
        separator_ = options.separator ? options.separator : find_row_separator(position);
        if (separator_ == ',') decimal_ = '.';
        while (position < file_.size()) survey_line(position);
    }

    int64_t read(const Rows& rows) override {
        for (size_t row = positions_.size(); row < chosen.size(); ++row) positions_.push_back(starts_[chosen[row]]);
        std::vector<double> values(rows.count);
        for (size_t row = 0; row < chosen.size(); ++row) {
            for (double& value : values) value = cell_number(next_cell(positions_[row]), decimal_).value_or(NAN);
            rows.put(row, 0, Values::of(values.data()), rows.count);
        }
        return rows.count;
    }

private:
    static constexpr int64_t longest_cell = 256;

    std::string_view ahead(int64_t position, int64_t count) {
        return file_.view(position, std::min(count, file_.size() - position));
    }

    char find_row_separator(int64_t position) {
        const std::string_view start = ahead(position, telling_bytes);
        for (const char mark : {'\t', ';', '|', ','}) {
            if (start.find(mark) != start.npos && !(mark == ',' && decimal_ == ',')) return mark;
        }
        return ' ';
    }

    // Moves past the cell and the mark after it.
    std::string_view next_cell(int64_t& position) {
        const std::string_view text = ahead(position, longest_cell);
        const auto ends = [this](char letter) { return letter == separator_ || letter == '\r' || letter == '\n'; };
        const size_t start = std::min(text.find_first_not_of(' '), text.size());
        const size_t end = std::find_if(text.begin() + start, text.end(), ends) - text.begin();
        if (end == longest_cell) fail("{} has {} where a number should be; see --separator", name, in_quotes(text));
        line_has_ended_ = end == text.size() || text[end] != separator_;
        position += std::min(end + 1, text.size());
        return trimmed(text.substr(0, end));
    }

    // A line may start with its channel's name, and end with empty cells.
    void survey_line(int64_t& position) {
        Channel channel;
        int64_t start = position;
        for (int64_t cells = 0, empty = 0; cells == 0 || !line_has_ended_; ++cells) {
            const std::string_view cell = next_cell(position);
            if (cell.empty()) {
                ++empty;
            } else if (cells == 0 && std::isalpha(static_cast<unsigned char>(cell[0])) && !cell_number(cell, 0)) {
                channel.name = printable(std::string(cell));
                start = position;
            } else {
                ++channel.length;
                if (!channel.fault.empty() || (empty == 0 && cell_number(cell, decimal_))) continue;
                channel.fault =
                    empty > 0 ? fmt::format("its row has an empty cell before cell {}", cells + 1)
                              : fmt::format("cell {} of its row is {}, which is no number", cells + 1, in_quotes(cell));
            }
        }
        if (channel.length == 0) return;
        if (channel_count() == max_channels) fail("{} has more than {} rows; see --layout", name, max_channels);
        starts_.push_back(start);
        add(channel);
    }

    File file_;
    char separator_ = ',', decimal_;
    bool line_has_ended_ = false;
    std::vector<int64_t> starts_, positions_;  // by channel; by row of the result
};

}  // namespace

std::unique_ptr<Reader> open_csv_rows(const InputOptions& options) { return std::make_unique<CsvRows>(options); }

}  // namespace cli
