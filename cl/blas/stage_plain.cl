// The next terms of gemm_gpu.cl go through registers: `fetch` starts their loads, and `share` stores them.

typedef struct {
    chunk_t left[LEFT_MOVES], right[RIGHT_MOVES];
} stage_t;

INLINE void fetch(stage_t* stage, global const chunk_t* left, global const chunk_t* right, local chunk_t* shared,
                  uint item) {
#pragma unroll
    for (int i = 0; i < LEFT_MOVES; ++i) stage->left[i] = left[i * GROUP_SIZE];
#pragma unroll
    for (int i = 0; i < RIGHT_MOVES; ++i) stage->right[i] = right[i * GROUP_SIZE];
}

INLINE void share(const stage_t* stage, local chunk_t* shared, uint item) {
#pragma unroll
    for (int i = 0; i < LEFT_MOVES; ++i) shared[LEFT_END(i)] = stage->left[i];
#pragma unroll
    for (int i = 0; i < RIGHT_MOVES; ++i) shared[RIGHT_END(i)] = stage->right[i];
}
