// COUNT chunks of SPAN terms, of rows of TERMS along AXIS, are each folded in STAGES. A stage may use the totals of
// those before it, and with MAPS so may a last walk that stores a value for each term. With KEEPS a row is one batch,
// and stays in registers; without, later walks find it in the cache.
// LANES work-items share a chunk. They are neighbours if the axis runs ALONG memory.

#include "prelude.cl"

#define TUPLES GROUP_SIZE
#define TUPLES_SPACE SHARED
#define TOTAL(name) done->name
#include "tuples.cl"

#include "generated/hooks"

#include "fold/items.cl"

// BATCH loads are in flight. One past the end is made at the first again, as a branch would make each wait.
INLINE void take_batch(PARAMETERS, int stage, place_t at, index_t term, index_t end, bool is_full, const tuple_t* kept,
                       tuple_t* total, tuple_t* excess) {
    tuple_t batch[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
        const index_t own = term + i * LANES;
        lift(ARGUMENTS, stage, at, is_full || own < end ? own : term, total, &kept[i], &batch[i]);
    }
#pragma unroll
    for (int i = 1; i < BATCH; ++i) {
        if (is_full || term + i * LANES < end) combine(stage, true, &batch[0], &batch[i]);
    }
    accumulate(stage, total, excess, &batch[0]);
}

KERNEL void fold_gpu(KERNEL_PARAMETERS) {
    SHARED tuples_t shared;
    const uint item = get_local_id(0), lanes = LANES, chunks = GROUP_SIZE / lanes;
    const int lane = ALONG ? item % lanes : item / chunks;
    const index_t flat = GROUP_ID * (int)chunks + (int)(ALONG ? item / lanes : item % chunks);
    const place_t at = locate(ARGUMENTS, min(flat, COUNT - 1));
    const index_t first = at.i[AXIS] * SPAN + lane, end = flat < COUNT ? min((at.i[AXIS] + 1) * SPAN, TERMS) : 0;
    tuple_t total, excess, kept[BATCH];
#if KEEPS
#pragma unroll
    for (int i = 0; i < BATCH; ++i) fetch(ARGUMENTS, at, min(first + i * LANES, TERMS - 1), &kept[i]);
#endif
#pragma unroll
    for (int stage = 0; stage < STAGES; ++stage) {
        clear(ARGUMENTS, stage, &total);
        clear(ARGUMENTS, stage, &excess);
        index_t term = first;
#if KEEPS
        if (term < end) take_batch(ARGUMENTS, stage, at, term, end, false, kept, &total, &excess);
#else
#pragma unroll 1
        for (; HAS_FULL_BATCHES && term + (BATCH - 1) * LANES < end; term += BATCH * LANES)
            take_batch(ARGUMENTS, stage, at, term, end, true, kept, &total, &excess);
#pragma unroll 1
        for (; term < end; term += BATCH * LANES)
            take_batch(ARGUMENTS, stage, at, term, end, false, kept, &total, &excess);
#endif
#if JOINS_ITEMS
        join_items(stage, &shared, &total, lane, lanes, ALONG ? 1 : chunks, !MAPS && stage == STAGES - 1);
#endif
        if (flat < COUNT) settle(ARGUMENTS, stage, at, &total);
    }
    if (lane == 0 && flat < COUNT) store(ARGUMENTS, at, &total);
#if MAPS && KEEPS
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
        if (first + i * LANES < end) map(ARGUMENTS, at, first + i * LANES, &total, &kept[i]);
    }
#elif MAPS
#pragma unroll 4
    for (index_t term = first; term < end; term += LANES) map(ARGUMENTS, at, term, &total, kept);
#endif
}
