// Stockham's FFT for CPUs, one row at a time, which keeps an eighth as much in the cache as fft/cpu.cl.
// Lane l of the vectors transforms values l, l + LANES and so on, and a last pass joins the lanes.
// Hooks run in plain loops along the row, which a compiler can vectorise. fft/butterflies.cl lists the options.

#include "prelude.cl"

#include "fft/butterflies.cl"

#define VECTORS (LENGTH / LANES)
// A buffer holds PITCH vectors; or complex values; or real parts, and PLANE further on the imaginary parts.
#define PLANE (PITCH * LANES)

#define TUPLES_SPACE global
#define TOTAL(name) done->name[l]
#define TAKE(next) TAKE_IN_LANE(0, totals, l, next)
#include "tuples.cl"

#include "generated/hooks"

#ifdef FOLDS_BINS
#include "fold/lanes.cl"
#endif

INLINE cplx get_planar(global const real* v) {
    return make(NAMED(vload, LANES)(0, v), NAMED(vload, LANES)(0, v + PLANE));
}
INLINE void put_planar(global real* v, cplx value) {
    NAMED(vstore, LANES)(value.x, 0, v);
    NAMED(vstore, LANES)(value.y, 0, v + PLANE);
}
INLINE cplx separated(cplx pairs) {
    return make((LANES_T)(pairs.x.even, pairs.y.even), (LANES_T)(pairs.x.odd, pairs.y.odd));
}

// Swaps the blocks of `distance` lanes that lie off the diagonal of a and b.
INLINE void swap_blocks(LANES_T* a, LANES_T* b, int distance) {
    const LANES_T p = *a, q = *b;
    if (distance == LANES / 2) {
        *a = (LANES_T)(p.lo, q.lo);
        *b = (LANES_T)(p.hi, q.hi);
#if LANES == 8
    } else if (distance == 2) {
        *a = (LANES_T)(p.s01, q.s01, p.s45, q.s45);
        *b = (LANES_T)(p.s23, q.s23, p.s67, q.s67);
#endif
    } else {
        (*a).odd = q.even;
        (*b).even = p.odd;
    }
}

INLINE void transpose(cplx* u) {
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
#pragma unroll
        for (int i = 0; i < LANES; ++i) {
            if (i & distance) continue;
            swap_blocks(&u[i].x, &u[i + distance].x, distance);
            swap_blocks(&u[i].y, &u[i + distance].y, distance);
        }
    }
}

// From complex values to planes, in either of the two buffers. Returns which.
static NOINLINE global real* transform(global cplx* from, global cplx* to, global const real2* twiddles,
                                       global const cplx* joins) {
#define FIRST_VALUE separated
#include "generated/passes"
    for (int block = 0; block < (VECTORS + LANES - 1) / LANES; ++block) {
        // The last block may overlap the one before.
        const int k = min(block * LANES, VECTORS - LANES);
        cplx u[LANES];
#pragma unroll
        for (int l = 0; l < LANES; ++l) u[l] = from[k + l];
        transpose(u);
#pragma unroll
        for (int l = 1; l < LANES; ++l) u[l] = multiply_lanes(u[l], joins[block * (LANES - 1) + l - 1]);
        NAMED(dft, LANES)(u);
#pragma unroll
        for (int l = 0; l < LANES; ++l) put_planar((global real*)to + k + l * VECTORS, u[l]);
    }
    return (global real*)to;
}

INLINE cplx reversed(cplx v) {
#if LANES == 8
    return make(v.x.s76543210, v.y.s76543210);
#else
    return make(v.x.s3210, v.y.s3210);
#endif
}

// From the transform of pairs to the bins; and for conjugated bins, back.
INLINE void turn_real(global const real* v, global real* bins, global const real2* turns) {
    for (int k = 0; k <= INPUTS / 2; k += LANES) {
        const int back = INPUTS - k - (LANES - 1);
        global const real* parts = (global const real*)(turns + k);
        cplx low = get_planar(v + k), high = reversed(get_planar(v + back));
        real_bins(&low, &high, separated(make(NAMED(vload, LANES)(0, parts), NAMED(vload, LANES)(1, parts))));
        put_planar(bins + k, low);
        put_planar(bins + back, reversed(high));
    }
}

INLINE void split_real(global real* v, global real* bins, global const real2* turns) {
    v[INPUTS] = v[0];
    v[PLANE + INPUTS] = v[PLANE];
    turn_real(v, bins, turns);
}

#ifdef CHIRP
INLINE real2 chirp_at(PARAMETERS, int n) {
    global const real* parts = (global const real*)(CHIRP + n);
    return (real2)(parts[0], parts[1]);
}
#endif

// Gives the planes of one frame's results.
INLINE global const real* transform_frame(PARAMETERS, place_t at, index_t f, global cplx* first, global cplx* second) {
    global real* values = (global real*)first;
    load(ARGUMENTS, at, f, INPUTS, values);
#ifdef CHIRP
    for (int n = 0; n < INPUTS; ++n) {
        const real2 value = times((real2)(values[2 * n], values[2 * n + 1]), chirp_at(ARGUMENTS, n));
        values[2 * n] = value.x;
        values[2 * n + 1] = value.y;
    }
#endif
    for (int n = 2 * INPUTS; n < 2 * LENGTH; ++n) values[n] = 0;
    global real* result = transform(first, second, TWIDDLES, (global const cplx*)JOINS);
#ifdef CONVOLVING
    values = (global real*)(result == (global real*)first ? second : first);
#ifdef BETWEEN_TURNS
    split_real(result, values, BETWEEN_TURNS);
    between(ARGUMENTS, at, f, LENGTH + 1, values, values, 1, PLANE);
    turn_real(values, result, BETWEEN_TURNS);
    for (int k = 0; k < LENGTH; ++k) {
        values[2 * k] = result[k];
        values[2 * k + 1] = result[PLANE + k];
    }
#else
    between(ARGUMENTS, at, f, LENGTH, result, values, 2, 1);
#endif
    result = transform((global cplx*)values, (global cplx*)result, TWIDDLES, (global const cplx*)JOINS);
#endif
#ifdef CHIRP
    for (int k = 0; k < RESULTS; ++k) {
        const real2 product = times((real2)(result[k], -result[PLANE + k]), chirp_at(ARGUMENTS, k));
        result[k] = product.x;
        result[PLANE + k] = product.y;
    }
#endif
#ifdef REAL_TURNS
    values = (global real*)(result == (global real*)first ? second : first);
    split_real(result, values, REAL_TURNS);
    result = values;
#endif
    return result;
}

static NOINLINE void transform_rows(PARAMETERS, size_t item) {
    global cplx* const first = (global cplx*)SCRATCH + item * (2 * PITCH);
#ifdef FOLDING
    global tuples_t* const totals = (global tuples_t*)TOTALS + item;
#else
    global tuples_t* const totals = 0;
#endif
    const index_t begin = (index_t)item * ROWS_PER_ITEM;

    for (index_t row = begin; row < begin + ROWS_PER_ITEM && row < ROW_COUNT; ++row) {
        const place_t at = locate(ARGUMENTS, row);
#ifdef FOLDING
        tuple_t nothing;
        clear(ARGUMENTS, 0, &nothing);
        for (int k = 0; k < OUTPUTS; ++k) put_tuple(0, totals, k, &nothing);
#endif
        for (index_t f = 0; f < FRAMES_PER_TOTAL && has_frame(ARGUMENTS, at, f); ++f)
            store(ARGUMENTS, at, f, OUTPUTS, transform_frame(ARGUMENTS, at, f, first, first + PITCH), totals);
#if defined FOLDS_BINS
        join_lanes(0, totals, OUTPUTS);
        store_totals(ARGUMENTS, at, 1, totals);
#elif defined FOLDS_FRAMES
        store_totals(ARGUMENTS, at, OUTPUTS, totals);
#endif
    }
}

KERNEL void fft_cpu_row(KERNEL_PARAMETERS) { transform_rows(ARGUMENTS, ITEM_ID); }
