#include "blas/tilings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clw::blas {
namespace {

constexpr int64_t large_tile = 128 * 128;

std::vector<Tiling> single_tilings(bool large) {
    if (large) return {{128, 64, 64, 32, 16}, {64, 64, 64, 32, 16}, {128, 128, 128, 32, 8}, {128, 128, 64, 32, 8}};
    return {{64, 64, 64, 32, 16}, {64, 64, 32, 32, 16}};
}

std::vector<Tiling> double_tilings(int tensor_rows, bool large) {
    std::vector<Tiling> tilings;
    if (large && tensor_rows == 16) tilings.push_back({128, 64, 32, 32, 16, tensor_rows});
    for (int rows = tensor_rows; rows >= 8; rows /= 2) {
        tilings.push_back({64, 64, 32, 32, 16, rows});
        tilings.push_back({96, 64, 48, 32, 16, rows});
    }
    tilings.push_back({64, 64, 32, 32, 8});
    tilings.push_back({64, 64, 32, 16, 8});
    return tilings;
}

// With fewer sums a work-item.
Tiling light_tiling(ElementType type, bool large) {
    return is_double(type) ? Tiling{64, 64, 32, 16, 8}
           : large         ? Tiling{128, 128, 64, 32, 8}
                           : Tiling{64, 64, 32, 32, 8};
}

// Two vectors of sums a row. With the factors, 6 rows fill 16 registers and 12 rows fill AVX-512's 32.
std::vector<Tiling> cpu_tilings(ElementType type, int vector_bytes) {
    const int64_t real_bytes = info(info(type).part).bytes;
    const int64_t columns = 512 / real_bytes, lanes = vector_bytes / real_bytes;
    const int64_t rows = vector_bytes == 64 ? 12 : 6;
    return {{48, columns, rows, 2 * lanes}, {48, columns, rows * 2 / 3, 2 * lanes}, {96, 2 * columns, rows, 2 * lanes}};
}

}  // namespace

std::string Tiling::name() const {
    const std::string tensor = tensor_rows > 0 ? fmt::format(" tensor {}", tensor_rows) : "";
    return fmt::format("{}x{}{} by {}x{}{}", rows, columns, stage > 1 ? fmt::format("x{}", stage) : "", part_rows,
                       part_columns, tensor);
}

int64_t Tiling::local_bytes(ElementType type, Schedule schedule) const {
    const int64_t real_bytes = info(info(type).part).bytes;
    if (schedule == Schedule::cpu) return rows * columns * real_bytes;
    return 2 * stage * (rows + columns) * real_bytes;
}

bool is_large(const Extent& extent, ElementType type, const DeviceLimits& limits) {
    return extent.batch * extent.rows * extent.columns * (is_complex(type) ? 2 : 1) >=
           3 * limits.compute_units * large_tile / 2;
}

std::vector<Tiling> tilings_for(const Extent& extent, ElementType type, const DeviceLimits& limits,
                                const Traits& traits) {
    const bool on_cpu = limits.schedule == Schedule::cpu, large = is_large(extent, type, limits);
    std::vector<Tiling> tilings = on_cpu            ? cpu_tilings(type, traits.vector_bytes)
                                  : is_double(type) ? double_tilings(traits.tensor_rows, large)
                                                    : single_tilings(large);
    if (!on_cpu && limits.spares_registers()) {
        const Tiling light = light_tiling(type, large && limits.maker == Maker::amd);
        const auto is_light = [&](const Tiling& tiling) { return tiling.name() == light.name(); };
        tilings.erase(std::remove_if(tilings.begin(), tilings.end(), is_light), tilings.end());
        tilings.insert(tilings.begin(), light);
    }
    const auto too_big = [&](const Tiling& tiling) {
        return tiling.local_bytes(type, limits.schedule) > limits.local_memory_bytes ||
               (!on_cpu && tiling.gpu_group_size() > limits.max_group_size);
    };
    tilings.erase(std::remove_if(tilings.begin(), tilings.end(), too_big), tilings.end());
    return tilings;
}

}  // namespace clw::blas
