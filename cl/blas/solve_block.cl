// Substitution in place in a full triangle of an ORDER up to BLOCK, for SYSTEMS right-hand sides. The group is a
// square: each of its columns has a system, whose rows stay in the registers of its SIDE work-items. The triangle
// passes through local memory, SIDE columns at a time. An upper triangle is worked from the bottom, by counting
// backward.

#include "blas/common.cl"

#define EACH (BLOCK / SIDE)

INLINE index_t row_at(PARAMETERS, index_t step) { return BACKWARD ? ORDER - 1 - step : step; }

KERNEL void blas_solve_block(KERNEL_PARAMETERS) {
    SHARED value_t panel[SIDE][BLOCK + 1];
    SHARED value_t found[SIDE][SIDE];
    const int x = get_local_id(0) % SIDE, y = get_local_id(0) / SIDE;
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    const index_t system = first_system(ARGUMENTS, at) + x;

    // rest[i] belongs to the step `first` + i SIDE + y.
    value_t rest[EACH];
#pragma unroll
    for (int i = 0; i < EACH; ++i) {
        const index_t row = row_at(ARGUMENTS, min((index_t)(i * SIDE + y), ORDER - 1));
        rest[i] = *unknown(ARGUMENTS, at, row, min(system, SYSTEMS - 1));
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (index_t first = 0; first < ORDER; first += SIDE) {
        // Steps past the end repeat the last row, and earlier ones the diagonal. Nothing depends on them.
        const index_t column = row_at(ARGUMENTS, min(first + x, ORDER - 1));
        value_t values[EACH];
#pragma unroll
        for (int i = 0; i < EACH; ++i) {
            const index_t row = row_at(ARGUMENTS, min(first + max(i * SIDE + y, x), ORDER - 1));
            values[i] = coefficient(ARGUMENTS, at, row, column);
        }
#pragma unroll
        for (int i = 0; i < EACH; ++i) panel[x][i * SIDE + y] = values[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < SIDE; ++k) {
            if (y == k) found[k][x] = UNIT_DIAGONAL ? rest[0] : divided(rest[0], panel[k][k]);
            barrier(CLK_LOCAL_MEM_FENCE);
            rest[0] -= times(panel[k][y], found[k][x]);
        }
        if (first + y < ORDER && system < SYSTEMS)
            *unknown(ARGUMENTS, at, row_at(ARGUMENTS, first + y), system) = found[y][x];
#pragma unroll
        for (int i = 1; i < EACH; ++i) {
            rest[i - 1] = rest[i];
            if (first + i * SIDE >= ORDER) continue;
#pragma unroll 4
            for (int k = 0; k < SIDE; ++k) rest[i - 1] -= times(panel[k][i * SIDE + y], found[k][x]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
