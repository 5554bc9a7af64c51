// Text from users and drivers, and numbers for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

// Valid UTF-8 on one line, safe for a terminal and legal in XML: all else becomes U+FFFD.
std::string printable(const std::string& text);
std::vector<std::string> split(const std::string& text, char separator);

// A finite number with a decimal point, which may end in k, M or G (powers of 1000).
std::optional<double> parse_number(const std::string& text);
// Whether the text is a whole number in digits, such as "-12", "12.0" or "12k", and `parsed` is not exactly that
// number.
bool is_rounded_whole_number(const std::string& text, double parsed);
// As parse_number, if it is a whole number within these bounds.
std::optional<int64_t> parse_integer(const std::string& text, int64_t least, int64_t most);
// Where `typed` is among the names, ignoring letter case, spaces, - and _. Else a UsageError that lists them.
size_t index_of_name(const std::vector<std::string>& names, const std::string& typed);

// "1.5 GiB"
std::string bytes_text(double bytes);
// "1 frame", "2 frames"
std::string counted(long long count, const std::string& noun);

}  // namespace cli
