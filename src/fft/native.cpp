#include "fft/native.hpp"

#include <algorithm>

#include "codegen/division.hpp"
#include "fft/forward.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

constexpr int64_t least_local_bytes = 8192;
constexpr int64_t most_total_bytes = 32;  // of a row; and over frames, half as many of each bin

// What is left for the transform, where the totals of a row's work-items are joined in local memory.
FftTarget target_for(const DeviceLimits& limits, const Transform& t, const FftStyle& style, const Folding* folding) {
    FftTarget target{limits, complex_type(info(t.load.type).part), style};
    if (folding && folding->axis == t.axis) {
        target.limits.max_group_size = std::min<int64_t>(limits.max_group_size, 512);
        target.limits.local_memory_bytes = usable_local_bytes(limits) - target.limits.max_group_size * folding->bytes();
    }
    return target;
}

bool fits_with_feeder(const FftTarget& target, const Transform& t) {
    const Transform& first = t.feeder->transform;
    const bool real = first.kind == FftKind::real_forward && t.kind == FftKind::real_inverse && t.length % 2 == 0;
    return first.length == t.length && first.load.shape[t.axis] == t.length && !first.feeder &&
           complex_type(info(first.load.type).part) == target.type &&
           (real || (!is_real(first.kind) && !is_real(t.kind))) && t.length >= 4 &&
           fits_one_kernel(target, {real ? t.length / 2 : t.length, real, true});
}

// inverse(x) = conj(forward(conj x)) / N
LoadHook conjugated(const LoadHook& load) { return apply(conjugate(load.type), {load}); }
StoreHook before_inverse(const StoreHook& store, int axis) {
    const ElementType type = store.type, real = info(type).part;
    const LoadHook scale = constant(real, 1.0 / static_cast<double>(store.shape[axis]));
    return apply_before(apply_before(store, type, product(type, real), {scale}), type, conjugate(type));
}

// The transform as a forward one, which is complex unless it is `real_forward`.
Forward as_forward(Recipe& recipe, const Transform& t) {
    if (is_forward(t.kind)) return {t.axis, t.load, t.store, t.totalling};
    LoadHook load = t.load;
    StoreHook store = t.store;
    if (t.kind == FftKind::real_inverse) {
        const LoadHook bins = with_real_ends(t.load, t.axis, t.length);
        const bool in_pairs = t.length % 2 == 0;
        load = t.feeder   ? bins
               : in_pairs ? pairs_from_bins(recipe, bins, t.axis)
                          : with_negative_frequencies(bins, t.axis, t.length);
        store = in_pairs ? store_pairs(t.store, t.axis) : apply_before(t.store, bins.type, {t.store.type, "$0.x"});
    }
    return {t.axis, conjugated(load), before_inverse(store, t.axis), t.totalling};
}

void add_with_feeder(Recipe& recipe, const FftTarget& target, const Transform& t) {
    Transform first = t.feeder->transform;
    const auto hold = [relay = t.feeder->results](KernelWriter&, const Index&, const std::string& value) {
        relay.hold(value);
    };
    first.store = {{target.type, t.load.shape, t.load.steps, {}}, hold};
    const Forward before = as_forward(recipe, first), after = as_forward(recipe, t);
    const auto between = [&](KernelWriter& w, const Index& index, const std::string& value) {
        before.store.write(w, index, value);
        return after.load.read(w, index);
    };
    const LoadHook load = is_real(t.kind) ? load_pairs(before.load, t.axis) : before.load;
    add_stockham(recipe, target, {t.axis, load, after.store, t.totalling},
                 Convolution{between, load.shape[t.axis], {}, is_real(t.kind)});
}

}  // namespace

bool native_can_feed(const DeviceLimits& limits, const Transform& t) {
    return fits_with_feeder(target_for(limits, t, {}, nullptr), t);
}

// A real inverse has two samples where the kernel has one total.
bool native_can_fold(const DeviceLimits& limits, const Transform& t, const Folding& folding) {
    const bool of_frames = folding.axis != t.axis;
    const int64_t most_bytes = of_frames && !is_double(t.load.type) ? most_total_bytes / 2 : most_total_bytes;
    if (folding.bytes() > most_bytes || (of_frames && t.kind == FftKind::real_inverse)) return false;
    const FftTarget target = target_for(limits, t, {}, &folding);
    if (target.limits.local_memory_bytes < least_local_bytes) return false;
    if (t.feeder) return fits_with_feeder(target, t);
    if (t.kind == FftKind::real_inverse)
        return is_one_kernel(target, t.length % 2 == 0 ? t.length / 2 : t.length, false);
    return is_one_kernel(target, t.length, is_real(t.kind)) ||
           (of_frames && is_two_kernels(target, t.length, is_real(t.kind)));
}

void add_native_transform(Recipe& recipe, const FftStyle& style, const Transform& t) {
    const FftTarget target = target_for(recipe.limits(), t, style, t.totalling ? &t.totalling->folding : nullptr);
    if (t.feeder) return add_with_feeder(recipe, target, t);
    (t.kind == FftKind::real_forward ? add_real_forward : add_complex_forward)(recipe, target, as_forward(recipe, t));
}

}  // namespace clw
