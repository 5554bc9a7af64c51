// Results side by side, as a table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "error.hpp"
#include "output/writer.hpp"

namespace cli {
namespace {

class CsvWriter : public Writer {
public:
    explicit CsvWriter(const Labels& labels) : labels_(labels) {}

    // The pieces of two results need not be equally long.
    bool takes_pieces(const Results& first) const override { return first.size() == 1 && first[0]->runs_down(); }

    void write(std::FILE* file, const Results& results) override {
        const Result& first = *results.front();
        int64_t columns = 0;
        for (const Result* result : results) {
            columns += result->columns();
            if (result->rows() == first.rows()) continue;
            fail("results that share a table need last axes of one length, and these differ: {}; {}", first.heading(),
                 result->heading());
        }
        if (columns == 0) return;
        if (!std::exchange(has_headings_, true)) write_headings(file, results);
        const int64_t step = elements_at_once / columns + 1;
        for (int64_t row = 0; row < first.rows(); row += step) {
            write_rows(file, results, row, std::min(step, first.rows() - row));
        }
    }

private:
    void write_headings(std::FILE* file, const Results& results) const {
        const std::vector<std::string> names = labels_.column_names(results);
        const std::string unit = labels_.unit.empty() ? "" : " (" + labels_.unit + ")";
        std::vector<std::string> cells;
        auto name = names.begin();
        for (const Result* result : results) {
            for (int64_t column = 0; column < result->columns(); ++column, ++name) {
                for (int part = 0; part < result->type.parts; ++part) {
                    const char* suffix = !result->type.is_complex() ? "" : part == 0 ? ".real" : ".imag";
                    cells.push_back(csv_cell(fmt::format("{}{}{}", *name, suffix, unit)));
                }
            }
        }
        fmt::print(file, "{}\n", fmt::join(cells, ","));
    }

    static void write_rows(std::FILE* file, const Results& results, int64_t first, int64_t count) {
        std::vector<std::string> lines(count);
        for (const Result* result : results) {
            const SampleType type = result->type;
            for (int64_t column = 0; column < result->columns(); ++column) {
                const std::vector<char> bytes = result->read(column * result->rows() + first, count, type);
                for (int64_t part = 0; part < count * type.parts; ++part) {
                    (lines[part / type.parts] += part_text(&bytes[part * type.part_bytes], type)) += ',';
                }
            }
        }
        for (std::string& line : lines) {
            line.back() = '\n';
            write_bytes(file, line.data(), line.size());
        }
    }

    const Labels& labels_;
    bool has_headings_ = false;
};

}  // namespace

// A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe makes it text.
std::string csv_cell(std::string text) {
    const size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
    if (text.find_first_of(",;\"") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::unique_ptr<Writer> csv_writer(const Labels& labels) { return std::make_unique<CsvWriter>(labels); }

}  // namespace cli
