// Columns of numbers, as spreadsheets, oscilloscopes and programs save them.
#include <utility>

#include "error.hpp"
#include "input/csv_layout.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class CsvFile : public TableReader {
public:
    explicit CsvFile(const InputOptions& options) : TableReader(options) {
        const std::vector<std::string> lines = first_lines(options.skip_rows.value_or(0));
        const CsvLayout layout = find_layout(lines, options, name);
        if (layout.numeric.size() > max_channels) {
            fail("{} has more than {} columns. Give --layout planar if each row is a channel", name, max_channels);
        }
        CsvHeadings headings = read_headings(lines, layout, options);
        columns_ = std::move(headings.columns);
        if (headings.center_frequency) center_frequencies = {*headings.center_frequency};
        separator_ = layout.separator;
        decimal_ = layout.decimal;
        format = decimal_ == ',' ? "CSV with decimal commas" : "CSV";
        for (size_t skipped = 0; skipped < layout.first_row; ++skipped) lines_.next();
        survey();
        constexpr int64_t few_channels = 10;
        if (options.layout.empty() && channel_count() > few_channels && channel_count() > channel(0).length &&
            channel(0).name.empty()) {
            fail(
                "{} would be {} channels of {}. Give --layout planar if each row is a channel, or --layout interleaved "
                "if each column is",
                name, channel_count(), counted(channel(0).length, "sample"));
        }
        if (words_line_ > 0) warn("{} has no samples from line {} on", name, std::exchange(words_line_, 0));
    }

private:
    std::vector<std::string> first_lines(int64_t skipped) {
        constexpr int64_t most_lines = 1000, most_bytes = 1 << 20, longest_preamble = 16 << 20;
        std::vector<std::string> found;
        Lines lines(file_);
        for (int64_t start = 0; const std::optional<std::string_view> line = lines.next();) {
            if (line->find('\0') != line->npos) {
                fail("{} is not text in UTF-8: line {} holds zero bytes", name, lines.number());
            }
            found.emplace_back(*line);
            if (lines.number() <= skipped) start = lines.position();
            if (start > longest_preamble) fail("--skip-rows can pass over at most {}", bytes_text(longest_preamble));
            const int64_t seen = lines.number() - skipped;
            if (seen >= most_lines || (seen >= 4 && lines.position() - start > most_bytes)) break;
        }
        return found;
    }

    // Words may follow the last row, but may not come between rows.
    bool next_row() override {
        while (const std::optional<std::string_view> line = lines_.next()) {
            split_cells(*line, separator_, cells_);
            if (is_missing_value(*line, columns_.size()) && words_line_ == 0) return true;
            if (cells_.empty() || is_comment(*line)) continue;
            if (std::none_of(cells_.begin(), cells_.end(), is_value) && !is_spoilt_number(cells_.back())) {
                if (words_line_ == 0) std::tie(words_line_, words_) = std::pair(lines_.number(), in_quotes(*line));
                continue;
            }
            if (words_line_ > 0) {
                fail("line {} of {} is {}, among rows of numbers. If the samples start after it, give --skip-rows {}",
                     words_line_, name, words_, lines_.number() - 1);
            }
            if (std::any_of(cells_.begin() + std::min(cells_.size(), columns_.size()), cells_.end(), is_value)) {
                refuse_long_row();
            }
            return true;
        }
        return false;
    }

    [[noreturn]] void refuse_long_row() const {
        fail("line {} of {} has {} cells, and the table has {}. Check --separator and --skip-rows", lines_.number(),
             name, cells_.size(), counted(columns_.size(), "column"));
    }

    char separator_ = ',';
    int64_t words_line_ = 0;
    std::string words_;
};

}  // namespace

std::unique_ptr<Reader> open_csv(const InputOptions& options) {
    return options.layout == "planar" ? open_csv_rows(options) : std::make_unique<CsvFile>(options);
}

}  // namespace cli
