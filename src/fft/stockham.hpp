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
    std::optional<FrameSum> sum = {};
    // The values are a real signal's pairs, and the store takes one bin more than there are pairs.
    bool splits_real = false;

    int64_t inputs() const { return load.shape[axis]; }
    int64_t outputs() const { return store.shape[axis]; }
};

// Multiplies the transform by a filter, conjugates it and transforms again.
struct Convolution {
    LoadHook filter;
    // Makes that Bluestein's algorithm: the input is multiplied by it and padded to the filter's length, and the
    // conjugate of the result is multiplied by it.
    std::optional<Operand> chirp = {};
};

bool fits_one_kernel(const FftTarget& target, const KernelForm& form);
void add_stockham(Recipe& recipe, const FftTarget& target, const Forward& problem,
                  const std::optional<Convolution>& convolution = {});

// The end of a summing transform's store: adds each value to the total of its bin.
StoreHook running_total(const Space& space);

}  // namespace clw
