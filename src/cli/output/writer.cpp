#include "output/writer.hpp"

#include <cmath>
#include <cstring>

#include "error.hpp"
#include "text.hpp"

namespace cli {

std::vector<std::string> Labels::column_names(const Results& results) const {
    std::vector<std::string> own;
    for (const Result* result : results) {
        for (int64_t column = 0; column < result->columns(); ++column) own.push_back(result->column_name(column));
    }
    return instead_of(own);
}

std::vector<std::string> Labels::instead_of(const std::vector<std::string>& own) const {
    if (names.empty() || names.size() == own.size()) return names.empty() ? own : names;
    fail("--names gives {} for {}", counted(names.size(), "name"), counted(own.size(), "channel"));
}

std::string part_text(const char* bytes, SampleType type) {
    return visit_part(type, [bytes](auto value) -> std::string {
        std::memcpy(&value, bytes, sizeof value);
        if constexpr (std::is_floating_point_v<decltype(value)>) {
            if (std::isnan(value)) return "NaN";
            if (std::isinf(value)) return value < 0 ? "-Inf" : "Inf";
        }
        return fmt::format("{}", +value);
    });
}

void write_elements(std::FILE* file, const Result& result, int64_t first, int64_t count, SampleType as) {
    for (int64_t done = 0; done < count; done += elements_at_once) {
        const std::vector<char> bytes = result.read(first + done, std::min(elements_at_once, count - done), as);
        write_bytes(file, bytes.data(), bytes.size());
    }
}

}  // namespace cli
