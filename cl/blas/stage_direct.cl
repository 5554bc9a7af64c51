// The next terms of gemm_gpu.cl go straight into local memory, as NVIDIA's cards can from compute capability 8.0 on:
// `fetch` starts the copies, and `share` waits for them. stage_plain.cl is the portable twin.

typedef int stage_t;

INLINE void start_copy(local chunk_t* to, global const chunk_t* from) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"((uint)(size_t)to), "l"(from) : "memory");
}

INLINE void fetch(stage_t* stage, global const chunk_t* left, global const chunk_t* right, local chunk_t* shared,
                  uint item) {
#pragma unroll
    for (int i = 0; i < LEFT_MOVES; ++i) start_copy(shared + LEFT_END(i), left + i * GROUP_SIZE);
#pragma unroll
    for (int i = 0; i < RIGHT_MOVES; ++i) start_copy(shared + RIGHT_END(i), right + i * GROUP_SIZE);
}

INLINE void share(const stage_t* stage, local chunk_t* shared, uint item) {
    __asm__ volatile("cp.async.wait_all;" : : : "memory");
}
