// COUNT folds of TERMS terms each. A work-item takes a strip of up to STRIP neighbouring folds along AXIS, which has
// LENGTH. The inner loops run over neighbours in memory, in a form that compilers turn into vector code.

#include "blas/common.cl"

#include "blas/folds.cl"

INLINE place_t moved(place_t at, int steps) {
    at.i[AXIS] += steps;
    return at;
}

INLINE state_t take_four(PARAMETERS, place_t at, index_t index, int apart) {
    const state_t first = combine(take(ARGUMENTS, at, index), take(ARGUMENTS, at, index + apart));
    return combine(first, combine(take(ARGUMENTS, at, index + 2 * apart), take(ARGUMENTS, at, index + 3 * apart)));
}

#ifdef ACROSS

// Neighbouring folds are neighbours in memory.
INLINE void fold_strip(PARAMETERS, place_t at, int count, index_t piece, index_t index, index_t end) {
    state_t states[LONGEST_STRIP];
    for (int i = 0; i < count; ++i) states[i] = NOTHING;
    for (; index + 4 <= end; index += 4) {
        for (int i = 0; i < count; ++i) states[i] = combine(states[i], take_four(ARGUMENTS, moved(at, i), index, 1));
    }
    for (; index < end; ++index) {
        for (int i = 0; i < count; ++i) states[i] = combine(states[i], take(ARGUMENTS, moved(at, i), index));
    }
    for (int i = 0; i < count; ++i) leave(ARGUMENTS, moved(at, i), piece, states[i]);
}

#else

// A fold's terms are neighbours in memory. Up to WAYS of them are summed side by side.
INLINE state_t fold_one(PARAMETERS, place_t at, index_t index, index_t end) {
    state_t state = NOTHING;
#if WAYS > 1
    state_t states[WAYS];
    const int ways = min((index_t)WAYS, (end - index) / 4);
    for (int i = 0; i < ways; ++i) states[i] = NOTHING;
    for (; ways > 0 && index + 4 * ways <= end; index += 4 * ways) {
        for (int i = 0; i < ways; ++i) states[i] = combine(states[i], take_four(ARGUMENTS, at, index + i, ways));
    }
    for (int i = 0; i < ways; ++i) state = combine(state, states[i]);
#endif
    for (; index < end; ++index) state = combine(state, take(ARGUMENTS, at, index));
    return state;
}

INLINE void fold_strip(PARAMETERS, place_t at, int count, index_t piece, index_t index, index_t end) {
    for (int i = 0; i < count; ++i)
        leave(ARGUMENTS, moved(at, i), piece, fold_one(ARGUMENTS, moved(at, i), index, end));
}

#endif

KERNEL void blas_fold_cpu(KERNEL_PARAMETERS) {
    index_t piece = GROUP_ID;
    place_t at = locate(ARGUMENTS, take_digit(&piece, GROUPS_A_PIECE));
    at.i[AXIS] *= STRIP;
    fold_strip(ARGUMENTS, at, min(STRIP, LENGTH - at.i[AXIS]), piece, piece * SPAN, min(TERMS, (piece + 1) * SPAN));
}
