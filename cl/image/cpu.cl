// As gpu.cl, with a work-item for PER_ITEM of the COUNT tiles. A tile's pixels wait in private memory, and the lanes of
// a vector take neighbouring columns.

#include "prelude.cl"

#include "generated/hooks"

#define BETWEEN (TILE_COLUMNS + ACROSS - 1)
#define PITCH (BETWEEN + WIDTH - 1)

static NOINLINE void filter_tile(PARAMETERS, place_t at) {
    const index_t top = at.i[AXIS - 1] * TILE_ROWS, left = at.i[AXIS] * TILE_COLUMNS;
    const int rows = min((index_t)TILE_ROWS, ROWS - top), columns = min((index_t)TILE_COLUMNS, COLUMNS - left);
    VALUE tile[(TILE_ROWS + HEIGHT - 1) * PITCH];
    for (int row = 0; row < rows + HEIGHT - 1; ++row)
        load(ARGUMENTS, at, top + row, left, columns + PITCH - TILE_COLUMNS, tile + row * PITCH);
#ifndef RANKED
    VALUE weights[HEIGHT * WIDTH], across[ACROSS];
    for (int n = 0; n < HEIGHT * WIDTH; ++n) weights[n] = weight(ARGUMENTS, n / WIDTH, n % WIDTH);
    for (int k = 0; k < ACROSS; ++k) across[k] = weight_across(ARGUMENTS, k);
#endif
    for (int row = 0; row < rows; ++row) {
        const VALUE* near = tile + row * PITCH;
        VALUE results[TILE_COLUMNS];
#ifdef RANKED
        for (int l = 0; l < columns; ++l) results[l] = ranked(near + l, PITCH);
#else
        VALUE sums[BETWEEN];
        for (int l = 0; l < columns + ACROSS - 1; ++l) sums[l] = 0;
        for (int j = 0; j < WIDTH; ++j) {
            for (int l = 0; l < columns + ACROSS - 1; ++l) {
                VALUE sum = sums[l];
#pragma unroll
                for (int k = 0; k < HEIGHT; ++k) sum += weights[k * WIDTH + j] * near[k * PITCH + j + l];
                sums[l] = sum;
            }
        }
        for (int l = 0; l < columns; ++l) {
            VALUE sum = 0;
#pragma unroll
            for (int k = 0; k < ACROSS; ++k) sum += across[k] * sums[l + k];
            results[l] = sum;
        }
#endif
        store(ARGUMENTS, at, top + row, left, columns, results);
    }
}

KERNEL void image_cpu(KERNEL_PARAMETERS) {
    for (index_t flat = ITEM_ID * PER_ITEM; flat < min((ITEM_ID + 1) * PER_ITEM, COUNT); ++flat)
        filter_tile(ARGUMENTS, locate(ARGUMENTS, flat));
}
