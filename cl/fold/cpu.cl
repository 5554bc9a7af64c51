// As fold/gpu.cl, in strips of up to TUPLES lanes. Those are neighbouring terms of a row if the axis runs ALONG memory,
// and else neighbouring rows along LANE_AXIS, which has LENGTH. A work-item takes PER_ITEM of the COUNT chunks.

#include "prelude.cl"

#define TUPLES_SPACE
#define TOTAL(name) done->name[ALONG ? 0 : l]
#include "tuples.cl"

#include "generated/hooks"

#include "fold/lanes.cl"

#define STEP (ALONG ? TUPLES : 1)
#define BATCH 32  // strips that are added without compensation

INLINE void clear_lanes(PARAMETERS, int stage, tuples_t* tuples, int count) {
    tuple_t nothing;
    clear(ARGUMENTS, stage, &nothing);
    for (int l = 0; l < count; ++l) put_tuple(stage, tuples, l, &nothing);
}

INLINE void fold_stage(PARAMETERS, int stage, place_t at, index_t begin, index_t end, int width, tuples_t* done) {
    tuples_t batch, totals, excesses;
    const bool is_long = end - begin > BATCH * STEP;
    if (is_long) {
        clear_lanes(ARGUMENTS, stage, &totals, width);
        clear_lanes(ARGUMENTS, stage, &excesses, width);
    }
    index_t term = begin;
    do {
        clear_lanes(ARGUMENTS, stage, &batch, width);
        for (const index_t stop = min(term + BATCH * STEP, end); term < stop; term += STEP)
            take(ARGUMENTS, stage, at, term, ALONG ? min((index_t)width, end - term) : width, done, &batch);
        for (int l = 0; l < (is_long ? width : 0); ++l) {
            tuple_t total, excess, next;
            get_tuple(stage, &totals, l, &total);
            get_tuple(stage, &excesses, l, &excess);
            get_tuple(stage, &batch, l, &next);
            accumulate(stage, &total, &excess, &next);
            put_tuple(stage, &totals, l, &total);
            put_tuple(stage, &excesses, l, &excess);
            put_tuple(stage, &batch, l, &total);
        }
    } while (term < end);
    if (ALONG) join_lanes(stage, &batch, width);
    for (int l = 0; l < (ALONG ? 1 : width); ++l) {
        tuple_t total;
        get_tuple(stage, &batch, l, &total);
        put_tuple(stage, done, l, &total);
    }
    settle(ARGUMENTS, stage, at, ALONG ? 1 : width, done);
}

static NOINLINE void fold_chunks(PARAMETERS, index_t first) {
    for (index_t flat = first; flat < min(first + PER_ITEM, COUNT); ++flat) {
        place_t at = locate(ARGUMENTS, flat);
        const index_t begin = at.i[AXIS] * SPAN, end = min(begin + SPAN, TERMS);
        if (!ALONG) at.i[LANE_AXIS] *= TUPLES;
        const int width = clamp(ALONG ? end - begin : LENGTH - at.i[LANE_AXIS], (index_t)1, (index_t)TUPLES);
        tuples_t done;
#pragma unroll
        for (int stage = 0; stage < STAGES; ++stage) fold_stage(ARGUMENTS, stage, at, begin, end, width, &done);
        store(ARGUMENTS, at, ALONG ? 1 : width, &done);
#if MAPS
        for (index_t term = begin; term < end; term += STEP)
            map(ARGUMENTS, at, term, ALONG ? min((index_t)width, end - term) : width, &done);
#endif
    }
}

KERNEL void fold_cpu(KERNEL_PARAMETERS) { fold_chunks(ARGUMENTS, ITEM_ID * PER_ITEM); }
