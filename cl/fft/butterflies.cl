// Complex arithmetic and the small forward DFTs that all schedules are made of.
// LANES_T is a scalar, or a vector whose lanes belong to different transforms.
//
// A kernel loads INPUTS values a row, pads them to LENGTH, and stores OUTPUTS. Its options:
// - CONVOLVING changes each value by `between`, and transforms again;
// - BETWEEN_TURNS gives `between` the bins of a real signal instead, and turns its results into such pairs again;
// - CHIRP multiplies by that table before, and the conjugate by it after, which makes Bluestein's algorithm;
// - REAL_TURNS turns the transform of a real signal's pairs into its INPUTS + 1 bins;
// - FOLDING folds what `store` makes of the results: FOLDS_FRAMES each bin's over FRAMES_PER_TOTAL frames, and
//   FOLDS_BINS all those of a row.

// How many of the complex transform's values are used.
#ifdef REAL_TURNS
#define RESULTS INPUTS
#else
#define RESULTS OUTPUTS
#endif

typedef REAL real;
typedef REAL2 real2;
#ifdef LANES
typedef struct {
    LANES_T x, y;
} cplx;
#else
typedef real2 cplx;  // Mesa 25.0 loses stores when it copies the struct
#endif

#define PASTE(a, b) a##b
#define NAMED(name, radix) PASTE(name, radix)

INLINE cplx make(LANES_T x, LANES_T y) {
    const cplx value = {x, y};
    return value;
}
INLINE cplx add(cplx a, cplx b) { return make(a.x + b.x, a.y + b.y); }
INLINE cplx subtract(cplx a, cplx b) { return make(a.x - b.x, a.y - b.y); }
INLINE cplx conjugate(cplx a) { return make(a.x, -a.y); }
INLINE cplx times_minus_i(cplx a) { return make(a.y, -a.x); }
INLINE cplx multiply_lanes(cplx a, cplx w) { return make(a.x * w.x - a.y * w.y, a.x * w.y + a.y * w.x); }
INLINE cplx in_all_lanes(real2 w) { return make(w.x, w.y); }
INLINE cplx multiply(cplx a, real2 w) { return multiply_lanes(a, in_all_lanes(w)); }
INLINE real2 times(real2 a, real2 b) { return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

INLINE void dft1(cplx* u) {}

INLINE void dft2(cplx* u) {
    const cplx first = u[0];
    u[0] = add(first, u[1]);
    u[1] = subtract(first, u[1]);
}

// For each larger radix R in use: the table rootsR of exp(-2 pi i k / R), and dftR from fft/dft.cl. For a prime
// that is too large for that, orderR: the powers of its least primitive root.
#include "generated/radices"

// u[r] *= w^r. The table has w, w^2, w^4 and so on, `span` apart; the other powers are products, which saves loads.
INLINE void twiddle(cplx* u, int radix, global const real2* powers, int span) {
    real2 w[32];
#pragma unroll
    for (int r = 1; r < 32; ++r) {
        if (r < radix) {
            const int bit = r >= 16 ? 4 : r >= 8 ? 3 : r >= 4 ? 2 : r >= 2 ? 1 : 0;
            const int rest = r - (1 << bit);
            w[r] = rest == 0 ? powers[bit * span] : times(w[1 << bit], w[rest]);
            u[r] = multiply(u[r], w[r]);
        }
    }
}

// Turns bins k and N - k of the transform of a real signal's N pairs into the same bins of the signal itself.
// `turn` is -i exp(-pi i k / N).
INLINE void real_bins(cplx* low, cplx* high, cplx turn) {
    const cplx sum = add(*low, conjugate(*high));
    const cplx even = make(sum.x * (real)0.5f, sum.y * (real)0.5f);
    const cplx odd = multiply_lanes(subtract(*low, conjugate(*high)), make(turn.x * (real)0.5f, turn.y * (real)0.5f));
    *low = add(even, odd);
    *high = conjugate(subtract(even, odd));
}
