// A result for people.
#include <fmt/core.h>

#include "output/writer.hpp"

namespace cli {
namespace {

// Of an abridged axis, this many are printed at each end.
constexpr int64_t printed_ends = 3;

std::string element_text(const Result& result, int64_t element) {
    const std::vector<char> bytes = result.read(element, 1, result.type);
    if (!result.type.is_complex()) return part_text(bytes.data(), result.type);
    const std::string imaginary = part_text(&bytes[result.type.part_bytes], result.type);
    return fmt::format("{}{}{}j", part_text(bytes.data(), result.type), imaginary[0] == '-' ? "" : "+", imaginary);
}

void print_from(std::FILE* file, const Result& result, size_t axis, int64_t first, const std::string& label) {
    const int64_t length = result.shape[axis];
    const bool innermost = axis + 1 == result.shape.size();
    if (innermost) fmt::print(file, "{}", label);
    for (int64_t i = 0; i < length; ++i) {
        if (result.size() > most_printed && i == printed_ends && length > 2 * printed_ends) {
            fmt::print(file, "{}", innermost ? "  ..." : "...\n");
            i = length - printed_ends;
        }
        const int64_t index = first * length + i;
        if (innermost) {
            fmt::print(file, "  {}", element_text(result, index));
        } else {
            print_from(file, result, axis + 1, index, fmt::format("{}[{}]", label, i));
        }
    }
    if (innermost) fmt::print(file, "\n");
}

}  // namespace

void print_result(std::FILE* file, const Result& result) {
    fmt::print(file, "{}{}\n", result.heading(), result.size() > most_printed ? "; --output writes all of it" : "");
    if (result.shape.empty()) return fmt::print(file, "  {}\n", element_text(result, 0));
    if (result.size() > 0) print_from(file, result, 0, 0, "");
}

}  // namespace cli
