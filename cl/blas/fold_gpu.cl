// COUNT folds of TERMS terms each. LANES work-items, LANE_STEP apart, share a fold: they are neighbours where its terms
// are neighbours in memory, and otherwise neighbours take neighbouring folds.

#include "blas/common.cl"

#include "blas/folds.cl"

#define IN_FLIGHT 8

INLINE state_t fold_lane(PARAMETERS, place_t at, index_t index, index_t end) {
    state_t state = NOTHING;
    for (; index + (IN_FLIGHT - 1) * LANES < end; index += IN_FLIGHT * LANES) {
        state_t states[IN_FLIGHT];
#pragma unroll
        for (int i = 0; i < IN_FLIGHT; ++i) states[i] = take(ARGUMENTS, at, index + i * LANES);
#pragma unroll
        for (int i = 1; i < IN_FLIGHT; ++i) states[0] = combine(states[0], states[i]);
        state = combine(state, states[0]);
    }
    for (; index < end; index += LANES) state = combine(state, take(ARGUMENTS, at, index));
    return state;
}

KERNEL void blas_fold_gpu(KERNEL_PARAMETERS) {
    local state_t states[GROUP_SIZE];
    const int item = get_local_id(0);
    const int folds = GROUP_SIZE / (int)LANES;
    const int lane = item / (int)LANE_STEP % (int)LANES;
    index_t piece = GROUP_ID;
    const index_t flat =
        take_digit(&piece, GROUPS_A_PIECE) * folds + (LANE_STEP == 1 ? item / (int)LANES : item % folds);
    const place_t at = locate(ARGUMENTS, flat);
    const index_t end = flat < COUNT ? min(TERMS, (piece + 1) * SPAN) : 0;
    states[item] = fold_lane(ARGUMENTS, at, piece * SPAN + lane, end);
    for (int active = LANES / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < active) states[item] = combine(states[item], states[item + active * LANE_STEP]);
    }
    if (lane == 0 && flat < COUNT) leave(ARGUMENTS, at, piece, states[item]);
}
