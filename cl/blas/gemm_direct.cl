// A matrix product straight from its factors, for those too small or too thin to repay packing. The group is a square
// of SIDE by SIDE work-items.

#include "blas/common.cl"

#include "blas/tiles.cl"

#define DOWN (TILE_ROWS / SIDE)
#define ACROSS (TILE_COLUMNS / SIDE)

KERNEL void blas_gemm_direct(KERNEL_PARAMETERS) {
    local value_t left[SIDE][TILE_ROWS + 1];
    local value_t right[SIDE][TILE_COLUMNS + 1];
    const tile_t tile = find_tile(ARGUMENTS);
    const int x = get_local_id(0) % SIDE;
    const int y = get_local_id(0) / SIDE;
    // Neighbouring work-items read neighbours in memory, whichever way each factor lies.
    const int left_k = LEFT_ALONG ? x : y, left_line = LEFT_ALONG ? y : x;
    const int right_k = RIGHT_ALONG ? x : y, right_line = RIGHT_ALONG ? y : x;
    const terms_t terms = terms_of(ARGUMENTS, tile, 1, SIDE);

    value_t sums[DOWN][ACROSS] = {{0}};
    for (index_t first = terms.first; first < terms.end; first += SIDE) {
#pragma unroll
        for (int i = 0; i < DOWN; ++i) {
            const index_t row = tile.row * TILE_ROWS + i * SIDE + left_line, k = first + left_k;
            left[left_k][i * SIDE + left_line] =
                row < ROWS && k < terms.end ? load_left(ARGUMENTS, tile.at, row, k) : 0;
        }
#pragma unroll
        for (int j = 0; j < ACROSS; ++j) {
            const index_t column = tile.column * TILE_COLUMNS + j * SIDE + right_line, k = first + right_k;
            right[right_k][j * SIDE + right_line] =
                column < COLUMNS && k < terms.end ? load_right(ARGUMENTS, tile.at, column, k) : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < SIDE; ++k) {
#pragma unroll
            for (int i = 0; i < DOWN; ++i) {
#pragma unroll
                for (int j = 0; j < ACROSS; ++j) {
                    sums[i][j] = times_plus(left[k][i * SIDE + y], right[k][j * SIDE + x], sums[i][j]);
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < DOWN; ++i) {
#pragma unroll
        for (int j = 0; j < ACROSS; ++j) deliver(ARGUMENTS, tile, i * SIDE + y, j * SIDE + x, sums[i][j]);
    }
}
