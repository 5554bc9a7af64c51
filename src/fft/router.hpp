// Choosing the back end of everything that contains a Fourier transform.
#pragma once

#include "array/compute.hpp"
#include "fft/transform.hpp"

namespace clw {

using DescribeWithFft = std::function<void(Recipe&, const std::vector<Operand>&, FftBackend)>;
// The ways to try, by the option "fft.backend" and the tuning file. They refer to `describe`, and set the recipe's
// route.
struct FftRoutes {
    Describe first, fallback;
};
FftRoutes fft_routes(Context& context, const DescribeWithFft& describe);
// As `compute`, on those routes.
void compute_with_fft(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
                      const DescribeWithFft& describe);

// The transform has no FrameSum.
void add_transform(Recipe& recipe, FftBackend backend, const Transform& transform);

// Sums terms, in its precision, of a transform's results along `sum_axis`, which `store` lacks. The transform's own
// store is ignored: `terms` makes it, from a hook that takes the terms. Where it can, this adds them up within the
// transform's kernel.
using Terms = std::function<StoreHook(const StoreHook&)>;
void add_summed_transform(Recipe& recipe, FftBackend backend, Transform transform, const Terms& terms, int sum_axis,
                          const StoreHook& store);

}  // namespace clw
