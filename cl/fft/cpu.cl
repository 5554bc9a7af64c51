// Stockham's FFT for CPUs: a work-item transforms LANES rows at once, one in each lane of its vectors, between two
// buffers of its own that stay in the cache. fft/butterflies.cl lists the options.

#include "prelude.cl"

#include "fft/butterflies.cl"
#include "generated/hooks"

#define VECTORS LENGTH
#define FIRST_VALUE

typedef union {
    LANES_T all;
    real lane[LANES];
} lanes_u;

// The result is in `from` after an even number of passes, else in `to`. Returns which.
static NOINLINE global cplx* transform(global cplx* from, global cplx* to, global const real2* twiddles) {
#include "generated/passes"
    return from;
}

// A frame past the last is replaced by the first; its result is not used.
INLINE void gather(PARAMETERS, const place_t* at, index_t f, global cplx* values) {
    for (int n = 0; n < INPUTS; ++n) {
        lanes_u x, y;
#pragma unroll
        for (int l = 0; l < LANES; ++l) {
            const real2 value = load(ARGUMENTS, at[l], has_frame(ARGUMENTS, at[l], f) ? f : 0, n);
            x.lane[l] = value.x;
            y.lane[l] = value.y;
        }
        values[n] = make(x.all, y.all);
    }
}

#ifdef CONVOLVING
INLINE void apply_filter(PARAMETERS, const place_t* at, global const cplx* values, global cplx* products) {
    for (int k = 0; k < LENGTH; ++k) {
        lanes_u x, y;
#pragma unroll
        for (int l = 0; l < LANES; ++l) {
            const real2 factor = filter(ARGUMENTS, at[l], k);
            x.lane[l] = factor.x;
            y.lane[l] = factor.y;
        }
        products[k] = conjugate(multiply_lanes(values[k], make(x.all, y.all)));
    }
}
#endif

INLINE void scatter(PARAMETERS, const place_t* at, index_t f, global const cplx* values, global cplx* totals) {
    for (int k = 0; k < OUTPUTS; ++k) {
        lanes_u x = {values[k].x}, y = {values[k].y};
#pragma unroll
        for (int l = 0; l < LANES; ++l) {
            real2 term = 0;
            if (has_frame(ARGUMENTS, at[l], f)) store(ARGUMENTS, at[l], f, k, (real2)(x.lane[l], y.lane[l]), &term);
            x.lane[l] = term.x;
            y.lane[l] = term.y;
        }
#ifdef SUMMING
        totals[k] = f == 0 ? make(x.all, y.all) : add(totals[k], make(x.all, y.all));
#endif
    }
}

#ifdef REAL_TURNS
INLINE void split_real(global cplx* v, global const real2* turns) {
    v[INPUTS] = v[0];
    for (int k = 0; k <= INPUTS / 2; ++k) {
        cplx low = v[k], high = v[INPUTS - k];
        real_bins(&low, &high, in_all_lanes(turns[k]));
        v[k] = low;
        v[INPUTS - k] = high;
    }
}
#endif

static NOINLINE void transform_rows(PARAMETERS, size_t item) {
    global cplx* const first = (global cplx*)SCRATCH + item * (3 * PITCH);
    global cplx* const second = first + PITCH;
    global cplx* const totals = second + PITCH;
    const index_t begin = (index_t)item * ROWS_PER_ITEM;

    for (index_t row = begin; row < begin + ROWS_PER_ITEM && row < ROW_COUNT; row += LANES) {
        // Lanes past the last row repeat it, and store the same values again.
        place_t at[LANES];
        for (int l = 0; l < LANES; ++l) at[l] = locate(ARGUMENTS, row + l < ROW_COUNT ? row + l : ROW_COUNT - 1);

        for (index_t f = 0; f < FRAMES_PER_TOTAL; ++f) {
            gather(ARGUMENTS, at, f, first);
#ifdef CHIRP
            for (int n = 0; n < INPUTS; ++n) first[n] = multiply(first[n], CHIRP[n]);
            for (int n = INPUTS; n < LENGTH; ++n) first[n] = make(0, 0);
#endif
            global cplx* result = transform(first, second, TWIDDLES);
#ifdef CONVOLVING
            apply_filter(ARGUMENTS, at, result, first);
            result = transform(first, second, TWIDDLES);
#endif
#ifdef CHIRP
            for (int k = 0; k < RESULTS; ++k) result[k] = multiply(conjugate(result[k]), CHIRP[k]);
#endif
#ifdef REAL_TURNS
            split_real(result, REAL_TURNS);
#endif
            scatter(ARGUMENTS, at, f, result, totals);
        }

#ifdef SUMMING
        for (int l = 0; l < LANES; ++l) {
            for (int k = 0; k < OUTPUTS; ++k) {
                const lanes_u x = {totals[k].x}, y = {totals[k].y};
                store_total(ARGUMENTS, at[l], k, (real2)(x.lane[l], y.lane[l]));
            }
        }
#endif
    }
}

KERNEL void fft_cpu(KERNEL_PARAMETERS) { transform_rows(ARGUMENTS, ITEM_ID); }
