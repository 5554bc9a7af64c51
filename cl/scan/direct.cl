// A work-item loads its own run. That suits a strided axis, and very short rows.

#include "scan/runs.cl"

#define BATCH 8  // loads in flight

KERNEL void scan_direct(KERNEL_PARAMETERS) {
    if (ITEM_ID >= COUNT) return;
    const place_t at = locate(ARGUMENTS, ITEM_ID);
    COEFFICIENT c[COEFFICIENTS];
    VALUE state[STATES];
    tuple_t total;
    begin_run(ARGUMENTS, at, c, state, &total);
    const index_t end = min((at.i[AXIS] + 1) * SPAN, TERMS);
#pragma unroll 1
    for (index_t term = at.i[AXIS] * SPAN; term < end; term += BATCH) {
        VALUE values[BATCH];
#pragma unroll
        for (int i = 0; i < BATCH; ++i) values[i] = load(ARGUMENTS, at, min(term + i, end - 1));
#pragma unroll
        for (int i = 0; i < BATCH; ++i) {
            if (term + i >= end) continue;
            advance(c, state, &values[i]);
            take_result(ARGUMENTS, at, term + i, values[i], &total);
            store(ARGUMENTS, at, term + i, values[i]);
        }
    }
    end_run(ARGUMENTS, at, state, &total);
}
