// A group takes a tile of the ROWS by COLUMNS results. A work-item has TILE_ROWS windows of HEIGHT by WIDTH below each
// other, with their pixels in registers. If ACROSS is over 1, the tile then turns in local memory for a second sum
// along its rows. Loads past the edges take the last pixel, as a branch would make each wait for the one before.

#include "prelude.cl"

#include "generated/hooks"

#define EACH_RESULT _Pragma("unroll") for (int i = 0; i < TILE_ROWS; ++i)
#define TALL (TILE_ROWS + HEIGHT - 1)
#define PITCH ((GROUP_SIZE + ACROSS + 30) / 32 * 32 + 1)  // so that a column lies in all banks

KERNEL void image_gpu(KERNEL_PARAMETERS) {
    const int item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    const index_t top = at.i[AXIS - 1] * TILE_ROWS, column = at.i[AXIS] * TILE_COLUMNS + item;
    const index_t left = min(column, COLUMNS + ACROSS - 2), last_row = ROWS + HEIGHT - 2;
    VALUE results[TILE_ROWS];
#ifdef RANKED
    VALUE near[TALL * WIDTH];
#pragma unroll
    for (int n = 0; n < TALL * WIDTH; ++n)
        near[n] = load(ARGUMENTS, at, min(top + n / WIDTH, last_row), left + n % WIDTH);
    EACH_RESULT results[i] = ranked(near + i * WIDTH, WIDTH);
#else
    EACH_RESULT results[i] = 0;
#pragma unroll 1
    for (int j = 0; j < WIDTH; ++j) {
        VALUE near[TALL];
#pragma unroll
        for (int n = 0; n < TALL; ++n) near[n] = load(ARGUMENTS, at, min(top + n, last_row), left + j);
#pragma unroll
        for (int k = 0; k < HEIGHT; ++k) {
            const VALUE factor = weight(ARGUMENTS, k, j);
            EACH_RESULT results[i] += factor * near[i + k];
        }
    }
#endif

#if ACROSS > 1
    SHARED VALUE tile[TILE_ROWS * PITCH];
    EACH_RESULT tile[i * PITCH + item] = results[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    const int first = item % TILE_ROWS * PITCH + item / TILE_ROWS * TILE_ROWS;
    VALUE run[TILE_ROWS + ACROSS - 1];
#pragma unroll
    for (int n = 0; n < TILE_ROWS + ACROSS - 1; ++n) run[n] = tile[first + n];
    EACH_RESULT results[i] = 0;
#pragma unroll
    for (int k = 0; k < ACROSS; ++k) {
        const VALUE factor = weight_across(ARGUMENTS, k);
        EACH_RESULT results[i] += factor * run[i + k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_RESULT tile[first + i] = results[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_RESULT results[i] = tile[i * PITCH + item];
#endif

    if (item >= TILE_COLUMNS || column >= COLUMNS) return;
    EACH_RESULT {
        if (top + i < ROWS) store(ARGUMENTS, at, top + i, column, results[i]);
    }
}
