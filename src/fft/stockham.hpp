// The generator of FFT kernels. Everything else on the native route is hooks around these.
#pragma once

#include "fft/gpu_schedule.hpp"
#include "fft/transform.hpp"

namespace clw {

// Forward complex transforms along an axis. The load may be real, and the store may take only the first bins.
struct Forward {
    int axis = 0;
    LoadHook load;
    StoreHook store;
    std::optional<Totalling> totalling = {};
    // The values are a real signal's pairs, and the store takes one bin more than there are pairs.
    bool splits_real = false;

    int64_t inputs() const { return load.shape[axis]; }
    int64_t outputs() const { return store.shape[axis]; }
    bool folds_bins() const { return totalling && totalling->axis == axis; }
    // So rarely that the order of its stores does not matter.
    bool stores_rarely() const { return folds_bins() || (totalling && totalling->frames_per_total >= 8); }
};

// Transforms, changes each value, and transforms again.
struct Convolution {
    using Between = std::function<std::string(KernelWriter&, const Index&, const std::string& value)>;
    Between between;
    int64_t length = 0;
    // Makes that Bluestein's algorithm: the input is multiplied by it and padded to the length, and the conjugate of
    // the result is multiplied by it.
    std::optional<Operand> chirp = {};
    // The values are a real signal's pairs, before and after, and `between` has its bins.
    bool of_real_bins = false;
};
// The conjugate of each value times the filter's.
Convolution::Between filtering(const LoadHook& filter);

bool fits_one_kernel(const FftTarget& target, const KernelForm& form);
void add_stockham(Recipe& recipe, const FftTarget& target, const Forward& problem,
                  const std::optional<Convolution>& convolution = {});

// The store of a transform that folds. The folding's terms read the relay.
StoreHook taking_terms(const Folding& folding, const Relay& results, ElementType type);

}  // namespace clw
