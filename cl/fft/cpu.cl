// Stockham's FFT for CPUs: a work-item transforms LANES rows at once, one in each lane of its vectors, between two
// buffers of its own that stay in the cache. fft/butterflies.cl lists the options.

#include "prelude.cl"

#include "fft/butterflies.cl"

#define TUPLES_SPACE global
#define TOTAL(name) done->name
#include "tuples.cl"

#ifdef FOLDS_BINS
#define TOTAL_OF(k, lane) (lane)
#define TOTALS_A_ROW 1
#else
#define TOTAL_OF(k, lane) ((k)*LANES + (lane))
#define TOTALS_A_ROW OUTPUTS
#endif
#define TAKE(next) combine(0, false, total, next);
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
INLINE void change(PARAMETERS, const place_t* at, index_t f, int count, global const cplx* values,
                   global cplx* changed) {
    for (int k = 0; k < count; ++k) {
        lanes_u x = {values[k].x}, y = {values[k].y};
#pragma unroll
        for (int l = 0; l < LANES; ++l) {
            const index_t frame = has_frame(ARGUMENTS, at[l], f) ? f : 0;
            const real2 value = between(ARGUMENTS, at[l], frame, k, (real2)(x.lane[l], y.lane[l]));
            x.lane[l] = value.x;
            y.lane[l] = value.y;
        }
        changed[k] = make(x.all, y.all);
    }
}
#endif

INLINE void scatter(PARAMETERS, const place_t* at, index_t f, global const cplx* values, global tuples_t* totals) {
    for (int k = 0; k < OUTPUTS; ++k) {
        const lanes_u x = {values[k].x}, y = {values[k].y};
#pragma unroll
        for (int l = 0; l < LANES; ++l) {
            tuple_t total;
#ifdef FOLDING
            get_tuple(0, totals, TOTAL_OF(k, l), &total);
#endif
            if (has_frame(ARGUMENTS, at[l], f)) store(ARGUMENTS, at[l], f, k, (real2)(x.lane[l], y.lane[l]), &total);
#ifdef FOLDING
            put_tuple(0, totals, TOTAL_OF(k, l), &total);
#endif
        }
    }
}

// From the transform of pairs, with its first value again at the end, to the bins; and for conjugated bins, back.
INLINE void split_real(global cplx* v, global const real2* turns) {
    for (int k = 0; k <= INPUTS / 2; ++k) {
        cplx low = v[k], high = v[INPUTS - k];
        real_bins(&low, &high, in_all_lanes(turns[k]));
        v[k] = low;
        v[INPUTS - k] = high;
    }
}

static NOINLINE void transform_rows(PARAMETERS, size_t item) {
    global cplx* const first = (global cplx*)SCRATCH + item * (2 * PITCH);
    global cplx* const second = first + PITCH;
#ifdef FOLDING
    global tuples_t* const totals = (global tuples_t*)TOTALS + item;
#else
    global tuples_t* const totals = 0;
#endif
    const index_t begin = (index_t)item * ROWS_PER_ITEM;

    for (index_t row = begin; row < begin + ROWS_PER_ITEM && row < ROW_COUNT; row += LANES) {
        // Lanes past the last row repeat it, and store the same values again.
        place_t at[LANES];
        for (int l = 0; l < LANES; ++l) at[l] = locate(ARGUMENTS, row + l < ROW_COUNT ? row + l : ROW_COUNT - 1);
#ifdef FOLDING
        tuple_t total;
        clear(ARGUMENTS, 0, &total);
        for (int i = 0; i < TOTALS_A_ROW * LANES; ++i) put_tuple(0, totals, i, &total);
#endif

        for (index_t f = 0; f < FRAMES_PER_TOTAL; ++f) {
            gather(ARGUMENTS, at, f, first);
#ifdef CHIRP
            for (int n = 0; n < INPUTS; ++n) first[n] = multiply(first[n], CHIRP[n]);
            for (int n = INPUTS; n < LENGTH; ++n) first[n] = make(0, 0);
#endif
            global cplx* result = transform(first, second, TWIDDLES);
#if defined BETWEEN_TURNS
            result[INPUTS] = result[0];
            split_real(result, BETWEEN_TURNS);
            change(ARGUMENTS, at, f, LENGTH + 1, result, first);
            split_real(first, BETWEEN_TURNS);
#elif defined CONVOLVING
            change(ARGUMENTS, at, f, LENGTH, result, first);
#endif
#ifdef CONVOLVING
            result = transform(first, second, TWIDDLES);
#endif
#ifdef CHIRP
            for (int k = 0; k < RESULTS; ++k) result[k] = multiply(conjugate(result[k]), CHIRP[k]);
#endif
#ifdef REAL_TURNS
            result[INPUTS] = result[0];
            split_real(result, REAL_TURNS);
#endif
            scatter(ARGUMENTS, at, f, result, totals);
        }

#ifdef FOLDING
        for (int l = 0; l < LANES; ++l) {
            for (int k = 0; k < TOTALS_A_ROW; ++k) {
                get_tuple(0, totals, TOTAL_OF(k, l), &total);
                store_total(ARGUMENTS, at[l], k, &total);
            }
        }
#endif
    }
}

KERNEL void fft_cpu(KERNEL_PARAMETERS) { transform_rows(ARGUMENTS, ITEM_ID); }
