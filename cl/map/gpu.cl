// Loads and stores a tuple at each place. A work-item has ITEMS loads in flight before its first store. With AXIS, a
// group keeps to one row of COUNT along it, which saves divisions; without, there are COUNT places in all.

#include "prelude.cl"

#define TUPLES 1
#define TUPLES_SPACE
#include "tuples.cl"

#include "generated/hooks"

#ifdef AXIS
#define PIECE locate(ARGUMENTS, GROUP_ID).i[AXIS]
INLINE place_t place_of(PARAMETERS, index_t n) {
    place_t at = locate(ARGUMENTS, GROUP_ID);
    at.i[AXIS] = n;
    return at;
}
#else
#define PIECE GROUP_ID
#define place_of locate
#endif

KERNEL void map_gpu(KERNEL_PARAMETERS) {
    const index_t first = PIECE * (ITEMS * GROUP_SIZE) + (index_t)get_local_id(0);
    if (first >= COUNT) return;
    tuple_t values[ITEMS];
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        // Past the end it loads its first again, as a branch would make each load wait for the one before.
        const index_t n = first + i * GROUP_SIZE;
        load(ARGUMENTS, place_of(ARGUMENTS, n < COUNT ? n : first), &values[i]);
    }
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        const index_t n = first + i * GROUP_SIZE;
        if (n < COUNT) store(ARGUMENTS, place_of(ARGUMENTS, n), &values[i]);
    }
}
