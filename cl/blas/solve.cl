// Substitution in place in COUNT triangular systems of ORDER unknowns, with BAND diagonals beside the main one. This
// launch takes the steps from FIRST up to LAST. An upper triangle is worked from the bottom, by counting backward.

#include "blas/common.cl"

INLINE index_t row_at(PARAMETERS, index_t step) { return BACKWARD ? ORDER - 1 - step : step; }

INLINE value_t solved(PARAMETERS, place_t at, index_t row, value_t rest) {
    return UNIT_DIAGONAL ? rest : divided(rest, coefficient(ARGUMENTS, at, row, row));
}

#ifdef TOGETHER

// A group shares a system: each unknown, once found, is taken out of all the rows that follow.
KERNEL void blas_solve(KERNEL_PARAMETERS) {
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    const int item = get_local_id(0);
    for (index_t step = FIRST; step < LAST; ++step) {
        const index_t column = row_at(ARGUMENTS, step);
        const value_t value = solved(ARGUMENTS, at, column, *unknown(ARGUMENTS, at, column));
        for (index_t later = step + 1 + item; later < min(ORDER, step + BAND + 1); later += GROUP_SIZE) {
            const index_t row = row_at(ARGUMENTS, later);
            *unknown(ARGUMENTS, at, row) -= times(coefficient(ARGUMENTS, at, row, column), value);
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (item == 0) *unknown(ARGUMENTS, at, column) = value;
    }
}

#else

// A work-item has a system to itself.
KERNEL void blas_solve(KERNEL_PARAMETERS) {
    const index_t flat = ITEM_ID;
    if (flat >= COUNT) return;
    const place_t at = locate(ARGUMENTS, flat);
    for (index_t step = FIRST; step < LAST; ++step) {
        const index_t row = row_at(ARGUMENTS, step);
        value_t rest = *unknown(ARGUMENTS, at, row);
        for (index_t earlier = max((index_t)0, step - BAND); earlier < step; ++earlier) {
            const index_t column = row_at(ARGUMENTS, earlier);
            rest -= times(coefficient(ARGUMENTS, at, row, column), *unknown(ARGUMENTS, at, column));
        }
        *unknown(ARGUMENTS, at, row) = solved(ARGUMENTS, at, row, rest);
    }
}

#endif
