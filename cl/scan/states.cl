// The scan of the states that runs leave from rest, TERMS of them in a row along AXIS. A group takes a chunk, with one
// state a work-item. Each step joins a state with one twice as far before it as the last. `join` adds what a state
// becomes in 2^power samples, and a run has 2^POWER. A group of one takes a CHUNK alone. Where ONLY_LAST is wanted,
// each step joins pairs, and gathers them in the first work-items.

#include "prelude.cl"

#include "generated/hooks"

KERNEL void scan_states(KERNEL_PARAMETERS) {
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    VALUE before[ORDER];
#if GROUP_SIZE == 1
    const index_t first = at.i[AXIS] * CHUNK;
    const int count = min((index_t)CHUNK, TERMS - first);
    VALUE states[CHUNK][ORDER];
    for (int i = 0; i < count; ++i) {
        for (int k = 0; k < ORDER; ++k) states[i][k] = load(ARGUMENTS, at, first + i, k);
    }
    if (GOES_ON && first > 0) {
        for (int k = 0; k < ORDER; ++k) before[k] = start(ARGUMENTS, at, k);
        join(ARGUMENTS, at, POWER, before, states[0]);
    }
    for (int apart = 1, power = POWER; apart < count; apart *= 2, ++power) {
        for (int i = count - 1; i >= apart; --i) join(ARGUMENTS, at, power, states[i - apart], states[i]);
    }
    for (int i = ONLY_LAST ? count - 1 : 0; i < count; ++i) {
        for (int k = 0; k < ORDER; ++k) store(ARGUMENTS, at, ONLY_LAST ? at.i[AXIS] : first + i, k, states[i][k]);
    }
#else
    VALUE own[ORDER];
    SHARED VALUE shared[ORDER][GROUP_SIZE];
    const int item = get_local_id(0);
    const index_t term = at.i[AXIS] * GROUP_SIZE + item;
#pragma unroll
    for (int k = 0; k < ORDER; ++k) own[k] = load(ARGUMENTS, at, min(term, TERMS - 1), k);
    if (GOES_ON && item == 0 && term > 0) {
#pragma unroll
        for (int k = 0; k < ORDER; ++k) before[k] = start(ARGUMENTS, at, k);
        join(ARGUMENTS, at, POWER, before, own);
    }
    for (int apart = 1, power = POWER; apart < min(TERMS, (index_t)GROUP_SIZE); apart *= 2, ++power) {
        if (!ONLY_LAST || item * apart < GROUP_SIZE) {
#pragma unroll
            for (int k = 0; k < ORDER; ++k) shared[k][item] = own[k];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ONLY_LAST ? 2 * item * apart < GROUP_SIZE : item >= apart) {
#pragma unroll
            for (int k = 0; k < ORDER; ++k) {
                before[k] = shared[k][ONLY_LAST ? 2 * item : item - apart];
                if (ONLY_LAST) own[k] = shared[k][2 * item + 1];
            }
            join(ARGUMENTS, at, power, before, own);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (ONLY_LAST ? item == 0 : term < TERMS) {
        const place_t again = locate(ARGUMENTS, GROUP_ID);  // Mesa 25.0's llvmpipe loses `at` at the barriers.
#pragma unroll
        for (int k = 0; k < ORDER; ++k) store(ARGUMENTS, again, ONLY_LAST ? again.i[AXIS] : term, k, own[k]);
    }
#endif
}
