// A matrix product from the real panels of pack.cl, for GPUs. While the group multiplies STAGE terms out of one half of
// its local memory, the next ones are on their way into the other half.
//
// All moves are chunks of 16 bytes, which have CHUNK reals. A warp of 32 work-items owns DOWN by ACROSS blocks of the
// tile. A block is 8 by 4 work-items, each with CHUNK rows of 4 sums: the way in which tensor instructions leave them.

#include "blas/common.cl"

#include "blas/tiles.cl"

typedef VECTOR(CHUNK) chunk_t;
typedef VECTOR(4) quad_t;

#define LEFT_CHUNKS (TILE_ROWS / CHUNK)
#define RIGHT_CHUNKS (TILE_COLUMNS * PARTS / CHUNK)
#define WARPS_ACROSS (TILE_COLUMNS * PARTS / (16 * ACROSS))
#define LEFT_MOVES (LEFT_CHUNKS * STAGE / GROUP_SIZE)
#define RIGHT_MOVES (RIGHT_CHUNKS * STAGE / GROUP_SIZE)
#define HALF ((LEFT_CHUNKS + RIGHT_CHUNKS) * STAGE)

#if TENSOR_ROWS
#include "blas/block_tensor.cl"
#else
#include "blas/block_plain.cl"
#endif

// Where a work-item's move of this number ends, in a half of the local memory.
#define END(i, chunks) ((item + (i)*GROUP_SIZE) ^ SHUFFLE((item + (i)*GROUP_SIZE) / (chunks)))
#define LEFT_END(i) END(i, LEFT_CHUNKS)
#define RIGHT_END(i) (LEFT_CHUNKS * STAGE + END(i, RIGHT_CHUNKS))

#if COPIES_DIRECTLY
#include "blas/stage_direct.cl"
#else
#include "blas/stage_plain.cl"
#endif

// What a work-item multiplies in one step, which takes STEP terms.
typedef struct {
    chunk_t left[DOWN];
    right_t right[ACROSS];
} factors_t;

INLINE void read_factors(factors_t* factors, local const chunk_t* left, local const chunk_t* right, int k) {
#pragma unroll
    for (int i = 0; i < DOWN; ++i) factors->left[i] = left[k * LEFT_CHUNKS + i * 8];
#pragma unroll
    for (int j = 0; j < ACROSS; ++j) factors->right[j] = read_right(right + k * RIGHT_CHUNKS + j * (16 / CHUNK));
}

INLINE void multiply(quad_t sums[DOWN][ACROSS][CHUNK], const factors_t* factors) {
#pragma unroll
    for (int i = 0; i < DOWN; ++i) {
#pragma unroll
        for (int j = 0; j < ACROSS; ++j) multiply_block(sums[i][j], factors->left[i], factors->right[j]);
    }
}

// pack.cl has DEALT the work-item every fourth column, unless the left panels serve as the right ones too.
#define COLUMN_STEP (DEALT ? 4 : 1)
INLINE void deliver_quad(PARAMETERS, tile_t tile, int row, int column, quad_t sums) {
#if PARTS == 1
    deliver(ARGUMENTS, tile, row, column, sums.s0);
    deliver(ARGUMENTS, tile, row, column + COLUMN_STEP, sums.s1);
    deliver(ARGUMENTS, tile, row, column + 2 * COLUMN_STEP, sums.s2);
    deliver(ARGUMENTS, tile, row, column + 3 * COLUMN_STEP, sums.s3);
#else
    deliver(ARGUMENTS, tile, row, column, sums.lo);
    deliver(ARGUMENTS, tile, row, column + 4, sums.hi);
#endif
}

KERNEL void blas_gemm_gpu(KERNEL_PARAMETERS) {
    local chunk_t shared[2 * HALF] __attribute__((aligned(128)));
    const tile_t tile = find_tile(ARGUMENTS);
    const uint item = get_local_id(0);
    const int y = item % 32 / 4, x = item % 4;
    const int top = item / 32 / WARPS_ACROSS * (8 * DOWN);  // the warp's place in the tile, in chunks
    const int side = item / 32 % WARPS_ACROSS * (16 / CHUNK * ACROSS);
    local const chunk_t* own_left = shared + top + LEFT_PLACE(y, x);
    local const chunk_t* own_right = shared + LEFT_CHUNKS * STAGE + side + RIGHT_PLACE(y, x);

    const terms_t terms = terms_of(ARGUMENTS, tile, PARTS, STAGE);
    const index_t first = terms.first;
    global const chunk_t* left =
        (global const chunk_t*)left_panels(ARGUMENTS, tile.at) + (tile.row * DEPTH + first) * LEFT_CHUNKS + item;
    global const chunk_t* right =
        (global const chunk_t*)right_panels(ARGUMENTS, tile.at) + (tile.column * DEPTH + first) * RIGHT_CHUNKS + item;

    quad_t sums[DOWN][ACROSS][CHUNK] = {{{0}}};
    stage_t stage;
    factors_t factors[2];
    fetch(&stage, left, right, shared, item);
    share(&stage, shared, item);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_factors(&factors[0], own_left, own_right, 0);
    int now = 0;
    for (int stages = (terms.end - first + STAGE - 1) / STAGE; stages > 0; --stages) {
        left += LEFT_CHUNKS * STAGE;
        right += RIGHT_CHUNKS * STAGE;
        if (stages > 1) fetch(&stage, left, right, shared + (HALF - now), item);
            // Each step's factors are read a step ahead, across the barrier too.
#pragma unroll
        for (int step = 1; step < STAGE / STEP; ++step) {
            read_factors(&factors[step % 2], own_left + now, own_right + now, step * STEP);
            multiply(sums, &factors[1 - step % 2]);
        }
        now = HALF - now;
        share(&stage, shared + now, item);
        barrier(CLK_LOCAL_MEM_FENCE);
        read_factors(&factors[0], own_left + now, own_right + now, 0);
        multiply(sums, &factors[1]);
    }

#pragma unroll
    for (int i = 0; i < DOWN * CHUNK; ++i) {
#pragma unroll
        for (int j = 0; j < ACROSS; ++j) {
            const int row = (top + i / CHUNK * 8 + y) * CHUNK + i % CHUNK;
            deliver_quad(ARGUMENTS, tile, row, (side * CHUNK + j * 16) / PARTS + x * (4 / COLUMN_STEP),
                         sums[i / CHUNK][j][i % CHUNK]);
        }
    }
}
