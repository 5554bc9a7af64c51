#include "input/cells.hpp"

#include <algorithm>
#include <charconv>

#include "error.hpp"
#include "input/options.hpp"
#include "text.hpp"

namespace cli {

std::optional<std::string_view> Lines::next() {
    constexpr int64_t longest_line = 4 << 20;
    const int64_t rest = file_->size() - position_;
    if (rest == 0) return std::nullopt;
    ++number_;
    for (int64_t reach = 1024; reach <= longest_line; reach *= 4) {
        const std::string_view text = file_->view(position_, std::min(reach, rest));
        const size_t end =
            std::find_if(text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r'; }) -
            text.begin();
        if (end + 1 >= text.size() && reach < rest) continue;
        position_ += std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
        return text.substr(0, end);
    }
    fail("line {} of {} is longer than {}. Give --layout planar if each row is a channel", number_, file_->name(),
         bytes_text(longest_line));
}

void split_cells(std::string_view line, char separator, Cells& cells) {
    const auto parts = [separator](char letter) { return letter == separator || (separator == ' ' && letter == '\t'); };
    cells.clear();
    // One more than the limit lets the caller see that it is passed.
    for (size_t start = 0; start < line.size() && cells.size() <= max_channels;) {
        while (start < line.size() && (line[start] == ' ' || (separator == ' ' && line[start] == '\t'))) ++start;
        size_t end = start;
        for (bool inside = start < line.size() && line[start] == '"'; inside && ++end < line.size();) {
            if (line[end] == '"') inside = line.substr(++end, 1) == "\"";
        }
        while (end < line.size() && !parts(line[end])) ++end;
        std::string_view cell = trimmed(line.substr(start, end - start));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        cells.push_back(cell);
        start = end + 1;
    }
    while (!cells.empty() && cells.size() <= max_channels && cells.back().empty()) cells.pop_back();
}

std::optional<double> cell_number(std::string_view cell, char decimal) {
    constexpr std::string_view typographic_minus = "−";
    const bool is_negative = starts_with(cell, typographic_minus);
    const size_t sign = is_negative ? typographic_minus.size() : starts_with(cell, "+");
    cell.remove_prefix(sign);
    if (cell.empty() || (sign > 0 && cell[0] == '-')) return std::nullopt;
    if (decimal == ',' && cell.find('.') != std::string_view::npos) return std::nullopt;
    char copy[64];
    if (const size_t comma = decimal == '.' ? std::string_view::npos : cell.find(','); comma < sizeof copy) {
        if (cell.copy(copy, sizeof copy) < cell.size()) return std::nullopt;
        copy[comma] = '.';
        cell = {copy, cell.size()};
    }
    double number = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    if (error != std::errc() || end != cell.data() + cell.size()) return std::nullopt;
    return is_negative ? -number : number;
}

std::optional<double> cell_clock(std::string_view cell) {
    const size_t colon = cell.find(':');
    if (colon == std::string_view::npos || colon + 5 >= cell.size() || cell[colon + 3] != ':') return std::nullopt;
    const size_t start = cell.find_last_of(" T", colon) + 1;
    if (cell.find_first_not_of("0123456789-/. T") != colon) return std::nullopt;
    const size_t end = std::min(cell.find_first_not_of("0123456789.,", colon + 4), cell.size());
    const auto hours = cell_number(cell.substr(start, colon - start), '.');
    const auto minutes = cell_number(cell.substr(colon + 1, 2), '.');
    const auto seconds = cell_number(cell.substr(colon + 4, end - colon - 4), 0);
    if (!hours || !minutes || !seconds) return std::nullopt;
    const std::string_view after = trimmed(cell.substr(end));
    const double shift = after == "PM" && *hours < 12 ? 12 : after == "AM" && *hours == 12 ? -12 : 0;
    if (!is_among(after, {"", "Z", "AM", "PM"}) && after[0] != '+' && after[0] != '-') return std::nullopt;
    return ((*hours + shift) * 60 + *minutes) * 60 + *seconds;
}

}  // namespace cli
