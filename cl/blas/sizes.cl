// The terms and the last step of BLAS's folds that are no plain sums.

// Blue's method: small, middling and large values have a sum of squares each, scaled by a power of two so that no
// square underflows and no sum of 2^32 squares overflows.
#define LARGE_float 0x1p40f
#define SCALE_float 0x1p86f
#define LARGE_double 0x1p400
#define SCALE_double 0x1p600
#define LARGE JOIN(LARGE_, REAL)
#define SCALE JOIN(SCALE_, REAL)

// What a part adds to the sum of the small (0), middling (1) or large values (2).
INLINE real_t part_squared(real_t part, int sum) {
    const bool is_small = fabs(part) < 1 / LARGE;
    const bool is_large = fabs(part) > LARGE;
    part *= is_small ? SCALE : is_large ? 1 / SCALE : 1;
    return (sum == 0 ? is_small : sum == 2 ? is_large : !is_small && !is_large) ? part * part : 0;
}

INLINE real_t squared(value_t value, int sum) {
    const real_t first = part_squared(real_part(value), sum);
    return PARTS == 1 ? first : first + part_squared(imaginary_part(value), sum);
}

// A NaN is in the middle sum. Beside a large value, the small ones are far below the rounding error.
INLINE real_t norm_of(real_t small, real_t middling, real_t large) {
    if (large > 0) return sqrt(large + middling * (1 / SCALE) * (1 / SCALE)) * SCALE;
    if (middling != 0) return sqrt(middling + small * (1 / SCALE) * (1 / SCALE));
    return sqrt(small) * (1 / SCALE);
}

// As in netlib's loop, a NaN is the largest in the first place and nowhere else.
INLINE real_t ranked_size(value_t value, index_t index) {
    const real_t size = size_of(value);
    return !isnan(size) ? size : index == 0 ? INFINITY : -1;
}
