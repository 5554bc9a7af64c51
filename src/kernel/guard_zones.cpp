#include "kernel/guard_zones.hpp"

#include <algorithm>
#include <random>

#include "core/text.hpp"
#include "runtime/transfer.hpp"

namespace clw {
namespace {

// A zone is as long as its array, in whole grains, which suit any device's alignment.
constexpr int64_t grain = 64 << 10;
constexpr int64_t max_grains = 256;
constexpr int64_t word_bytes = sizeof(uint64_t);

// Random, but near 1 when read as floats or as a double, so that a kernel's sums and products change it.
std::vector<uint64_t> make_pattern(int64_t bytes, uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<uint64_t> words(bytes / word_bytes + 1);
    for (uint64_t& word : words) word = (random() & 0x001FFFFF00FFFFFFU) | 0x3FE000003F000000U;
    return words;
}

int64_t divide_down(int64_t value, int64_t divisor) {
    return value < 0 ? -divide_up(-value, divisor) : value / divisor;
}

}  // namespace

GuardZones::GuardZones(Context& context, const Array& array, uint64_t seed)
    : zone_bytes_(std::clamp<int64_t>(divide_up(array.bytes(), grain), 1, max_grains) * grain),
      pattern_(make_pattern(zone_bytes_, seed)),
      inside_{context.pool().allocate(array.bytes() + 2 * zone_bytes_), array.type, dense_layout(array.shape())} {
    inside_.layout.offset = zone_bytes_ / info(array.type).bytes;
    for (const int64_t start : {int64_t{0}, zone_bytes_ + array.bytes()}) {
        upload(context, *inside_.storage, start, pattern_at(start), zone_bytes_);
    }
}

const std::byte* GuardZones::pattern_at(int64_t start) const {
    return reinterpret_cast<const std::byte*>(pattern_.data()) + start % word_bytes;
}

std::string GuardZones::damage(Context& context, const UserParameter& parameter) const {
    std::vector<std::string> places;
    Bytes zone(zone_bytes_);
    for (const int64_t start : {int64_t{0}, zone_bytes_ + inside_.bytes()}) {
        download(context, *inside_.storage, start, zone.data(), zone_bytes_);
        const std::byte* expected = pattern_at(start);
        const int64_t first = std::mismatch(zone.begin(), zone.end(), expected).first - zone.begin();
        if (first == zone_bytes_) continue;
        int64_t last = zone_bytes_ - 1;
        while (zone[last] == expected[last]) --last;
        const auto element = [&](int64_t byte) {
            return fmt::format("{}[{}]", parameter.name, divide_down(start + byte - zone_bytes_, parameter.type.bytes));
        };
        places.push_back(element(first) == element(last) ? element(first) : element(first) + " to " + element(last));
    }
    if (places.empty()) return {};
    return fmt::format("the argument `{}` has {} elements, but the kernel wrote {}", describe(parameter),
                       inside_.bytes() / parameter.type.bytes, join(places, " and "));
}

}  // namespace clw
