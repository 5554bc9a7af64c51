#include "input/csv_layout.hpp"

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

using TextLines = std::vector<std::string>;

constexpr const char* decimal_digits = "0123456789";

bool has_any(std::string_view text, std::string_view letters) { return text.find_first_of(letters) != text.npos; }
bool has_only(std::string_view text, std::string_view letters) {
    return !text.empty() && text.find_first_not_of(letters) == text.npos;
}

// The last few that hold a digit. Unlike the first, those are nearly always samples.
std::vector<std::string_view> telling_lines(const TextLines& lines) {
    std::vector<std::string_view> found;
    for (auto line = lines.rbegin(); line != lines.rend() && found.size() < 5; ++line) {
        if (has_any(*line, decimal_digits) && !is_comment(*line)) found.emplace_back(*line);
    }
    return found;
}

// The one that gives the most numbers and the least other text, in the most lines.
char find_separator(const TextLines& lines) {
    char best = ',';
    std::pair<int, int64_t> best_score = {0, 0};
    const std::vector<std::string_view> telling = telling_lines(lines);
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        std::pair<int, int64_t> score = {0, 0};
        for (const std::string_view line : telling) {
            const Cells cells = csv_cells(line, separator);
            const int64_t values = std::count_if(cells.begin(), cells.end(), is_value);
            const int64_t filled = cells.size() - std::count(cells.begin(), cells.end(), "");
            if (values > 0) score = {1, score.second + 2 * values - filled};
        }
        if (score > best_score) std::tie(best, best_score) = std::pair(separator, score);
    }
    return best;
}

// Of the telling lines, the most common pattern of numbers; and of two as common, that with more.
std::vector<bool> find_numeric(const TextLines& lines, char separator) {
    std::vector<std::vector<bool>> patterns;
    for (const std::string_view line : telling_lines(lines)) {
        std::vector<bool> pattern;
        for (const std::string_view cell : csv_cells(line, separator)) pattern.push_back(is_value(cell));
        if (std::count(pattern.begin(), pattern.end(), true) > 0) patterns.push_back(pattern);
    }
    // Where there are few samples, the others are lines of the preamble, which start with a name.
    const auto rank = [&](const std::vector<bool>& pattern) {
        const bool is_last = pattern == patterns.front() && pattern[0];
        return std::pair(std::count(patterns.begin(), patterns.end(), pattern) + (is_last ? 4 : 0),
                         std::count(pattern.begin(), pattern.end(), true));
    };
    const auto best = std::max_element(patterns.begin(), patterns.end(),
                                       [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return best == patterns.end() ? std::vector<bool>() : *best;
}

// What a line has in the columns of numbers.
struct RowCensus {
    size_t values = 0, words = 0, spoilt = 0, empty = 0;
    bool is_setting = false;

    RowCensus(const std::string& line, const CsvLayout& layout) {
        const Cells cells = is_comment(line) ? Cells() : csv_cells(line, layout.separator);
        for (size_t column = 0; column < layout.numeric.size(); ++column) {
            const std::string_view cell = cell_at(cells, column);
            if (layout.numeric[column])
                ++(cell.empty() ? empty : is_value(cell) ? values : is_spoilt_number(cell) ? spoilt : words);
        }
        is_setting = cli::is_setting(cells);
    }
    bool is_blank() const { return values + words + spoilt == 0; }
    bool is_complete() const { return words + spoilt + empty == 0; }
    bool is_heading() const { return values + spoilt + empty == 0; }
};

// ",0,1,2", as pandas heads an index and columns that have no names.
bool numbers_its_columns(const Cells& cells) {
    for (size_t column = 1; column < cells.size(); ++column) {
        if (cells[column] != std::to_string(column - 1)) return false;
    }
    return cells.size() > 1 && cells[0].empty();
}

// A faulty row at the top is a row all the same, so that it is reported and not dropped.
size_t find_first_row(const TextLines& lines, const CsvLayout& layout) {
    size_t first = 0;
    while (first < lines.size() && !RowCensus(lines[first], layout).is_complete()) ++first;
    for (size_t index = first; index-- > 0;) {
        const RowCensus row(lines[index], layout);
        if (is_missing_value(lines[index], layout.numeric.size())) first = index;
        if (row.is_blank()) continue;
        if (index == 0 && numbers_its_columns(csv_cells(lines[0], layout.separator))) break;
        const bool under_heading = index > 0 && RowCensus(lines[index - 1], layout).is_heading();
        if (row.is_setting || (row.words > 0 && !(under_heading && row.values >= row.words))) break;
        // A date or a count alone, above a table of several columns.
        if (row.values + row.spoilt == 1 && row.empty > 0 && lines[index].find(layout.separator) == std::string::npos)
            break;
        first = index;
    }
    return first;
}

// "1,5" is two whole numbers, or one with a decimal comma.
void settle_lone_comma(const TextLines& lines, CsvLayout& layout, const InputOptions& options,
                       const std::string& name) {
    if (layout.separator != ',' || options.separator || options.decimal == '.') return;
    bool proves_decimal = options.decimal == ',';
    std::string_view example;
    for (size_t index = layout.first_row; index < lines.size(); ++index) {
        const std::string_view line = trimmed(lines[index]);
        if (line.empty() || is_comment(line)) continue;
        if (!cell_number(line, ',')) return;
        const size_t comma = line.find(',');
        if (comma == line.npos || comma + 1 == line.size()) continue;
        example = line;
        proves_decimal |= starts_with(line, "-0,") || (line[comma + 1] == '0' && comma + 2 < line.size());
    }
    const bool has_two_names = layout.first_row > 0 && csv_cells(lines[layout.first_row - 1], ',').size() >= 2;
    if (example.empty() || (has_two_names && options.decimal != ',')) return;
    if (!proves_decimal) {
        fail("{} has lines such as {}, which may be two numbers or one. Give --separator comma, or --decimal comma",
             name, in_quotes(example));
    }
    layout.separator = ';';
    layout.numeric = {true};
}

// Decimal commas between commas give each row more cells than there are headings.
void require_a_heading_each(const TextLines& lines, const CsvLayout& layout, const std::string& name) {
    if (layout.separator != ',' || layout.first_row == 0 || layout.first_row == lines.size()) return;
    const std::string& above = lines[layout.first_row - 1];
    const Cells headings = csv_cells(above, ',');
    const size_t named = std::count(above.begin(), above.end(), ',') + 1;
    const bool is_short = headings.size() > 1 && named < layout.numeric.size() && layout.numeric.back();
    if (!is_short || is_comment(above) || is_setting(headings) ||
        std::any_of(headings.begin(), headings.end(), is_value))
        return;
    fail(
        "{} has {} headings in line {}, and {} cells in its rows, as if its numbers held commas. If it is right, give "
        "--separator comma",
        name, headings.size(), layout.first_row, layout.numeric.size());
}

// As in 1,234 or -12.500.
bool may_be_thousands(std::string_view cell, size_t mark) {
    const std::string_view whole = cell.substr(cell[0] == '-', mark - (cell[0] == '-'));
    return has_only(whole, decimal_digits) && whole.size() <= 3 && whole[0] != '0' && cell.size() == mark + 4 &&
           has_only(cell.substr(mark + 1), decimal_digits);
}

char find_decimal(const TextLines& lines, const CsvLayout& layout, const std::string& name) {
    int64_t points = 0, commas = 0;
    std::string doubtful;
    bool is_proven = false;
    std::vector<bool> has_mark(layout.numeric.size()), has_none(layout.numeric.size());
    for (size_t index = layout.first_row; index < lines.size(); ++index) {
        const Cells cells = csv_cells(lines[index], layout.separator);
        for (size_t column = 0; column < std::min(cells.size(), layout.numeric.size()); ++column) {
            const std::string_view cell = cells[column];
            if (!cell_number(cell, 0)) continue;
            const size_t mark = cell.find_first_of(".,");
            (mark == cell.npos ? has_none : has_mark)[column] = true;
            if (mark == cell.npos) continue;
            const bool may_group = may_be_thousands(cell, mark) && !(cell[mark] == '.' && layout.separator != ';');
            // One certain mark outweighs any number of doubtful ones.
            (cell[mark] == '.' ? points : commas) += may_group ? 1 : int64_t{1} << 32;
            is_proven = is_proven || !may_group;
            if (has_none[column] && doubtful.empty()) doubtful = cell;
        }
    }
    for (size_t column = 0; column < has_mark.size() && !is_proven; ++column) {
        if (!has_mark[column] || !has_none[column]) continue;
        fail(
            "{} has numbers{} whose {} may be decimal or may part thousands. Give --decimal if it is decimal; else "
            "save "
            "the file without separators of thousands",
            name, doubtful.empty() ? "" : ", such as " + doubtful + ",", commas > points ? "comma" : "point");
    }
    return commas > points ? ',' : points > 0 || layout.separator == ',' ? '.' : '\0';
}

}  // namespace

bool is_spoilt_number(std::string_view cell) {
    if (is_among(folded(cell), {"n/a", "na", "null", "none", "?"}) ||
        (cell.size() > 2 && cell[0] == '#' && has_any(cell, "/!?"))) {
        return true;
    }
    // As in "about 1.5", or in digits of full width.
    const std::string_view after_word = cell.substr(cell.find_first_of(" :=") + 1);
    if ((has_any(after_word, ".,") && cell_number(after_word, 0) && !has_any(cell, ":=")) ||
        (cell >= "０" && cell < "："))
        return true;
    const auto is_word = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    return has_any(cell, decimal_digits) && std::none_of(cell.begin(), cell.end(), is_word);
}

bool is_comment(std::string_view line) {
    // A spreadsheet's errors start so too.
    return starts_with(line, "#") && !starts_with(line, "#N/A") &&
           !is_among(line.substr(0, line.find_first_of("!?")), {"#DIV/0", "#VALUE", "#REF", "#NUM", "#NAME", "#NULL"});
}

Cells csv_cells(std::string_view line, char separator) {
    Cells cells;
    split_cells(line.substr(is_comment(line)), separator, cells);
    return cells;
}

CsvLayout find_layout(const TextLines& lines, const InputOptions& options, const std::string& name) {
    const size_t skipped = std::min<size_t>(options.skip_rows.value_or(0), lines.size());
    const TextLines body(lines.begin() + skipped, lines.end());
    CsvLayout layout;
    layout.separator = options.separator ? options.separator : find_separator(body);
    layout.numeric = find_numeric(body, layout.separator);
    if (layout.numeric.empty()) {
        fail(
            "{} has no row of numbers in its first {}. --skip-rows passes over a longer preamble, and --separator "
            "names the mark between columns",
            name, counted(lines.size(), "line"));
    }
    layout.first_row = options.skip_rows ? skipped : find_first_row(lines, layout);
    settle_lone_comma(lines, layout, options, name);
    if (!options.separator) require_a_heading_each(lines, layout, name);
    layout.decimal = options.decimal ? options.decimal : find_decimal(lines, layout, name);
    return layout;
}

}  // namespace cli
