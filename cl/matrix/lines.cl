// Arithmetic on a VALUE, which is a REAL or a pair of them, and on lines of `count` values that lie STEP apart.

#if IS_SINGLE
#define EPSILON FLT_EPSILON
#define LEAST FLT_MIN
#define REAL8 float8
#else
#define EPSILON DBL_EPSILON
#define LEAST DBL_MIN
#define REAL8 double8
#endif
// Beside values of about 1, a length whose square is below this counts as 0. Greater squares keep all their digits.
#define NEGLIGIBLE_SQUARE (EPSILON * EPSILON * EPSILON * EPSILON)

// The power of two that brings a size to between 1 and 2. Of a power of two, it is the exact reciprocal.
INLINE REAL unit_for(REAL size) {
#if IS_SINGLE
    return as_float((254 - clamp(as_int(size) >> 23, 1, 253)) << 23);
#else
    return as_double((2046 - clamp(as_long(size) >> 52, 1L, 2045L)) << 52);
#endif
}

#if IS_COMPLEX
INLINE VALUE from_real(REAL x) { return (VALUE)(x, 0); }
INLINE REAL real_part(VALUE z) { return z.x; }
INLINE VALUE conjugated(VALUE z) { return (VALUE)(z.x, -z.y); }
INLINE REAL size_of(VALUE z) { return fabs(z.x) + fabs(z.y); }
INLINE REAL squared(VALUE z) { return z.x * z.x + z.y * z.y; }
// sum + a b
INLINE VALUE plus_product(VALUE sum, VALUE a, VALUE b) { return sum + a.x * b + (VALUE)(-a.y, a.y) * b.yx; }
INLINE VALUE times(VALUE a, VALUE b) { return a.x * b + (VALUE)(-a.y, a.y) * b.yx; }
INLINE VALUE reciprocal_of(VALUE z) {
    const REAL unit = unit_for(size_of(z));
    return conjugated(z * unit) * (1 / squared(z * unit)) * unit;
}
INLINE REAL8 times_each(VALUE a, REAL8 b) { return a.x * b + ((VALUE)(-a.y, a.y)).xyxyxyxy * b.s10325476; }
#else
INLINE VALUE from_real(REAL x) { return x; }
INLINE REAL real_part(VALUE x) { return x; }
INLINE VALUE conjugated(VALUE x) { return x; }
INLINE REAL size_of(VALUE x) { return fabs(x); }
INLINE REAL squared(VALUE x) { return x * x; }
INLINE VALUE plus_product(VALUE sum, VALUE a, VALUE b) { return sum + a * b; }
INLINE VALUE times(VALUE a, VALUE b) { return a * b; }
INLINE VALUE reciprocal_of(VALUE x) { return 1 / x; }
INLINE REAL8 times_each(VALUE a, REAL8 b) { return a * b; }
#endif

// A CPU takes a line's values in vectors, and leaves the last few to the loop that a GPU runs.
#ifdef PER_ITEM
#define IN_VECTOR (IS_COMPLEX ? 4 : 8)
#define VECTOR_AT(line, i) vload8(0, (WORK REAL*)((line) + (i)))
#define SET_VECTOR(line, i, vector) vstore8(vector, 0, (WORK REAL*)((line) + (i)))
#define EACH_VECTOR(i, count) for (; i + IN_VECTOR <= (count); i += IN_VECTOR)
#define EACH_LEFT(i, count) _Pragma("clang loop vectorize(disable) unroll(disable)") for (; i < (count); ++i)
#define SUM_OF_FOUR(v) (((v).lo + (v).hi).x + ((v).lo + (v).hi).y)
#else
#define EACH_LEFT(i, count) _Pragma("unroll 4") for (; i < (count); ++i)
#endif

// The greatest size among values that lie `step` apart. It is infinite if one is not finite.
INLINE REAL peak_of(WORK VALUE* x, int step, int count) {
    REAL peak = 0;
    bool is_finite = true;
    int i = 0;
    EACH_LEFT(i, count) {
        const REAL size = size_of(x[i * step]);
        peak = size > peak ? size : peak;
        is_finite &= isfinite(size);
    }
    return is_finite ? peak : INFINITY;
}

INLINE void scale_line(WORK VALUE* x, REAL factor, int count) {
    int i = 0;
#ifdef PER_ITEM
    EACH_VECTOR(i, count) SET_VECTOR(x, i, VECTOR_AT(x, i) * factor);
#endif
    EACH_LEFT(i, count) x[i * STEP] *= factor;
}

// The sum of conj(x) y.
INLINE VALUE inner_product(WORK VALUE* x, WORK VALUE* y, int count) {
    VALUE sum = 0;
    int i = 0;
#ifdef PER_ITEM
    REAL8 straight = 0, crossed = 0;
    EACH_VECTOR(i, count) {
        straight += VECTOR_AT(x, i) * VECTOR_AT(y, i);
        crossed += VECTOR_AT(x, i) * VECTOR_AT(y, i).s10325476;
    }
    sum = from_real(SUM_OF_FOUR(straight.lo + straight.hi));
#if IS_COMPLEX
    sum.y = SUM_OF_FOUR(crossed.even - crossed.odd);
#endif
#endif
    EACH_LEFT(i, count) sum = plus_product(sum, conjugated(x[i * STEP]), y[i * STEP]);
    return sum;
}
INLINE REAL squared_length(WORK VALUE* x, int count) { return real_part(inner_product(x, x, count)); }

// y -= factor x
INLINE void subtract_multiple(WORK VALUE* y, VALUE factor, WORK VALUE* x, int count) {
    int i = 0;
#ifdef PER_ITEM
    EACH_VECTOR(i, count) SET_VECTOR(y, i, VECTOR_AT(y, i) - times_each(factor, VECTOR_AT(x, i)));
#endif
    EACH_LEFT(i, count) y[i * STEP] = plus_product(y[i * STEP], -factor, x[i * STEP]);
}

// x, y = c x - conj(s) y, s x + c y. It takes 1 - c, as a c that rounds to 1 would lengthen the lines every time.
INLINE void rotate_lines(WORK VALUE* x, WORK VALUE* y, REAL versine, VALUE s, int count) {
    int i = 0;
#ifdef PER_ITEM
    EACH_VECTOR(i, count) {
        const REAL8 a = VECTOR_AT(x, i), b = VECTOR_AT(y, i);
        SET_VECTOR(x, i, a - (versine * a + times_each(conjugated(s), b)));
        SET_VECTOR(y, i, b - (versine * b - times_each(s, a)));
    }
#endif
    EACH_LEFT(i, count) {
        const VALUE a = x[i * STEP], b = y[i * STEP];
        x[i * STEP] = a - plus_product(versine * a, conjugated(s), b);
        y[i * STEP] = b - plus_product(versine * b, -s, a);
    }
}

// Where the real part of x[j] comes in rising order, among values that lie `step` apart. NaN counts as infinite, and
// the first of equals comes first, so no two have one place.
INLINE int place_in_order(WORK VALUE* x, int step, int count, int j) {
    const REAL own = fmin(real_part(x[j * step]), (REAL)INFINITY);
    int place = 0, i = 0;
    EACH_LEFT(i, count) {
        const REAL other = fmin(real_part(x[i * step]), (REAL)INFINITY);
        place += (other < own) | ((other == own) & (i < j));
    }
    return place;
}
