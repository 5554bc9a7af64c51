// Stockham's FFT for GPUs, on a tile of ROWS rows in local memory. It costs two more trips through that memory than
// fft/gpu.cl, but each step shares its work out afresh, which suits short rows and large prime factors.
// Value n of a row is at n * ROWS + row. fft/butterflies.cl lists the options; CONVOLVING and CHIRP are not offered.

#include "prelude.cl"

#include "fft/butterflies.cl"
#include "fft/totals.cl"

#define TILE (ROWS * LENGTH)

// The orders in which work-items load or store. In the first two, each keeps to one row.
#define ALONG 0
#define ACROSS 1
#define ROW_AFTER_ROW 2
#define ITEMS_PER_ROW (ROWS < GROUP_SIZE ? GROUP_SIZE / ROWS : 1)
#define STEPS(order, count)                                                    \
    ((order) == ROW_AFTER_ROW ? (ROWS * (count) + GROUP_SIZE - 1) / GROUP_SIZE \
                              : ((count) + ITEMS_PER_ROW - 1) / ITEMS_PER_ROW)

typedef struct {
    uint row, n;
    bool exists;
} spot_t;

// What a work-item does at one step through rows of `count` values. A spot that does not exist is still in the tile.
INLINE spot_t spot_at(int order, uint count, int step) {
    const uint item = get_local_id(0), flat = item + step * GROUP_SIZE;
    const bool is_last = step == STEPS(order, count) - 1;
    if (order == ROW_AFTER_ROW) {
        const bool exists = !is_last || flat < ROWS * count;
        const spot_t spot = {exists ? flat / count : 0, flat % count, exists};
        return spot;
    }
    const bool has_row = ITEMS_PER_ROW * ROWS == GROUP_SIZE || item < ITEMS_PER_ROW * ROWS;
    const uint own = has_row ? item : 0;
    const uint n = (order == ACROSS ? own / ROWS : own % ITEMS_PER_ROW) + step * ITEMS_PER_ROW;
    const bool within = !is_last || n < count;
    const spot_t spot = {order == ACROSS ? own % ROWS : own / ITEMS_PER_ROW, within ? n : 0, has_row && within};
    return spot;
}

INLINE cplx get(SHARED const real2* place) { return make((*place).x, (*place).y); }
INLINE void put(SHARED real2* place, cplx value) { *place = (real2)(value.x, value.y); }

INLINE void transform(SHARED real2* tile, global const real2* twiddles) {
    const uint item = get_local_id(0);
#include "generated/passes"
}

// A row or frame past the last is replaced by one that exists, as a branch would make each load wait for the one
// before.
INLINE void fill_tile(PARAMETERS, index_t first_row, index_t f, SHARED real2* tile) {
    real2 values[STEPS(LOAD_ORDER, LENGTH)];
#pragma unroll
    for (int step = 0; step < STEPS(LOAD_ORDER, LENGTH); ++step) {
        const spot_t spot = spot_at(LOAD_ORDER, LENGTH, step);
        const place_t at = locate(ARGUMENTS, min(first_row + (index_t)spot.row, ROW_COUNT - 1));
        values[step] = load(ARGUMENTS, at, has_frame(ARGUMENTS, at, f) ? f : 0, spot.n);
    }
#pragma unroll
    for (int step = 0; step < STEPS(LOAD_ORDER, LENGTH); ++step) {
        const spot_t spot = spot_at(LOAD_ORDER, LENGTH, step);
        if (spot.exists) tile[spot.n * ROWS + spot.row] = values[step];
    }
}

INLINE real2 result_at(PARAMETERS, SHARED const real2* tile, spot_t spot) {
#ifdef REAL_TURNS
    cplx own = get(tile + (spot.n == LENGTH ? 0 : spot.n) * ROWS + spot.row);
    cplx mirror = get(tile + (spot.n == 0 ? 0 : LENGTH - spot.n) * ROWS + spot.row);
    real_bins(&own, &mirror, in_all_lanes(REAL_TURNS[spot.n]));
    return (real2)(own.x, own.y);
#else
    return tile[spot.n * ROWS + spot.row];
#endif
}

KERNEL void fft_tile(KERNEL_PARAMETERS) {
    SHARED real2 tile[TILE];
    const index_t first_row = GROUP_ID * ROWS;
    tuple_t totals[STEPS(STORE_ORDER, OUTPUTS)];
    clear_totals(ARGUMENTS, totals, STEPS(STORE_ORDER, OUTPUTS));

#ifdef FOLDS_FRAMES
    for (index_t f = 0; f < FRAMES_PER_TOTAL; ++f)
#else
    const index_t f = 0;
#endif
    {
        fill_tile(ARGUMENTS, first_row, f, tile);
        // It also parts the group's loads from its stores, for a transform in place.
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        transform(tile, TWIDDLES);
#pragma unroll
        for (int step = 0; step < STEPS(STORE_ORDER, OUTPUTS); ++step) {
            const spot_t spot = spot_at(STORE_ORDER, OUTPUTS, step);
            const real2 value = result_at(ARGUMENTS, tile, spot);
            const place_t at = locate(ARGUMENTS, first_row + spot.row);
            if (spot.exists && first_row + spot.row < ROW_COUNT && has_frame(ARGUMENTS, at, f))
                store(ARGUMENTS, at, f, spot.n, value, &totals[TOTAL_OF(step)]);
        }
#ifdef FOLDS_FRAMES
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }

#if defined FOLDS_BINS
    SHARED tuples_t all_totals;
    const spot_t own = spot_at(STORE_ORDER, ITEMS_PER_ROW, 0);
    join_items(0, &all_totals, totals, own.exists ? own.n : ITEMS_PER_ROW, ITEMS_PER_ROW,
               STORE_ORDER == ACROSS ? ROWS : 1, true);
    if (own.exists && own.n == 0 && first_row + own.row < ROW_COUNT)
        store_total(ARGUMENTS, locate(ARGUMENTS, first_row + own.row), 0, totals);
#elif defined FOLDS_FRAMES
#pragma unroll
    for (int step = 0; step < STEPS(STORE_ORDER, OUTPUTS); ++step) {
        const spot_t spot = spot_at(STORE_ORDER, OUTPUTS, step);
        if (spot.exists && first_row + spot.row < ROW_COUNT)
            store_total(ARGUMENTS, locate(ARGUMENTS, first_row + spot.row), spot.n, &totals[step]);
    }
#endif
}
