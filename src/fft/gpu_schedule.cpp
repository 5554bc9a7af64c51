#include "fft/gpu_schedule.hpp"

#include <algorithm>
#include <numeric>

#include "codegen/division.hpp"
#include "fft/radices.hpp"

namespace clw {
namespace {

constexpr int64_t bank_bytes = 128;    // of one round of local memory's banks
constexpr int64_t most_threads = 512;  // leaves each work-item 128 registers on a GPU with 64 K of them
constexpr int64_t warp = 32;
constexpr int64_t sector_bytes = 32;         // the least that memory reads or writes
constexpr int64_t largest_tile_prime = 127;  // its sums cost about as much as Bluestein's algorithm
constexpr int usual_values = 16;
constexpr int64_t amd_bytes_per_item = 85;  // of local memory, which leaves each of its SIMD units three waves

int64_t max_threads(const FftTarget& target) { return std::min(target.limits.max_group_size, most_threads); }
// A work-item of Intel's has 512 bytes of registers at best.
int max_values(const FftTarget& target) {
    return (target.limits.maker == Maker::intel ? 128 : 256) / static_cast<int>(info(target.type).bytes);
}

// A real signal's rows are half as wide as its pairs. Longer runs have fewer lines of memory to share with other
// groups.
int64_t rows_across(const FftTarget& target, const KernelForm& form) {
    if (!form.is_across()) return 1;
    return target.style.across_bytes * (form.splits_real || form.stores_off_lines ? 2 : 1) / info(target.type).bytes;
}

int64_t held(int64_t length, int radix, int64_t threads) { return divide_up(length / radix, threads) * radix; }

// The count of work-items that idle least over all passes. Of equals, more of them along a row, fewer across.
bool choose_threads(RegisterSchedule& schedule, const FftTarget& target, const KernelForm& form, int64_t most) {
    // Rounding up to whole butterflies may take an eighth more registers than the longest power of two.
    const int64_t most_in_group = max_values(target) * max_threads(target) * 9 / 8;
    int64_t least_cost = 0;
    for (int64_t threads = 1; threads <= std::min(most, form.length); ++threads) {
        int64_t values = 0;
        int64_t cost = 0;
        for (const int radix : schedule.radices) {
            values = std::max(values, held(form.length, radix, threads));
            cost += held(form.length, radix, threads) * threads;
        }
        if (values > max_values(target) || values * threads > most_in_group) continue;
        cost *= std::max<int64_t>(values, usual_values);
        if (least_cost != 0 && (cost > least_cost || (cost == least_cost && form.is_across()))) continue;
        least_cost = cost;
        schedule.threads = threads;
        schedule.values = values;
    }
    return least_cost != 0;
}

// The words that a row needs in the exchanges between these passes.
int64_t exchanged_words(const RegisterSchedule& schedule, const std::vector<int>& radices, int64_t length) {
    int64_t words = 1;
    int64_t span = 1;
    for (size_t pass = 0; pass + 1 < radices.size(); span *= radices[pass++]) {
        const int next = radices[pass + 1];
        const int64_t slab = divide_up(next, schedule.slabs) * (length / next);
        const Padding padding = schedule.padding(radices[pass], span);
        words = std::max(words, slab + divide_up(slab, padding.block) * padding.pad);
    }
    return words;
}

void lay_out_local_memory(RegisterSchedule& schedule, ElementType type, const KernelForm& form) {
    const int64_t word_bytes = info(type).bytes / schedule.parts;
    const std::vector<int>& radices = schedule.radices;
    schedule.banks = bank_bytes / word_bytes;
    schedule.pitch =
        std::max({exchanged_words(schedule, radices, form.length),
                  form.convolves ? exchanged_words(schedule, {radices.rbegin(), radices.rend()}, form.length) : 0,
                  form.splits_real ? form.length / 2 + 1 : 0});
    // The rows that are accessed together start in different banks.
    const int64_t shift = form.is_across() ? std::max<int64_t>(schedule.banks / schedule.rows, 1) : schedule.threads;
    while (schedule.rows > 1 && schedule.pitch % schedule.banks != shift % schedule.banks) ++schedule.pitch;
    schedule.local_bytes = schedule.rows * schedule.pitch * word_bytes;
}

// The most even radices that fit. Failing any, more work-items than usual may share the same registers.
bool choose_passes(RegisterSchedule& schedule, const FftTarget& target, const KernelForm& form, int largest) {
    for (const int64_t most : {max_threads(target), target.limits.max_group_size}) {
        for (const std::vector<int>& radices : radix_choices(form.length, largest)) {
            schedule.radices = radices;
            if (choose_threads(schedule, target, form, most)) return true;
        }
    }
    return false;
}

std::optional<RegisterSchedule> with_radices(const FftTarget& target, const KernelForm& form, int largest) {
    RegisterSchedule schedule;
    if (!choose_passes(schedule, target, form, largest)) return std::nullopt;
    const int64_t wanted_rows = std::max(target.style.group_size / schedule.threads, rows_across(target, form));
    for (schedule.rows = std::max<int64_t>(std::min(wanted_rows, max_threads(target) / schedule.threads), 1);
         schedule.rows > 0; schedule.rows /= 2) {
        for (const auto& [parts, slabs] : {std::pair{1, 1}, {2, 1}, {2, 2}}) {
            schedule.parts = parts;
            schedule.slabs = slabs;
            lay_out_local_memory(schedule, target.type, form);
            const bool is_crowded = target.limits.maker == Maker::amd && parts == 1 &&
                                    schedule.local_bytes > amd_bytes_per_item * schedule.rows * schedule.threads;
            if (schedule.local_bytes <= usable_local_bytes(target.limits) && !is_crowded) return schedule;
        }
    }
    return std::nullopt;
}

// Of a tile of this many values.
int64_t tasks_of(const TilePass& pass, int64_t values) {
    return values / pass.radix * (pass.chunk == 0 ? 1 : divide_up(pass.radix / 2, pass.chunk));
}

}  // namespace

// A pass writes runs of `span` words, span * radix apart. An odd radix spreads them over the banks by itself.
Padding RegisterSchedule::padding(int radix, int64_t span) const {
    if (radix % 2 != 0 || span >= banks) return {1, 0};
    return {std::lcm(span * radix, banks), std::gcd(span, banks)};
}

// Idle work-items cost about half as much as busy ones.
int64_t RegisterSchedule::work(int64_t length) const {
    int64_t total = 2 * length;
    for (const int radix : radices) total += length + held(length, radix, threads) * threads;
    return total;
}

std::optional<RegisterSchedule> register_schedule(const FftTarget& target, const KernelForm& form) {
    if (form.length > max_threads(target) * max_values(target) ||
        largest_prime_factor(form.length) > max_values(target))
        return std::nullopt;
    const bool halves = target.limits.spares_registers() && (is_double(target.type) || form.convolves);
    const int usual = target.style.largest_radix != 0 ? target.style.largest_radix : usual_values / (halves ? 2 : 1);
    std::optional<RegisterSchedule> schedule = with_radices(target, form, std::min(usual, max_values(target)));
    const bool is_light = schedule && schedule->values <= usual_values && schedule->threads <= most_threads &&
                          (!form.convolves || target.limits.spares_registers());
    if (is_light || (schedule && target.style.largest_radix != 0)) return schedule;
    // Saving a pass is worth more registers where they are taken anyway, or where arithmetic sets the pace.
    const std::optional<RegisterSchedule> larger = with_radices(target, form, max_values(target));
    return larger && (!schedule || larger->radices.size() < schedule->radices.size()) ? larger : schedule;
}

std::optional<TileSchedule> tile_schedule(const FftTarget& target, const KernelForm& form) {
    const int64_t value_bytes = info(target.type).bytes;
    const int64_t most_rows =
        std::min(usable_local_bytes(target.limits) / value_bytes, max_threads(target) * max_values(target)) /
        form.length;
    if (most_rows == 0 || form.convolves || largest_prime_factor(form.length) > largest_tile_prime) return std::nullopt;

    TileSchedule schedule;
    const int64_t across = rows_across(target, form);
    schedule.rows = std::min({std::max({target.style.tile_bytes / value_bytes / form.length, across, int64_t{1}}),
                              most_rows, max_threads(target)});
    // A row's values are `rows` apart in the tile, which spreads them over the banks if that is odd.
    if (!form.load_across || !form.store_across) {
        schedule.rows -= 1 - schedule.rows % 2;
    } else if (schedule.rows > across) {
        schedule.rows -= schedule.rows % across;
    }
    const int64_t values = schedule.rows * form.length;
    schedule.local_bytes = values * value_bytes;

    const int64_t own_values = max_values(target) / 2;
    int64_t wanted_size = schedule.rows;
    const std::vector<int> radices = radix_choices(form.length, usual_values).front();
    for (const int radix : radices) {
        TilePass pass{radix};
        if (radix > max_values(target)) pass.chunk = divide_up(radix / 2, divide_up(radix / 2, own_values / 2));
        const int64_t task_values = pass.chunk == 0 ? radix : 2 * pass.chunk;
        wanted_size =
            std::max(wanted_size, divide_up(tasks_of(pass, values), std::max<int64_t>(own_values / task_values, 1)));
        schedule.passes.push_back(pass);
    }
    schedule.group_size = std::min(divide_up(wanted_size, warp) * warp, max_threads(target));
    for (TilePass& pass : schedule.passes) pass.rounds = divide_up(tasks_of(pass, values), schedule.group_size);
    return schedule;
}

bool tile_is_faster(const FftTarget& target, const KernelForm& form, const RegisterSchedule& in_registers) {
    const int64_t run = in_registers.threads * info(target.type).bytes;
    const bool wastes_sectors = run < 2 * sector_bytes || (run < 4 * sector_bytes && run % sector_bytes != 0);
    return wastes_sectors && (!form.load_across || !form.store_across);
}

}  // namespace clw
