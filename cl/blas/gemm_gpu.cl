// A matrix product from the real panels of pack.cl, for GPUs. While the group multiplies STAGE terms out of one half of
// its local memory, the next ones are on their way through registers into the other half.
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
#define LEFT_PITCH (LEFT_CHUNKS + PADDING)
#define RIGHT_PITCH (RIGHT_CHUNKS + PADDING)
#define HALF ((LEFT_PITCH + RIGHT_PITCH) * STAGE)

#if TENSOR_ROWS
#include "blas/block_tensor.cl"
#else
#include "blas/block_plain.cl"
#endif

typedef struct {
    chunk_t left[LEFT_MOVES], right[RIGHT_MOVES];
} stage_t;

// What a work-item multiplies in one step, which takes STEP terms.
typedef struct {
    chunk_t left[DOWN];
    right_t right[ACROSS];
} factors_t;

INLINE void fetch(stage_t* stage, global const chunk_t* left, global const chunk_t* right) {
#pragma unroll
    for (int i = 0; i < LEFT_MOVES; ++i) stage->left[i] = left[i * GROUP_SIZE];
#pragma unroll
    for (int i = 0; i < RIGHT_MOVES; ++i) stage->right[i] = right[i * GROUP_SIZE];
}

INLINE void share(const stage_t* stage, local chunk_t* shared, uint item) {
#pragma unroll
    for (int i = 0; i < LEFT_MOVES; ++i) {
        const uint flat = item + i * GROUP_SIZE;
        shared[flat + flat / LEFT_CHUNKS * PADDING] = stage->left[i];
    }
#pragma unroll
    for (int i = 0; i < RIGHT_MOVES; ++i) {
        const uint flat = item + i * GROUP_SIZE;
        shared[LEFT_PITCH * STAGE + flat + flat / RIGHT_CHUNKS * PADDING] = stage->right[i];
    }
}

INLINE void read_factors(factors_t* factors, local const chunk_t* left, local const chunk_t* right, int k) {
#pragma unroll
    for (int i = 0; i < DOWN; ++i) factors->left[i] = left[k * LEFT_PITCH + i * 8];
#pragma unroll
    for (int j = 0; j < ACROSS; ++j) factors->right[j] = read_right(right + k * RIGHT_PITCH + j * (16 / CHUNK));
}

INLINE void multiply(quad_t sums[DOWN][ACROSS][CHUNK], const factors_t* factors) {
#pragma unroll
    for (int i = 0; i < DOWN; ++i) {
#pragma unroll
        for (int j = 0; j < ACROSS; ++j) multiply_block(sums[i][j], factors->left[i], factors->right[j]);
    }
}

// pack.cl has dealt the work-item every fourth column.
INLINE void deliver_quad(PARAMETERS, tile_t tile, int row, int column, quad_t sums) {
#if PARTS == 1
    deliver(ARGUMENTS, tile, row, column, sums.s0);
    deliver(ARGUMENTS, tile, row, column + 4, sums.s1);
    deliver(ARGUMENTS, tile, row, column + 8, sums.s2);
    deliver(ARGUMENTS, tile, row, column + 12, sums.s3);
#else
    deliver(ARGUMENTS, tile, row, column, sums.lo);
    deliver(ARGUMENTS, tile, row, column + 4, sums.hi);
#endif
}

KERNEL void blas_gemm_gpu(KERNEL_PARAMETERS) {
    local chunk_t shared[2 * HALF];
    const tile_t tile = find_tile(ARGUMENTS);
    const uint item = get_local_id(0);
    const int y = item % 32 / 4, x = item % 4;
    const int top = item / 32 / WARPS_ACROSS * (8 * DOWN);  // the warp's place in the tile, in chunks
    const int side = item / 32 % WARPS_ACROSS * (16 / CHUNK * ACROSS);
    local const chunk_t* own_left = shared + top + LEFT_PLACE(y, x);
    local const chunk_t* own_right = shared + LEFT_PITCH * STAGE + side + RIGHT_PLACE(y, x);

    const terms_t terms = terms_of(ARGUMENTS, tile, PARTS, STAGE);
    const index_t first = terms.first;
    global const chunk_t* left =
        (global const chunk_t*)left_panels(ARGUMENTS, tile.at) + (tile.row * DEPTH + first) * LEFT_CHUNKS + item;
    global const chunk_t* right =
        (global const chunk_t*)right_panels(ARGUMENTS, tile.at) + (tile.column * DEPTH + first) * RIGHT_CHUNKS + item;

    quad_t sums[DOWN][ACROSS][CHUNK] = {{{0}}};
    stage_t stage;
    factors_t factors[2];
    fetch(&stage, left, right);
    share(&stage, shared, item);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_factors(&factors[0], own_left, own_right, 0);
    int now = 0;
    for (int stages = (terms.end - first + STAGE - 1) / STAGE; stages > 0; --stages) {
        left += LEFT_CHUNKS * STAGE;
        right += RIGHT_CHUNKS * STAGE;
        if (stages > 1) fetch(&stage, left, right);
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
            deliver_quad(ARGUMENTS, tile, row, (side * CHUNK + j * 16) / PARTS + x, sums[i / CHUNK][j][i % CHUNK]);
        }
    }
}
