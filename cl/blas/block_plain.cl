// A block of gemm_gpu.cl by ordinary multiply-adds: a work-item reads the rows and columns of its own sums.

#define STEP 1
#define SHUFFLE(term) 0
#define LEFT_PLACE(y, x) (y)
#define RIGHT_PLACE(y, x) ((x) * (4 / CHUNK))

typedef quad_t right_t;

INLINE right_t read_right(local const chunk_t* place) {
#if CHUNK == 4
    return place[0];
#else
    return (quad_t)(place[0], place[1]);
#endif
}

INLINE void multiply_block(quad_t sums[CHUNK], chunk_t left, right_t right) {
    sums[0] += left.s0 * right;
    sums[1] += left.s1 * right;
#if CHUNK == 4
    sums[2] += left.s2 * right;
    sums[3] += left.s3 * right;
#endif
}
