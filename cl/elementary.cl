// The functions of formulas that OpenCL C lacks, with NumPy's meaning. Included once for each precision T in use, whose
// complex type is T2. TYPED(name) is name_float or name_double.

#ifndef TYPED
#define SUFFIXED(name, type) name##type
#define WITH_TYPE(name, type) SUFFIXED(name, type)
#define TYPED(name) WITH_TYPE(name##_, T)  // pasted at once, as a driver may have a macro of that name

// The finaliser of SplitMix64: a bijection whose outputs for a counter pass the usual tests of randomness.
INLINE ulong scramble(ulong bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9UL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBUL;
    return bits ^ (bits >> 31);
}
INLINE ulong random_bits(ulong key, ulong position) {
    return scramble(scramble(key) + (position + 1) * 0x9E3779B97F4A7C15UL);
}

// By squaring, modulo 2^64.
INLINE long whole_power(long base, long exponent) {
    ulong result = 1;
    for (ulong square = base; exponent > 0; exponent >>= 1, square *= square) {
        if (exponent & 1) result *= square;
    }
    return result;
}

// Correctly rounded, though OpenCL lets these be off by 2.5 and 3 units in the last place.
#ifdef ROUNDS_DIVISION
INLINE float quotient(float a, float b) { return a / b; }
INLINE float root(float a) { return sqrt(a); }
#else
// Newton's method on the exact residual, with extreme values scaled. NVIDIA's own forms branch for those, and no load
// can then start before them.
#ifdef __NV_CL_C_VERSION
#define ROUGH_RECIPROCAL native_recip
#define ROUGH_RSQRT native_rsqrt
#else
#define ROUGH_RECIPROCAL(x) (1 / (x))
#define ROUGH_RSQRT rsqrt
#endif
INLINE float quotient(float a, float b) {
    const bool is_tiny = (fabs(b) < 0x1p-64f) | ((fabs(a) < 0x1p-64f) & (fabs(b) < 0x1p60f));
    const float scale = fabs(b) > 0x1p96f ? 0x1p-32f : is_tiny ? 0x1p64f : 1;
    a *= scale;
    b *= scale;
    const float rough = ROUGH_RECIPROCAL(b), reciprocal = fma(fma(-b, rough, 1), rough, rough);
    const float near = a * reciprocal, residual = fma(-b, near, a), exact = fma(residual, reciprocal, near);
    return isnan(exact) ? a * rough : residual == 0 ? near : exact;
}
INLINE float root(float a) {
    const float scaled = a * (a < 0x1p-64f ? 0x1p64f : 1), reciprocal = ROUGH_RSQRT(scaled);
    const float near = scaled * reciprocal, exact = fma(fma(-near, near, scaled), 0.5f * reciprocal, near);
    return a == 0 || a == INFINITY ? a : exact * (a < 0x1p-64f ? 0x1p-32f : 1);
}
#endif
#endif

// The remainder has the sign of the divisor.
INLINE T TYPED(remainder)(T a, T b) {
    const T rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}
INLINE T TYPED(floor_divide)(T a, T b) {
    const T rest = fmod(a, b);
    return b == 0 ? a / b : rint((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0));
}

INLINE T TYPED(uniform)(ulong bits) { return sizeof(T) == 4 ? (T)(bits >> 40) * 0x1p-24f : (T)(bits >> 11) * 0x1p-53f; }
// Box and Muller.
INLINE T TYPED(normal)(ulong bits) {
    return sqrt(-2 * log((T)(bits | 1) * 0x1p-64f)) * cospi(2 * TYPED(uniform)(scramble(bits)));
}

// exp(2 pi i phase / 2^64). In single, Taylor's series serve an eighth of a turn to either side of the nearest axis.
INLINE T2 TYPED(phasor)(ulong phase) {
    if (sizeof(T) == 8) return (T2)(cospi((T)(long)phase * 0x1p-63f), sinpi((T)(long)phase * 0x1p-63f));
    const uint quarter = ((uint)(phase >> 32) + (1U << 29)) >> 30;
    const float a = (int)(phase >> 30) * (M_PI_2_F * 0x1p-32f), b = a * a;
    const float sine = a + a * b * (-1 / 6.f + b * (1 / 120.f + b * (-1 / 5040.f + b * (1 / 362880.f))));
    const float cosine = 1 + b * (-1 / 2.f + b * (1 / 24.f + b * (-1 / 720.f + b * (1 / 40320.f))));
    const float x = quarter & 1 ? -sine : cosine, y = quarter & 1 ? cosine : sine;
    return (T2)(quarter & 2 ? -x : x, quarter & 2 ? -y : y);
}

// exp(-pi i k^2 / n)
INLINE T2 TYPED(chirp)(long k, long n) {
    const T half_turns = (T)((k * k + n) % (2 * n) - n) / (T)n;
    return (T2)(cospi(half_turns), -sinpi(half_turns));
}

INLINE T2 TYPED(multiply)(T2 a, T2 b) { return (T2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// Scaled by the divisor's larger part, so that its square cannot overflow.
INLINE T2 TYPED(divide)(T2 a, T2 b) {
    const T scale = fmax(fabs(b.x), fabs(b.y));
    if (scale == 0) return a / scale;
    const T2 unit = (T2)(b.x, -b.y) / scale;
    return TYPED(multiply)(a, unit) / (b.x * unit.x - b.y * unit.y);
}

// The plain formula, scaled where the squares would leave the type's range.
INLINE T TYPED(abs)(T2 z) {
    const T far = sizeof(T) == 4 ? 0x1p40f : 0x1p100f * (T)0x1p100f * 0x1p100f, size = fmax(fabs(z.x), fabs(z.y));
    const T scale = size > far ? 1 / (far * far) : size < 1 / far ? far * far : 1;
    const T x = z.x * scale, y = z.y * scale;
    return size == INFINITY ? size
                            : sqrt(x * x + y * y) * (size > far       ? far * far
                                                     : size < 1 / far ? 1 / (far * far)
                                                                      : 1);
}

INLINE T2 TYPED(exp)(T2 z) { return z.y == 0 ? (T2)(exp(z.x), z.y) : exp(z.x) * (T2)(cos(z.y), sin(z.y)); }
INLINE T2 TYPED(log)(T2 z) { return (T2)(log(TYPED(abs)(z)), atan2(z.y, z.x)); }
INLINE T2 TYPED(log2)(T2 z) { return TYPED(log)(z) / log((T)2); }
INLINE T2 TYPED(log10)(T2 z) { return TYPED(log)(z) / log((T)10); }

INLINE T2 TYPED(power)(T2 z, T2 exponent) {
    if (z.x == 0 && z.y == 0) return (T2)(exponent.x == 0 && exponent.y == 0 ? 1 : exponent.x > 0 ? 0 : NAN, 0);
    return TYPED(exp)(TYPED(multiply)(exponent, TYPED(log)(z)));
}

INLINE T2 TYPED(sqrt)(T2 z) {
    const T larger = sqrt(0.5f * TYPED(abs)(z) + 0.5f * fabs(z.x));
    const T smaller = larger == 0 ? 0 : fabs(z.y) / (2 * larger);
    return z.x >= 0 ? (T2)(larger, copysign(smaller, z.y)) : (T2)(smaller, copysign(larger, z.y));
}

INLINE T2 TYPED(sinh)(T2 z) { return (T2)(sinh(z.x) * cos(z.y), cosh(z.x) * sin(z.y)); }
INLINE T2 TYPED(cosh)(T2 z) { return (T2)(cosh(z.x) * cos(z.y), sinh(z.x) * sin(z.y)); }
INLINE T2 TYPED(tanh)(T2 z) {
    const T2 bounded = (T2)(clamp(z.x, (T)-20, (T)20), z.y);
    return isnan(z.x) ? (T2)NAN : TYPED(divide)(TYPED(sinh)(bounded), TYPED(cosh)(bounded));
}

// sin z = -i sinh(iz), and so on.
INLINE T2 TYPED(turned)(T2 z, T sign) { return sign * (T2)(-z.y, z.x); }
INLINE T2 TYPED(sin)(T2 z) { return TYPED(turned)(TYPED(sinh)(TYPED(turned)(z, 1)), -1); }
INLINE T2 TYPED(cos)(T2 z) { return TYPED(cosh)(TYPED(turned)(z, 1)); }
INLINE T2 TYPED(tan)(T2 z) { return TYPED(turned)(TYPED(tanh)(TYPED(turned)(z, 1)), -1); }

#undef T
#undef T2
