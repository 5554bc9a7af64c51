#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace clw {

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string tidy(const std::string& text) { return std::string(trim(text.substr(0, text.find('\0')))); }

std::string fold(std::string_view text) {
    std::string folded(trim(text));
    for (char& c : folded) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return folded;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (size_t i = 0; i < parts.size(); ++i) joined.append(i == 0 ? "" : separator).append(parts[i]);
    return joined;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        parts.emplace_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
    }
    return parts;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

bool is_rounded_whole_number(std::string_view text, double parsed) {
    text = trim(text);
    const size_t point = std::min(text.find('.'), text.size());
    if (text.find_first_not_of('0', point + 1) != std::string_view::npos) return false;
    std::string_view digits = text.substr(0, point);
    digits.remove_prefix(std::min(digits.find_first_not_of("-0"), digits.size()));
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return false;
    return digits != fmt::format("{:.0f}", std::abs(parsed));
}

std::string describe_bytes(double bytes) {
    constexpr double mib = 1 << 20;
    constexpr double gib = 1 << 30;
    if (bytes < mib) return fmt::format("{:.0f} bytes", bytes);
    return fmt::format("{:.0f} bytes ({:.1f} {})", bytes, bytes / (bytes < gib ? mib : gib),
                       bytes < gib ? "MiB" : "GiB");
}

std::string_view cut_text(std::string_view text, size_t bytes) {
    if (text.size() <= bytes) return text;
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) --bytes;
    return text.substr(0, bytes);
}

}  // namespace clw
