// Text from users and drivers, and numbers for people.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

// Valid UTF-8 on one line, safe for a terminal and legal in XML: all else becomes U+FFFD.
std::string printable(const std::string& text);
// At most this many characters. The middle goes, since files and channels tend to differ at their ends.
std::string shortened(const std::string& text, size_t most);
// A file's text for a message: printable, short, and in quotation marks.
std::string in_quotes(std::string_view text);
// In lower case, and without spaces, - and _.
std::string folded(std::string_view name);
std::string_view trimmed(std::string_view text);
// ".csv", in lower case; or "".
std::string extension_of(const std::string& path);
inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }
inline bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}
std::vector<std::string> split(const std::string& text, char separator);

// A finite number with a decimal point, which may end in k, M or G (powers of 1000).
std::optional<double> parse_number(const std::string& text);
// Whether the text is a whole number in digits, such as "-12", "12.0" or "12k", and `parsed` is not exactly that
// number.
bool is_rounded_whole_number(const std::string& text, double parsed);
// As parse_number, if it is a whole number within these bounds.
std::optional<int64_t> parse_integer(const std::string& text, int64_t least, int64_t most);
// As parse_integer and parse_number, for an option's value. Else a UsageError that gives the bounds.
int64_t typed_integer(const std::string& text, int64_t least, int64_t most);
double typed_number(const std::string& text, double least, double most);
// Where `typed` is among the names, ignoring letter case, spaces, - and _. Else a UsageError that lists them.
size_t index_of_name(const std::vector<std::string>& names, const std::string& typed);

// "1.5 GiB"
std::string bytes_text(double bytes);
// "1 frame", "2 frames"
std::string counted(long long count, const std::string& noun);

}  // namespace cli
