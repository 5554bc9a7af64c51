// Adds the bin numbers in COUNT chunks of rows of TERMS to their rows' counts. With LOCAL_BINS a work-group counts a
// chunk in local memory first; without, a work-item counts a chunk.

#include "prelude.cl"

#include "generated/hooks"

#ifdef LOCAL_BINS

KERNEL void histogram(KERNEL_PARAMETERS) {
    local int counts[LOCAL_BINS];
    const int item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    const index_t begin = CHUNK(at) * TERMS_PER_CHUNK;
    for (int bin = item; bin < BINS; bin += GROUP_SIZE) counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (index_t term = begin + item; term < min(begin + TERMS_PER_CHUNK, TERMS); term += GROUP_SIZE) {
        const int bin = load(ARGUMENTS, at, term);
        if (bin >= 0) atomic_inc(&counts[bin]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = item; bin < BINS; bin += GROUP_SIZE) {
        if (counts[bin] != 0) atomic_add(counts_of(ARGUMENTS, at) + bin, counts[bin]);
    }
}

#else

KERNEL void histogram(KERNEL_PARAMETERS) {
    const index_t flat = ITEM_ID;
    if (flat >= COUNT) return;
    const place_t at = locate(ARGUMENTS, flat);
    const index_t begin = CHUNK(at) * TERMS_PER_CHUNK;
    for (index_t term = begin; term < min(begin + TERMS_PER_CHUNK, TERMS); ++term) {
        const int bin = load(ARGUMENTS, at, term);
        if (bin >= 0) atomic_inc(counts_of(ARGUMENTS, at) + bin);
    }
}

#endif
