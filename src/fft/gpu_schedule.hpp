// How cl/fft/gpu.cl and cl/fft/tile.cl divide a transform among a work-group, by the device's limits.
#pragma once

#include <optional>
#include <vector>

#include "fft/target.hpp"

namespace clw {

// What a schedule depends on.
struct KernelForm {
    int64_t length = 1;
    bool splits_real = false;
    bool convolves = false;
    // Neighbouring rows are closer in memory than neighbouring values, so a group should take several.
    bool load_across = false;
    bool store_across = false;
    bool stores_off_lines = false;  // what a group stores across may begin and end within a line of memory

    bool is_across() const { return load_across || store_across; }
};

// `pad` spare words follow every `block` in local memory.
struct Padding {
    int64_t block = 1;
    int64_t pad = 0;
};

struct RegisterSchedule {
    std::vector<int> radices;
    int64_t threads = 1;  // work-items a row
    int64_t values = 1;   // registers a work-item, counted in complex values
    int64_t rows = 1;     // transforms a work-group
    int64_t parts = 1;    // 2 where real and imaginary parts go through local memory in turn
    int64_t slabs = 1;    // 2 where the halves of a row do
    int64_t banks = 1;    // words that local memory serves at once
    int64_t pitch = 1;    // words a row
    int64_t local_bytes = 0;

    // Of the exchange after a pass.
    Padding padding(int radix, int64_t span) const;
    // An estimate, to compare the schedules of different lengths.
    int64_t work(int64_t length) const;
};

struct TilePass {
    int radix = 1;
    int64_t chunk = 0;   // pairs of outputs a work-item, where several share a butterfly; else 0
    int64_t rounds = 1;  // butterflies, or shares of them, a work-item
};

struct TileSchedule {
    std::vector<TilePass> passes;
    int64_t rows = 1;
    int64_t group_size = 1;
    int64_t local_bytes = 0;
};

// Each gives nothing where a row does not fit a work-group, or has a prime factor that is too large. Whether it gives
// something does not depend on the form's `across`.
std::optional<RegisterSchedule> register_schedule(const FftTarget& target, const KernelForm& form);
std::optional<TileSchedule> tile_schedule(const FftTarget& target, const KernelForm& form);
// Of a form that has both: whether too few work-items would share a row in registers to use memory well.
bool tile_is_faster(const FftTarget& target, const KernelForm& form, const RegisterSchedule& in_registers);

}  // namespace clw
