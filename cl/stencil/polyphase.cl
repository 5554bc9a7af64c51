// Output m is at FIRST + m * DOWN among samples that are UP apart. Outputs that are UP apart have the same weights, so
// a work-item takes EACH of those. A group has EACH rounds of PERIODS times UP outputs, and their TILE_SAMPLES in local
// memory, unless that is 0. LANES of each WARP work.

#include "prelude.cl"

#include "generated/hooks"

#define SLOTS (PERIODS * UP)
#define STRIDE (PERIODS * DOWN)

// It loads past the samples' ends too, as a branch would make each load wait.
INLINE SAMPLE sample_or_zero(PARAMETERS, place_t at, index_t n) {
    const bool exists = (uindex_t)n < (uindex_t)SAMPLES;
    const SAMPLE value = sample(ARGUMENTS, at, exists ? n : 0);
    return exists ? value : (SAMPLE)0;
}

KERNEL void stencil_polyphase(KERNEL_PARAMETERS) {
    SHARED SAMPLE tile[TILE_SAMPLES + 1];
    const int item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    const index_t depth = (TAPS + UP - 1) / UP,
                  start = at.i[AXIS] * (EACH * (index_t)STRIDE) + FIRST / UP - (depth - 1);
#pragma unroll 4
    for (int n = item; n < TILE_SAMPLES; n += GROUP_SIZE) tile[n] = sample_or_zero(ARGUMENTS, at, start + n);
    barrier(CLK_LOCAL_MEM_FENCE);

    const int first_slot = item % WARP < LANES ? item / WARP * LANES + item % WARP : SLOTS;
    for (int slot = first_slot; slot < SLOTS; slot += GROUP_SIZE / WARP * LANES) {
        const uindex_t place = FIRST % UP + (uindex_t)slot * DOWN;
        const index_t newest = place / UP + depth - 1, count = (TAPS - (index_t)(place % UP) + UP - 1) / UP;
        RESULT sums[EACH] = {(RESULT)0};
#pragma unroll 4
        for (index_t k = 0; k < count; ++k) {
            const WEIGHT h = weight(ARGUMENTS, at, k, slot % UP);
#pragma unroll
            for (int i = 0; i < EACH; ++i) {
                const index_t n = newest - k + i * (index_t)STRIDE;
                sums[i] = times_plus(TILE_SAMPLES ? tile[n] : sample_or_zero(ARGUMENTS, at, start + n), h, sums[i]);
            }
        }
#pragma unroll
        for (int i = 0; i < EACH; ++i) {
            const index_t m = (at.i[AXIS] * EACH + i) * SLOTS + slot;
            if (m < OUTPUTS) store(ARGUMENTS, at, m, sums[i]);
        }
    }
}
