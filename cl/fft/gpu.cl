// Stockham's FFT for GPUs: a work-group transforms ROWS rows of LENGTH values, with THREADS work-items a row.
// Values stay in registers, VALUES a work-item, and change hands through local memory between passes.
// fft/butterflies.cl lists the options.

#include "prelude.cl"

#include "fft/butterflies.cl"
#include "fft/totals.cl"

// Where local memory is short, real and imaginary parts take turns in it; where that is not enough, SLABS of a row do.
#if PARTS == 1
typedef real2 word;
#define WORD_OF(value, part) (real2)((value).x, (value).y)
#define SET_WORD(value, part, w) (value) = make((w).x, (w).y)
#else
typedef real word;
#define WORD_OF(value, part) ((part) == 0 ? (value).x : (value).y)
#define SET_WORD(value, part, w) (value) = (part) == 0 ? make(w, (value).y) : make((value).x, w)
#endif

// `pad` spare words after every `block` keep strided accesses in different banks.
INLINE uint padded(uint i, uint block, uint pad) { return i + i / block * pad; }
// Equal to padded(base + offset), with the constant part apart where it can be.
INLINE uint padded_sum(uint base, uint offset, uint block, uint pad) {
    return offset % block == 0 ? padded(base, block, pad) + padded(offset, block, pad)
                               : padded(base + offset, block, pad);
}

// In a pass of this radix, work-item t does the butterflies j = t + b * THREADS that exist. Its register
// b * radix + r has element j + r * LENGTH / radix: before each pass, and after the last.
#define BUTTERFLIES(radix) ((LENGTH / (radix) + THREADS - 1) / THREADS)
#define EXISTS(t, b, radix) (((b) + 1) * THREADS <= LENGTH / (radix) || (t) + (b)*THREADS < LENGTH / (radix))
#define FIRST_ELEMENT(b, r, radix) ((b)*THREADS + (r) * (LENGTH / (radix)))

// Heads a statement that runs for each register i of work-item t whose element n is below `count`. Most of that is
// known when the kernel is compiled.
// clang-format off
#define FOR_ELEMENTS(t, radix, count)                                                                         \
    _Pragma("unroll") for (int b = 0; b < BUTTERFLIES(radix); ++b) if (EXISTS(t, b, radix))                   \
    _Pragma("unroll") for (int r = 0, i = b * (radix), n = (int)(t) + b * THREADS; r < (radix);               \
                           ++r, ++i, n += LENGTH / (radix))                                                   \
    if ((r + 1) * (LENGTH / (radix)) <= (count) || (FIRST_ELEMENT(b, r, radix) < (count) && n < (count)))
// clang-format on

// A work-item's row and its place in it. Neighbours go along a row, or across rows where those are closer in memory.
typedef struct {
    uint row, t;
} coordinates_t;

INLINE coordinates_t own_coordinates(bool across) {
    const uint item = get_local_id(0);
    const coordinates_t along_row = {ROWS == 1 ? 0 : item / THREADS, ROWS == 1 ? item : item % THREADS};
    const coordinates_t across_rows = {item % ROWS, item / ROWS};
    return across ? across_rows : along_row;
}

// The first pass runs at the coordinates of the load, and all others at those of the store.
INLINE void transform(cplx* v, SHARED word* shared, coordinates_t in, coordinates_t out, global const real2* twiddles) {
#include "generated/passes"
}

#ifdef CONVOLVING
// Its radices are in reverse order, so that it starts from the registers in which `transform` ends.
INLINE void transform_again(cplx* v, SHARED word* shared, coordinates_t in, coordinates_t out,
                            global const real2* twiddles) {
#include "generated/reverse_passes"
}
#define FINAL_RADIX FIRST_RADIX
#else
#define FINAL_RADIX LAST_RADIX
#endif

#if defined REAL_TURNS || defined BETWEEN_TURNS
// The owners of the bins n up to the middle fetch the bins INPUTS - n as well, and go on with both.
#define LOWER_BINS (INPUTS / 2 + 1)
#define HAS_MIRROR(n) (2 * (n) != INPUTS)
#ifdef REAL_TURNS
#define SPLIT_RADIX FINAL_RADIX
#else
#define SPLIT_RADIX LAST_RADIX
#endif
// Whether register r of a butterfly has an element n from the middle on. Most of that is known when it is compiled.
#define IS_UPPER(b, r, n)                              \
    (2 * FIRST_ELEMENT(b, r, SPLIT_RADIX) >= INPUTS || \
     (2 * ((r) + 1) * (LENGTH / SPLIT_RADIX) > INPUTS && 2 * (n) >= INPUTS))

INLINE void split_real(cplx* v, cplx* mirror, SHARED word* row, uint t, global const real2* turns) {
#pragma unroll
    for (int part = 0; part < PARTS; ++part) {
        if (t == 0) row[0] = WORD_OF(v[0], part);
        FOR_ELEMENTS(t, SPLIT_RADIX, INPUTS) {
            if (IS_UPPER(b, r, n)) row[INPUTS - n] = WORD_OF(v[i], part);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_ELEMENTS(t, SPLIT_RADIX, LOWER_BINS) {
            const word w = row[n];
            SET_WORD(mirror[i], part, w);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    FOR_ELEMENTS(t, SPLIT_RADIX, LOWER_BINS) { real_bins(&v[i], &mirror[i], in_all_lanes(turns[n])); }
}

// The reverse, for conjugated bins.
INLINE void join_real(cplx* v, cplx* mirror, SHARED word* row, uint t, global const real2* turns) {
    FOR_ELEMENTS(t, SPLIT_RADIX, LOWER_BINS) { real_bins(&v[i], &mirror[i], in_all_lanes(turns[n])); }
#pragma unroll
    for (int part = 0; part < PARTS; ++part) {
        FOR_ELEMENTS(t, SPLIT_RADIX, LOWER_BINS) { row[n] = WORD_OF(mirror[i], part); }
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_ELEMENTS(t, SPLIT_RADIX, INPUTS) {
            if (IS_UPPER(b, r, n)) {
                const word w = row[INPUTS - n];
                SET_WORD(v[i], part, w);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
#endif

#ifdef REAL_TURNS
#define OWN_BINS LOWER_BINS
#else
#define OWN_BINS OUTPUTS
#endif

KERNEL void fft_gpu(KERNEL_PARAMETERS) {
    SHARED word shared[ROWS * PITCH];
    coordinates_t in = own_coordinates(LOAD_ACROSS), out = own_coordinates(STORE_ACROSS);
    const index_t first_row = GROUP_ID * ROWS;
    const bool loads = ROWS == 1 || first_row + in.row < ROW_COUNT;
    const bool stores = ROWS == 1 || first_row + out.row < ROW_COUNT;
    const place_t from = locate(ARGUMENTS, first_row + in.row), to = locate(ARGUMENTS, first_row + out.row);
    tuple_t totals[2 * VALUES];  // those of the mirror images follow
    clear_totals(ARGUMENTS, totals, 2 * VALUES);

#ifdef FOLDS_FRAMES
    for (index_t f = 0; f < FRAMES_PER_TOTAL; ++f)
#else
    const index_t f = 0;
#endif
    {
#if SPARES_REGISTERS
        // This adds 0, which the compiler cannot know. It would otherwise hold every twiddle, window value and address
        // in a register from one frame to the next.
        in.t += f >> 30;
        out.t += f >> 30;
#endif
        cplx v[VALUES] = {(cplx)0};
        if (loads && has_frame(ARGUMENTS, from, f)) {
            FOR_ELEMENTS(in.t, FIRST_RADIX, INPUTS) {
                const real2 value = load(ARGUMENTS, from, f, n);
                v[i] = make(value.x, value.y);
            }
        }
#ifdef CHIRP
        FOR_ELEMENTS(in.t, FIRST_RADIX, INPUTS) { v[i] = multiply(v[i], CHIRP[n]); }
#endif
        transform(v, shared, in, out, TWIDDLES);
#if defined BETWEEN_TURNS
        cplx mirror[VALUES] = {(cplx)0};
        split_real(v, mirror, shared + out.row * PITCH, out.t, BETWEEN_TURNS);
        if (stores && has_frame(ARGUMENTS, to, f)) {
            FOR_ELEMENTS(out.t, LAST_RADIX, LOWER_BINS) {
                v[i] = between(ARGUMENTS, to, f, n, v[i]);
                mirror[i] = between(ARGUMENTS, to, f, INPUTS - n, mirror[i]);
            }
        }
        join_real(v, mirror, shared + out.row * PITCH, out.t, BETWEEN_TURNS);
#elif defined CONVOLVING
        if (stores && has_frame(ARGUMENTS, to, f)) {
            FOR_ELEMENTS(out.t, LAST_RADIX, LENGTH) { v[i] = between(ARGUMENTS, to, f, n, v[i]); }
        }
#endif
#ifdef CONVOLVING
        transform_again(v, shared, out, out, REVERSE_TWIDDLES);
#endif
#ifdef CHIRP
        FOR_ELEMENTS(out.t, FINAL_RADIX, RESULTS) { v[i] = multiply(conjugate(v[i]), CHIRP[n]); }
#endif
#ifdef REAL_TURNS
        cplx mirror[VALUES] = {(cplx)0};
        split_real(v, mirror, shared + out.row * PITCH, out.t, REAL_TURNS);
#endif
        if (stores && has_frame(ARGUMENTS, to, f)) {
            FOR_ELEMENTS(out.t, FINAL_RADIX, OWN_BINS) {
                store(ARGUMENTS, to, f, n, v[i], &totals[TOTAL_OF(i)]);
#ifdef REAL_TURNS
                if (HAS_MIRROR(n)) store(ARGUMENTS, to, f, INPUTS - n, mirror[i], &totals[TOTAL_OF(VALUES + i)]);
#endif
            }
        }
    }

#if defined FOLDS_BINS
    SHARED tuples_t all_totals;
    join_items(0, &all_totals, totals, out.t, THREADS, STORE_ACROSS ? ROWS : 1, true);
    if (stores && out.t == 0) store_total(ARGUMENTS, to, 0, totals);
#elif defined FOLDS_FRAMES
    if (stores) {
        FOR_ELEMENTS(out.t, FINAL_RADIX, OWN_BINS) {
            store_total(ARGUMENTS, to, n, &totals[i]);
#ifdef REAL_TURNS
            if (HAS_MIRROR(n)) store_total(ARGUMENTS, to, INPUTS - n, &totals[VALUES + i]);
#endif
        }
    }
#endif
}
