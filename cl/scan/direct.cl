// A work-item loads its own run, with WIDTH values a term. That suits a strided axis, and small arrays.

#include "scan/runs.cl"

KERNEL void scan_direct(KERNEL_PARAMETERS) {
    if (ITEM_ID >= COUNT) return;
    const place_t at = locate(ARGUMENTS, ITEM_ID);
    COEFFICIENT c[COEFFICIENTS];
    VALUE state[STATES];
    begin_run(ARGUMENTS, at, c, state);
    const index_t end = min((at.i[AXIS] + 1) * SPAN, TERMS);
#pragma unroll 1
    for (index_t term = at.i[AXIS] * SPAN; term < end; term += BATCH) {
        VALUE values[BATCH * WIDTH];
#pragma unroll
        for (int i = 0; i < BATCH * WIDTH; ++i)
            values[i] = load(ARGUMENTS, at, min(term + i / WIDTH, end - 1), i % WIDTH);
#pragma unroll
        for (int i = 0; i < BATCH; ++i) {
            if (term + i >= end) continue;
            advance(c, state, values + i * WIDTH);
#pragma unroll
            for (int k = 0; k < WIDTH; ++k) store(ARGUMENTS, at, term + i, k, values[i * WIDTH + k]);
        }
    }
    end_run(ARGUMENTS, at, state);
}
