// Text helpers that do not depend on the process's locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clw {

std::string_view trim(std::string_view text);
// A driver's string, without the spaces and terminators that pad it.
std::string tidy(const std::string& text);
// Trimmed and in lower case: the form in which names are compared.
std::string fold(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// A separator at the very end starts no further part.
std::vector<std::string> split(std::string_view text, char separator);
std::optional<double> parse_number(std::string_view text);
// Whether the text is a whole number in digits, such as "-12" or "12.0", and `parsed` is not exactly that number.
bool is_rounded_whole_number(std::string_view text, double parsed);
// "1610612736 bytes (1.5 GiB)"
std::string describe_bytes(double bytes);
// The longest start of UTF-8 text that has at most `bytes` bytes and ends on a character boundary.
std::string_view cut_text(std::string_view text, size_t bytes);

}  // namespace clw
