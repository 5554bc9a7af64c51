#include "text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "error.hpp"

namespace cli {
namespace {

// The length in bytes of the control character or non-character that valid UTF-8 starts with, or 0.
size_t unprintable_length(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < ' ' || text[0] == '\x7F') return 1;
    if (text[0] == '\xC2' && static_cast<unsigned char>(text[1]) < 0xA0) return 2;
    return text.substr(0, 3) == "\xEF\xBF\xBE" || text.substr(0, 3) == "\xEF\xBF\xBF" ? 3 : 0;
}

}  // namespace

std::string folded(std::string_view name) {
    std::string result;
    for (const unsigned char letter : name) {
        if (letter != ' ' && letter != '-' && letter != '_') result.push_back(static_cast<char>(std::tolower(letter)));
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string extension_of(const std::string& path) {
    const size_t point = path.find_last_of("./\\");
    std::string extension = point == std::string::npos || path[point] != '.' ? "" : path.substr(point);
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

std::string shortened(const std::string& text, size_t most) {
    std::vector<size_t> starts;
    for (size_t i = 0; i < text.size(); ++i) {
        if ((text[i] & 0xC0) != 0x80) starts.push_back(i);
    }
    if (starts.size() <= most) return text;
    return text.substr(0, starts[(most - 1) / 2]) + "…" + text.substr(starts[starts.size() - most / 2]);
}

std::string in_quotes(std::string_view text) { return '"' + shortened(printable(std::string(text)), 60) + '"'; }

std::string printable(const std::string& text) {
    using nlohmann::json;
    const auto valid = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
    std::string result;
    for (std::string_view rest = valid; !rest.empty();) {
        const size_t length = unprintable_length(rest);
        result += length > 0 ? "\xEF\xBF\xBD" : rest.substr(0, 1);
        rest.remove_prefix(std::max<size_t>(length, 1));
    }
    return result;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        const size_t first = std::min(text.find_first_not_of(' ', start), end);
        parts.push_back(text.substr(first, end - first));
        start = end + 1;
    }
    return parts;
}

std::optional<double> parse_number(const std::string& text) {
    // The suffix becomes an exponent, since 1.001 * 1000 is not 1001 in binary.
    const size_t suffix = text.empty() ? std::string::npos : std::string_view("kMG").find(text.back());
    const std::string plain =
        suffix == std::string::npos ? text : fmt::format("{}e{}", text.substr(0, text.size() - 1), 3 * (suffix + 1));
    double number = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
    if (error != std::errc() || end != plain.data() + plain.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

bool is_rounded_whole_number(const std::string& text, double parsed) {
    const size_t suffix = text.empty() ? std::string::npos : std::string_view("kMG").find(text.back());
    const size_t shift = suffix == std::string::npos ? 0 : 3 * (suffix + 1);
    std::string digits = text.substr(0, text.size() - (shift > 0)) + std::string(shift, '0');
    if (digits.find_first_not_of("-.0123456789") != std::string::npos) return false;
    if (const size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        if (digits.find_first_not_of('0', point + shift) != std::string::npos) return false;
        digits.resize(point + shift);
    }
    digits.erase(0, digits.find_first_not_of("-0"));
    return !digits.empty() && digits != fmt::format("{:.0f}", std::abs(parsed));
}

std::optional<int64_t> parse_integer(const std::string& text, int64_t least, int64_t most) {
    const double number = parse_number(text).value_or(NAN);
    if (number != std::floor(number) || number < least || number > most) return std::nullopt;
    return static_cast<int64_t>(number);
}

int64_t typed_integer(const std::string& text, int64_t least, int64_t most) {
    const std::optional<int64_t> number = parse_integer(text, least, most);
    if (!number) fail<UsageError>("use a whole number from {} to {}", least, most);
    return *number;
}

double typed_number(const std::string& text, double least, double most) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number < least || *number > most) {
        fail<UsageError>("use a number from {:g} to {:g}, written like 2.5, 48k or 1e6", least, most);
    }
    return *number;
}

size_t index_of_name(const std::vector<std::string>& names, const std::string& typed) {
    for (size_t i = 0; i < names.size(); ++i) {
        if (folded(names[i]) == folded(typed)) return i;
    }
    fail<UsageError>("use one of {}", fmt::join(names, ", "));
}

std::string bytes_text(double bytes) {
    constexpr const char* units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < std::size(units); ++unit) bytes /= 1024;
    return fmt::format("{:g} {}", std::round(bytes * 10) / 10, units[unit]);
}

std::string counted(long long count, const std::string& noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace cli
