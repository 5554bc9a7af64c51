// Double precision for a device that has none, on the same 64 bits, in integer arithmetic. The four operations round as
// IEEE 754 does, but values below 2^-1022 are 0. codegen/soft_double.cpp turns operators into these calls.

#undef double
#undef double2
#define double ulong
#define double2 ulong2

#define SOFT_SIGN 0x8000000000000000UL
#define SOFT_INFINITY 0x7FF0000000000000UL
#define SOFT_NAN 0x7FF8000000000000UL
#define SOFT_HALF 0x3FE0000000000000UL
#define SOFT_ONE 0x3FF0000000000000UL
#define SOFT_TWO 0x4000000000000000UL
#define SOFT_PI 0x400921FB54442D18UL
#define SOFT_LN2 0x3FE62E42FEFA39EFUL
#define SOFT_LN10 0x40026BB1BBB55516UL
#define SOFT_LN2_HIGH 0x3FE62E42FEE00000UL
#define SOFT_LN2_LOW 0x3DEA39EF35793C76UL
#define SOFT_ROOT2 0x3FF6A09E667F3BCDUL
#define SOFT_TWO_OVER_ROOT_PI 0x3FF20DD750429B6DUL

INLINE double soft_fabs(double a) { return a & ~SOFT_SIGN; }
INLINE double soft_negate(double a) { return a ^ SOFT_SIGN; }
INLINE int soft_isnan(double a) { return soft_fabs(a) > SOFT_INFINITY; }
INLINE int soft_isinf(double a) { return soft_fabs(a) == SOFT_INFINITY; }
INLINE int soft_isfinite(double a) { return soft_fabs(a) < SOFT_INFINITY; }

// A finite value's magnitude is mantissa * 2^exponent.
INLINE int soft_exponent(double a) { return (int)(soft_fabs(a) >> 52) - 1075; }
INLINE ulong soft_mantissa(double a) { return soft_fabs(a) >> 52 == 0 ? 0 : (a & ((1UL << 52) - 1)) | 1UL << 52; }

// If bits were lost below the mantissa, its lowest is set.
static double soft_pack(ulong sign, int exponent, ulong mantissa) {
    if (mantissa == 0) return sign;
    const int shift = clz(mantissa);
    const int field = exponent + 1086 - shift;
    const ulong kept = mantissa << shift >> 11, rest = (mantissa << shift) & 0x7FF;
    if (field <= 0 || field >= 2047) return field <= 0 ? sign : sign | SOFT_INFINITY;
    return sign | (((ulong)(field - 1) << 52) + kept + (rest + (kept & 1) > 0x400));
}

INLINE long soft_order(double a) { return soft_mantissa(a) == 0 ? 0 : a & SOFT_SIGN ? -(long)soft_fabs(a) : (long)a; }
INLINE int soft_less(double a, double b) { return !soft_isnan(a) && !soft_isnan(b) && soft_order(a) < soft_order(b); }
INLINE int soft_equal(double a, double b) { return !soft_isnan(a) && soft_order(a) == soft_order(b); }
INLINE int soft_at_most(double a, double b) { return soft_less(a, b) || soft_equal(a, b); }

INLINE double soft_from_ulong(ulong a) { return soft_pack(0, 0, a); }
INLINE double soft_from_long(long a) { return soft_pack(a & SOFT_SIGN, 0, a < 0 ? -(ulong)a : (ulong)a); }

static double soft_from_float(float a) {
    const ulong sign = (ulong)(as_uint(a) >> 31) << 63;
    const int field = as_uint(a) >> 23 & 0xFF;
    if (field == 0xFF) return isnan(a) ? SOFT_NAN : sign | SOFT_INFINITY;
    return soft_pack(sign, max(field, 1) - 150, (as_uint(a) & 0x7FFFFF) | (field > 0) << 23);
}

static float soft_to_float(double a) {
    const float magnitude = soft_isnan(a) ? NAN : ldexp((float)soft_mantissa(a), clamp(soft_exponent(a), -250, 120));
    return a & SOFT_SIGN ? -magnitude : magnitude;
}

// These round toward zero and saturate.
static ulong soft_to_ulong(double a) {
    const int exponent = soft_exponent(a);
    if (a & SOFT_SIGN || soft_isnan(a) || exponent < -52) return 0;
    return exponent > 11 ? ULONG_MAX : exponent < 0 ? soft_mantissa(a) >> -exponent : soft_mantissa(a) << exponent;
}
INLINE long soft_to_long(double a) {
    const ulong magnitude = soft_to_ulong(soft_fabs(a));
    return a & SOFT_SIGN ? (long)-min(magnitude, SOFT_SIGN) : (long)min(magnitude, SOFT_SIGN - 1);
}

static double soft_add(double a, double b) {
    const double large = soft_fabs(a) < soft_fabs(b) ? b : a, small = soft_fabs(a) < soft_fabs(b) ? a : b;
    if (!soft_isfinite(large)) return small == soft_negate(large) ? SOFT_NAN : large;
    const int apart = min(soft_exponent(large) - soft_exponent(small), 63);
    const ulong first = soft_mantissa(large) << 10, whole = soft_mantissa(small) << 10;
    const ulong second = whole >> apart | (whole >> apart << apart != whole);
    const ulong sum = (a ^ b) & SOFT_SIGN ? first - second : first + second;
    return soft_pack((sum == 0 ? a & b : large) & SOFT_SIGN, soft_exponent(large) - 10, sum);
}
INLINE double soft_subtract(double a, double b) { return soft_add(a, soft_negate(b)); }

static double soft_multiply(double a, double b) {
    const ulong sign = (a ^ b) & SOFT_SIGN, first = soft_mantissa(a) << 11, second = soft_mantissa(b) << 11;
    if (!soft_isfinite(a) || !soft_isfinite(b))
        return soft_isnan(a) || soft_isnan(b) || first == 0 || second == 0 ? SOFT_NAN : sign | SOFT_INFINITY;
    return soft_pack(sign, soft_exponent(a) + soft_exponent(b) + 42, mul_hi(first, second) | (first * second != 0));
}

static double soft_divide(double a, double b) {
    const ulong sign = (a ^ b) & SOFT_SIGN, divisor = soft_mantissa(b);
    ulong rest = soft_mantissa(a), quotient = 0;
    if (soft_isnan(a) || soft_isnan(b) || (soft_isinf(a) && soft_isinf(b)) || (rest | divisor) == 0) return SOFT_NAN;
    if (soft_isinf(a) || divisor == 0) return sign | SOFT_INFINITY;
    if (soft_isinf(b)) return sign;
#pragma unroll 1
    for (int bit = 0; bit < 58; ++bit, rest <<= 1) {
        quotient = quotient << 1 | (rest >= divisor);
        if (rest >= divisor) rest -= divisor;
    }
    return soft_pack(sign, soft_exponent(a) - soft_exponent(b) - 57, quotient | (rest != 0));
}

static double soft_fmod(double a, double b) {
    ulong rest = soft_mantissa(a);
    const ulong divisor = soft_mantissa(b);
    if (!soft_isfinite(a) || soft_isnan(b) || divisor == 0) return SOFT_NAN;
    if (soft_fabs(a) < soft_fabs(b)) return a;
#pragma unroll 1
    for (int apart = soft_exponent(a) - soft_exponent(b); apart >= 0; --apart) {
        if (rest >= divisor) rest -= divisor;
        if (apart > 0) rest <<= 1;
    }
    return soft_pack(a & SOFT_SIGN, soft_exponent(b), rest);
}

INLINE double soft_ldexp(double a, int exponent) {
    return soft_isfinite(a) ? soft_pack(a & SOFT_SIGN, soft_exponent(a) + exponent, soft_mantissa(a)) : a;
}

INLINE double soft_trunc(double a) {
    const int fraction_bits = -soft_exponent(a);
    return fraction_bits <= 0 ? a : fraction_bits > 52 ? a & SOFT_SIGN : a >> fraction_bits << fraction_bits;
}
INLINE double soft_floor(double a) {
    return soft_less(a, soft_trunc(a)) ? soft_subtract(soft_trunc(a), SOFT_ONE) : soft_trunc(a);
}
INLINE double soft_ceil(double a) { return soft_negate(soft_floor(soft_negate(a))); }
// The sum with 2^52 has no bits for a fraction.
static double soft_rint(double a) {
    const double big = 0x433UL << 52;
    return soft_exponent(a) >= 0 ? a : (a & SOFT_SIGN) | soft_subtract(soft_add(soft_fabs(a), big), big);
}

#include "soft_functions.cl"
