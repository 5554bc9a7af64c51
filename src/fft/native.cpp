#include "fft/native.hpp"

#include "fft/forward.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

// inverse(x) = conj(forward(conj x)) / N
void add_inverse(Recipe& recipe, const FftTarget& target, int axis, const LoadHook& load, const StoreHook& store) {
    const ElementType type = target.type;
    const ElementType real = info(type).part;
    const StoreHook scaled =
        apply_before(store, type, product(type, real), {constant(real, 1.0 / static_cast<double>(load.shape[axis]))});
    add_complex_forward(recipe, target,
                        {axis, apply(conjugate(type), {load}), apply_before(scaled, type, conjugate(type))});
}

void add_real_inverse(Recipe& recipe, const FftTarget& target, const Transform& t) {
    const LoadHook bins = with_real_ends(t.load, t.axis, t.length);
    if (t.length % 2 == 0) {
        add_inverse(recipe, target, t.axis, pairs_from_bins(recipe, bins, t.axis), store_pairs(t.store, t.axis));
    } else {
        add_inverse(recipe, target, t.axis, with_negative_frequencies(bins, t.axis, t.length),
                    apply_before(t.store, bins.type, {t.store.type, "$0.x"}));
    }
}

}  // namespace

bool native_can_sum(const DeviceLimits& limits, const Transform& t) {
    return is_forward(t.kind) &&
           is_one_kernel({limits, complex_type(info(t.load.type).part), {}}, t.length, is_real(t.kind));
}

void add_native_transform(Recipe& recipe, const FftStyle& style, const Transform& t) {
    const FftTarget target{recipe.limits(), complex_type(info(t.load.type).part), style};
    switch (t.kind) {
        case FftKind::forward:
            return add_complex_forward(recipe, target, {t.axis, t.load, t.store, t.sum});
        case FftKind::inverse:
            return add_inverse(recipe, target, t.axis, t.load, t.store);
        case FftKind::real_forward:
            return add_real_forward(recipe, target, {t.axis, t.load, t.store, t.sum});
        case FftKind::real_inverse:
            return add_real_inverse(recipe, target, t);
    }
}

}  // namespace clw
