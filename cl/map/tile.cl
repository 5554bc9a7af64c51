// As map/gpu.cl, where the loads run along one axis in memory and the stores along another. A group takes a tile of
// LOAD_SIDE by STORE_SIDE places, and turns it in local memory.

#include "prelude.cl"

#define PITCH (STORE_SIDE | 1)  // odd, so that a column lies in all banks
#define TUPLES (LOAD_SIDE * PITCH)
#define TUPLES_SPACE SHARED
#include "tuples.cl"

#include "generated/hooks"

#define PLACES (LOAD_SIDE * STORE_SIDE)
#define STEPS ((PLACES + GROUP_SIZE - 1) / GROUP_SIZE)

KERNEL void map_tile(KERNEL_PARAMETERS) {
    SHARED tuples_t tile;
    const uint item = get_local_id(0);
    place_t at = locate(ARGUMENTS, GROUP_ID);
    const index_t left = at.i[LOAD_AXIS] * LOAD_SIDE, top = at.i[STORE_AXIS] * STORE_SIDE;
    tuple_t values[STEPS];
#pragma unroll
    for (int step = 0; step < STEPS; ++step) {
        const uint n = item + step * GROUP_SIZE;
        at.i[LOAD_AXIS] = min(left + (int)(n % LOAD_SIDE), LOAD_LENGTH - 1);
        at.i[STORE_AXIS] = min(top + (int)(n / LOAD_SIDE), STORE_LENGTH - 1);
        load(ARGUMENTS, at, &values[step]);
    }
#pragma unroll
    for (int step = 0; step < STEPS; ++step) {
        const uint n = item + step * GROUP_SIZE;
        if (PLACES % GROUP_SIZE == 0 || n < PLACES)
            put_tuple(0, &tile, n % LOAD_SIDE * PITCH + n / LOAD_SIDE, &values[step]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int step = 0; step < STEPS; ++step) {
        const uint n = item + step * GROUP_SIZE;
        at.i[LOAD_AXIS] = left + (int)(n / STORE_SIDE);
        at.i[STORE_AXIS] = top + (int)(n % STORE_SIDE);
        if ((PLACES % GROUP_SIZE == 0 || n < PLACES) && at.i[LOAD_AXIS] < LOAD_LENGTH &&
            at.i[STORE_AXIS] < STORE_LENGTH) {
            get_tuple(0, &tile, n / STORE_SIDE * PITCH + n % STORE_SIDE, &values[step]);
            store(ARGUMENTS, at, &values[step]);
        }
    }
}
