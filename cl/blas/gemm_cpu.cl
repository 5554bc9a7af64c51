// A matrix product from the real panels of pack.cl, for CPUs. One work-item keeps PANEL_ROWS by two vectors of sums in
// registers. It goes through the terms in slices, so that a slice of a right panel stays in the first-level cache while
// all the tile's left panels pass by.

#include "blas/common.cl"

#include "blas/tiles.cl"

#define SLICE 256
#define DOWN (TILE_ROWS / PANEL_ROWS)
#define ACROSS (TILE_COLUMNS * PARTS / (2 * LANES))

typedef VECTOR(LANES) vector_t;

INLINE void add_product(global const real_t* left, global const vector_t* right, int terms, local vector_t* totals) {
    vector_t sums[PANEL_ROWS][2] = {{0}};
#pragma unroll 4
    for (int k = 0; k < terms; ++k, left += PANEL_ROWS, right += 2) {
#pragma unroll
        for (int i = 0; i < PANEL_ROWS; ++i) {
            sums[i][0] += left[i] * right[0];
            sums[i][1] += left[i] * right[1];
        }
    }
#pragma unroll
    for (int i = 0; i < PANEL_ROWS; ++i) {
        totals[i * 2 * ACROSS] += sums[i][0];
        totals[i * 2 * ACROSS + 1] += sums[i][1];
    }
}

KERNEL void blas_gemm_cpu(KERNEL_PARAMETERS) {
    local vector_t totals[TILE_ROWS * 2 * ACROSS];
    const tile_t tile = find_tile(ARGUMENTS);
    if (!is_wanted(ARGUMENTS, tile)) return;
    const int down = min((index_t)DOWN, LEFT_PANELS - tile.row * DOWN);
    const int across = min((index_t)ACROSS, RIGHT_PANELS - tile.column * ACROSS);
    global const real_t* left = left_panels(ARGUMENTS, tile.at) + tile.row * DEPTH * TILE_ROWS;
    global const vector_t* right =
        (global const vector_t*)right_panels(ARGUMENTS, tile.at) + tile.column * DEPTH * (2 * ACROSS);

    for (int i = 0; i < down * PANEL_ROWS; ++i) {
        for (int j = 0; j < 2 * across; ++j) totals[i * 2 * ACROSS + j] = 0;
    }
    const terms_t terms = terms_of(ARGUMENTS, tile, PARTS, 1);
    for (index_t k = terms.first; k < terms.end; k += SLICE) {
        for (int j = 0; j < across; ++j) {
            for (int i = 0; i < down; ++i) {
                add_product(left + (i * DEPTH + k) * PANEL_ROWS, right + (j * DEPTH + k) * 2,
                            min((index_t)SLICE, terms.end - k), totals + (i * PANEL_ROWS * ACROSS + j) * 2);
            }
        }
    }
    for (int i = 0; i < down * PANEL_ROWS; ++i) {
        for (int j = 0; j < across * (TILE_COLUMNS / ACROSS); ++j) {
            deliver(ARGUMENTS, tile, i, j, ((local const value_t*)totals)[i * TILE_COLUMNS + j]);
        }
    }
}
