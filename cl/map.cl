// store(i, load(i)) for COUNT places. A work-item has ITEMS loads in flight before its first store.

#include "prelude.cl"

#include "generated/hooks"

KERNEL void map(KERNEL_PARAMETERS) {
    const index_t first = GROUP_ID * (ITEMS * GROUP_SIZE) + (index_t)get_local_id(0);
    if (first >= COUNT) return;
    VALUE values[ITEMS];
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        // Past the end it loads its first again, as a branch would make each load wait for the one before.
        const index_t flat = first + i * GROUP_SIZE;
        values[i] = load(ARGUMENTS, locate(ARGUMENTS, flat < COUNT ? flat : first));
    }
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        const index_t flat = first + i * GROUP_SIZE;
        if (flat < COUNT) store(ARGUMENTS, locate(ARGUMENTS, flat), values[i]);
    }
}
