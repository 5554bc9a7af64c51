// The elementary functions on cl/soft_double.cl, each within a few units of its argument's and its own last place.

#define PLUS soft_add
#define MINUS soft_subtract
#define TIMES soft_multiply
#define OVER soft_divide
#define WHOLE soft_from_long

// Newton's method, from single precision.
static double soft_sqrt(double a) {
    if (soft_less(a, 0)) return SOFT_NAN;
    if (!soft_isfinite(a) || soft_mantissa(a) == 0) return a;
    const int half_exponent = (soft_exponent(a) + 52) / 2;
    const double scaled = soft_ldexp(a, -2 * half_exponent);
    double root = soft_from_float(sqrt(soft_to_float(scaled)));
    for (int step = 0; step < 2; ++step) root = soft_ldexp(PLUS(root, OVER(scaled, root)), -1);
    return soft_ldexp(root, half_exponent);
}

// The sum of z^k / (first + step k)! up to 18!, which makes every coefficient a whole number.
static double soft_taylor(double z, int first, int step) {
    double sum = SOFT_ONE;
    long coefficient = 1;
#pragma unroll 1
    for (int n = 18 - (18 - first) % step; n > first; n -= step) {
        coefficient *= step == 1 ? n : n * (n - 1);
        sum = PLUS(TIMES(sum, z), WHOLE(coefficient));
    }
    return OVER(sum, WHOLE(coefficient));
}

// The sum of z^k / (2 k + 1), for |z| up to 0.04.
static double soft_odd_series(double z) {
    const long common_multiple = 334639305;
    double sum = 0;
#pragma unroll 1
    for (int n = 23; n > 0; n -= 2) sum = PLUS(TIMES(sum, z), WHOLE(common_multiple / n));
    return OVER(sum, WHOLE(common_multiple));
}

INLINE int soft_as_exponent(double whole) { return clamp(soft_to_long(whole), -2000L, 2000L); }

static double soft_exp(double a) {
    if (soft_less(WHOLE(800), soft_fabs(a))) return a & SOFT_SIGN ? 0 : SOFT_INFINITY;
    const double k = soft_rint(OVER(a, SOFT_LN2));
    const double rest = MINUS(MINUS(a, TIMES(k, SOFT_LN2_HIGH)), TIMES(k, SOFT_LN2_LOW));
    return soft_ldexp(soft_taylor(rest, 0, 1), soft_as_exponent(k));
}
INLINE double soft_exp2(double a) {
    const double k = soft_isinf(a) ? 0 : soft_rint(a);
    return soft_ldexp(soft_exp(TIMES(MINUS(a, k), SOFT_LN2)), soft_as_exponent(k));
}
static double soft_expm1(double a) {
    return soft_less(soft_fabs(a), SOFT_HALF) ? TIMES(a, soft_taylor(a, 1, 1)) : MINUS(soft_exp(a), SOFT_ONE);
}

// a is 2^k m, and log m is 2 artanh((m - 1) / (m + 1)).
static double soft_logarithm(double a, double per_octave, double per_e) {
    if (soft_less(a, 0)) return SOFT_NAN;
    if (!soft_isfinite(a) || soft_mantissa(a) == 0) return soft_isfinite(a) ? SOFT_SIGN | SOFT_INFINITY : a;
    const int k = soft_exponent(a) + 52 + (soft_mantissa(a) > soft_mantissa(SOFT_ROOT2));
    const double m = soft_ldexp(a, -k), s = OVER(MINUS(m, SOFT_ONE), PLUS(m, SOFT_ONE));
    return PLUS(TIMES(WHOLE(k), per_octave), TIMES(TIMES(PLUS(s, s), soft_odd_series(TIMES(s, s))), per_e));
}
INLINE double soft_log(double a) { return soft_logarithm(a, SOFT_LN2, SOFT_ONE); }
INLINE double soft_log2(double a) { return soft_logarithm(a, SOFT_ONE, OVER(SOFT_ONE, SOFT_LN2)); }
static double soft_log1p(double a) {
    const double sum = PLUS(SOFT_ONE, a);
    return sum == SOFT_ONE || a == SOFT_INFINITY ? a : TIMES(soft_log(sum), OVER(a, MINUS(sum, SOFT_ONE)));
}

// Whole exponents go by squaring, which is exact wherever the result can be.
static double soft_pow(double a, double b) {
    const bool is_whole = soft_equal(b, soft_trunc(b));
    if (is_whole && soft_at_most(soft_fabs(b), WHOLE(64))) {
        double power = SOFT_ONE;
        for (long n = soft_to_long(soft_fabs(b)); n != 0; n >>= 1, a = TIMES(a, a)) {
            if (n & 1) power = TIMES(power, a);
        }
        return b & SOFT_SIGN ? OVER(SOFT_ONE, power) : power;
    }
    if (a == SOFT_ONE) return a;
    const double magnitude = soft_exp2(TIMES(b, soft_log2(is_whole ? soft_fabs(a) : a)));
    return is_whole && soft_fabs(soft_fmod(b, SOFT_TWO)) == SOFT_ONE ? magnitude | (a & SOFT_SIGN) : magnitude;
}
static double soft_log10(double a) {
    const double logarithm = OVER(soft_log(a), SOFT_LN10), nearest = soft_rint(logarithm);
    return soft_pow(WHOLE(10), nearest) == a ? nearest : logarithm;
}

// sin(pi a), a number of quarter turns later.
static double soft_turned_sine(double a, int quarters) {
    const double within = soft_fmod(a, SOFT_TWO), nearest = soft_rint(PLUS(within, within));
    const double rest = TIMES(MINUS(within, soft_ldexp(nearest, -1)), SOFT_PI), z = soft_negate(TIMES(rest, rest));
    const int quarter = (int)soft_to_long(nearest) + quarters;
    const double value = quarter & 1 ? soft_taylor(z, 0, 2) : TIMES(rest, soft_taylor(z, 1, 2));
    return quarter & 2 ? soft_negate(value) : value;
}
INLINE double soft_sinpi(double a) { return soft_turned_sine(a, 0); }
INLINE double soft_sin(double a) { return soft_turned_sine(OVER(a, SOFT_PI), 0); }
INLINE double soft_cos(double a) { return soft_turned_sine(OVER(a, SOFT_PI), 1); }
INLINE double soft_tan(double a) { return OVER(soft_sin(a), soft_cos(a)); }
INLINE double soft_radians(double a) { return TIMES(a, OVER(SOFT_PI, WHOLE(180))); }
INLINE double soft_degrees(double a) { return TIMES(a, OVER(WHOLE(180), SOFT_PI)); }

static double soft_hypot(double a, double b) {
    if (soft_isinf(a) || soft_isinf(b)) return SOFT_INFINITY;
    const int scale = max(soft_exponent(a), soft_exponent(b));
    const double x = soft_ldexp(a, -scale), y = soft_ldexp(b, -scale);
    return soft_ldexp(soft_sqrt(PLUS(TIMES(x, x), TIMES(y, y))), scale);
}

// The angle is mirrored into the first octant, and halved twice.
static double soft_atan2(double y, double x) {
    if (soft_isnan(x) || soft_isnan(y)) return SOFT_NAN;
    const double small = min(soft_fabs(x), soft_fabs(y)), large = max(soft_fabs(x), soft_fabs(y));
    double t = small == 0 ? 0 : small == large ? SOFT_ONE : OVER(small, large);
    for (int halving = 0; halving < 2; ++halving) t = OVER(t, PLUS(SOFT_ONE, soft_hypot(SOFT_ONE, t)));
    double angle = soft_ldexp(TIMES(t, soft_odd_series(soft_negate(TIMES(t, t)))), 2);
    if (soft_fabs(y) > soft_fabs(x)) angle = MINUS(soft_ldexp(SOFT_PI, -1), angle);
    return (x & SOFT_SIGN ? MINUS(SOFT_PI, angle) : angle) | (y & SOFT_SIGN);
}
INLINE double soft_other_side(double a) { return soft_sqrt(TIMES(MINUS(SOFT_ONE, a), PLUS(SOFT_ONE, a))); }
INLINE double soft_atan(double a) { return soft_atan2(a, SOFT_ONE); }
INLINE double soft_asin(double a) { return soft_atan2(a, soft_other_side(a)); }
INLINE double soft_acos(double a) { return soft_atan2(soft_other_side(a), a); }

INLINE double soft_sinh(double a) { return soft_ldexp(MINUS(soft_expm1(a), soft_expm1(soft_negate(a))), -1); }
INLINE double soft_cosh(double a) { return soft_ldexp(PLUS(soft_exp(a), soft_exp(soft_negate(a))), -1); }
INLINE double soft_tanh(double a) {
    const double t = soft_expm1(soft_ldexp(a | SOFT_SIGN, 1));
    return soft_fabs(OVER(t, PLUS(t, SOFT_TWO))) | (a & SOFT_SIGN);
}
INLINE double soft_asinh(double a) {
    const double x = soft_fabs(a), share = OVER(x, PLUS(SOFT_ONE, soft_hypot(SOFT_ONE, x)));
    return soft_isinf(a) ? a : soft_log1p(PLUS(x, TIMES(x, share))) | (a & SOFT_SIGN);
}
INLINE double soft_acosh(double a) {
    const double over_one = MINUS(a, SOFT_ONE);
    return soft_log1p(PLUS(over_one, TIMES(soft_sqrt(over_one), soft_sqrt(PLUS(a, SOFT_ONE)))));
}
INLINE double soft_atanh(double a) { return soft_ldexp(MINUS(soft_log1p(a), soft_log1p(soft_negate(a))), -1); }

// By the series whose terms are all of one sign.
static double soft_erf(double a) {
    if (soft_less(WHOLE(6), soft_fabs(a))) return SOFT_ONE | (a & SOFT_SIGN);
    const double square = TIMES(a, a);
    double term = a, sum = a;
#pragma unroll 1
    for (int n = 3; n < 240 && soft_exponent(term) > soft_exponent(sum) - 56; n += 2) {
        term = OVER(TIMES(term, PLUS(square, square)), WHOLE(n));
        sum = PLUS(sum, term);
    }
    return TIMES(TIMES(sum, soft_exp(soft_negate(square))), SOFT_TWO_OVER_ROOT_PI);
}

// As in cl/elementary.cl.
INLINE int soft_wraps(double rest, double b) { return soft_mantissa(rest) != 0 && (rest ^ b) & SOFT_SIGN; }
INLINE double soft_remainder(double a, double b) {
    const double rest = soft_fmod(a, b);
    return soft_wraps(rest, b) ? PLUS(rest, b) : rest;
}
INLINE double soft_floor_divide(double a, double b) {
    const double rest = soft_fmod(a, b);
    return soft_mantissa(b) == 0 ? OVER(a, b) : MINUS(soft_rint(OVER(MINUS(a, rest), b)), WHOLE(soft_wraps(rest, b)));
}

INLINE double2 soft_phasor(ulong phase) {
    const double half_turns = soft_ldexp(WHOLE((long)phase), -63);
    return (double2)(soft_turned_sine(half_turns, 1), soft_turned_sine(half_turns, 0));
}

INLINE int soft_complex_isfinite(double2 z) { return soft_isfinite(z.x) && soft_isfinite(z.y); }
INLINE double soft_complex_abs(double2 z) { return soft_hypot(z.x, z.y); }
static double2 soft_complex_multiply(double2 a, double2 b) {
    return (double2)(MINUS(TIMES(a.x, b.x), TIMES(a.y, b.y)), PLUS(TIMES(a.x, b.y), TIMES(a.y, b.x)));
}
static double2 soft_complex_divide(double2 a, double2 b) {
    const double length = soft_complex_abs(b);
    const double2 unit =
        length == 0 ? (double2)(SOFT_ONE, 0) : (double2)(OVER(b.x, length), OVER(soft_negate(b.y), length));
    const double2 turned = soft_complex_multiply(a, unit);
    return (double2)(OVER(turned.x, length), OVER(turned.y, length));
}
static double2 soft_complex_exp(double2 z) {
    const double length = soft_exp(z.x);
    return (double2)(TIMES(length, soft_cos(z.y)), soft_mantissa(z.y) == 0 ? z.y : TIMES(length, soft_sin(z.y)));
}
INLINE double2 soft_complex_log(double2 z) { return (double2)(soft_log(soft_complex_abs(z)), soft_atan2(z.y, z.x)); }
INLINE double2 soft_complex_log2(double2 z) { return soft_complex_divide(soft_complex_log(z), (double2)(SOFT_LN2, 0)); }
INLINE double2 soft_complex_log10(double2 z) {
    return soft_complex_divide(soft_complex_log(z), (double2)(SOFT_LN10, 0));
}
static double2 soft_complex_power(double2 z, double2 exponent) {
    if (soft_complex_abs(z) != 0) return soft_complex_exp(soft_complex_multiply(exponent, soft_complex_log(z)));
    return (double2)(soft_complex_abs(exponent) == 0 ? SOFT_ONE : soft_less(0, exponent.x) ? 0 : SOFT_NAN, 0);
}
static double2 soft_complex_sqrt(double2 z) {
    const double larger = soft_sqrt(soft_ldexp(PLUS(soft_complex_abs(z), soft_fabs(z.x)), -1));
    const double smaller = larger == 0 ? 0 : OVER(soft_fabs(z.y), PLUS(larger, larger));
    return (soft_less(z.x, 0) ? (double2)(smaller, larger) : (double2)(larger, smaller)) |
           (double2)(0, z.y & SOFT_SIGN);
}
static double2 soft_complex_sinh(double2 z) {
    return (double2)(TIMES(soft_sinh(z.x), soft_cos(z.y)), TIMES(soft_cosh(z.x), soft_sin(z.y)));
}
static double2 soft_complex_cosh(double2 z) {
    return (double2)(TIMES(soft_cosh(z.x), soft_cos(z.y)), TIMES(soft_sinh(z.x), soft_sin(z.y)));
}
static double2 soft_complex_tanh(double2 z) {
    if (soft_less(WHOLE(20), soft_fabs(z.x))) z.x = WHOLE(20) | (z.x & SOFT_SIGN);
    return soft_complex_divide(soft_complex_sinh(z), soft_complex_cosh(z));
}
INLINE double2 soft_times_i(double2 z) { return (double2)(soft_negate(z.y), z.x); }
INLINE double2 soft_complex_sin(double2 z) { return soft_times_i(soft_complex_sinh(soft_times_i(z))) ^ SOFT_SIGN; }
INLINE double2 soft_complex_cos(double2 z) { return soft_complex_cosh(soft_times_i(z)); }
INLINE double2 soft_complex_tan(double2 z) { return soft_times_i(soft_complex_tanh(soft_times_i(z))) ^ SOFT_SIGN; }

#undef PLUS
#undef MINUS
#undef TIMES
#undef OVER
#undef WHOLE
