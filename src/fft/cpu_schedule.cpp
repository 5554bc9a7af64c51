#include "fft/cpu_schedule.hpp"

#include <algorithm>

#include "fft/host_math.hpp"
#include "fft/radices.hpp"

namespace clw {
namespace {

constexpr int64_t vector_bytes = 32;
constexpr int64_t most_vectors = 8192;  // two buffers of them are 1 MiB
constexpr int largest_radix = 8;        // its 16 vectors are all the registers that AVX2 has
constexpr int largest_prime = 13;
// Room for a real signal's last bin. They also start the buffers, and their halves, in different sets of the cache.
constexpr int64_t spare_vectors = 10;

}  // namespace

std::optional<CpuSchedule> cpu_schedule(const FftTarget& target, const KernelForm& form) {
    const int64_t lanes = vector_bytes / info(info(target.type).part).bytes;
    const bool fills_lanes = form.length % lanes == 0 && form.length >= lanes * lanes;
    const bool rows_in_lanes = !fills_lanes || (form.is_across() && form.length <= most_vectors);
    const int64_t vectors = rows_in_lanes ? form.length : form.length / lanes;
    if (vectors > most_vectors || largest_prime_factor(form.length) > largest_prime) return std::nullopt;
    const int largest = target.style.largest_radix != 0 ? target.style.largest_radix : largest_radix;
    return CpuSchedule{lanes, rows_in_lanes, radix_choices(vectors, largest).front(), vectors + spare_vectors};
}

Operand lane_joins(Recipe& recipe, ElementType type, int64_t length, int64_t lanes) {
    const int64_t vectors = length / lanes, blocks = divide_up(vectors, lanes);
    return recipe.table("lane joins of " + std::to_string(length), info(type).part, {blocks, lanes - 1, 2, lanes}, [=] {
        HostValues parts;
        for (int64_t block = 0; block < blocks; ++block) {
            const int64_t first = std::min(block * lanes, vectors - lanes);
            for (int64_t lane = 1; lane < lanes; ++lane) {
                for (int64_t k = first; k < first + lanes; ++k) parts.emplace_back(unit_root(lane * k, length).real());
                for (int64_t k = first; k < first + lanes; ++k) parts.emplace_back(unit_root(lane * k, length).imag());
            }
        }
        return parts;
    });
}

}  // namespace clw
