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

// The transform has no Totalling. Where they fit, it and its feeder are one kernel.
void add_transform(Recipe& recipe, FftBackend backend, Transform transform);
// The same with no store, but a folding of one stage whose terms read its `results`. Where it can, this folds them
// within the transform's kernel.
void add_folded_transform(Recipe& recipe, FftBackend backend, Transform transform, const Relay& results,
                          Folding folding);

}  // namespace clw
