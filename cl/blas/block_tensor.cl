// A block of gemm_gpu.cl by NVIDIA's double-precision tensor instructions, which round as multiply-adds do. Their shape
// has TENSOR_ROWS: 8 from compute capability 8.0 on, 16 from 9.0 on. block_plain.cl is the portable twin.
//
// Work-item (y, x) supplies term x of rows 2y and 2y + 1, and of columns 2y and 2y + 1. One instruction takes the
// block's even columns and another the odd ones, which leaves it with rows 2y and 2y + 1 of columns 4x to 4x + 3.

#define STEP 4
// The chunks of a term change places in local memory, so that those of a step's four terms are in different banks.
#define SHUFFLE(term) ((term) % 4 * 2)
#define LEFT_PLACE(y, x) (LEFT_CHUNKS * (x) + ((y) ^ SHUFFLE(x)))
#define RIGHT_PLACE(y, x) (RIGHT_CHUNKS * (x) + ((y) ^ SHUFFLE(x)))

typedef chunk_t right_t;

INLINE right_t read_right(local const chunk_t* place) { return *place; }

// `sums` has two columns of the first row, then two of the second.
INLINE double4 multiply_half(double4 sums, double2 left, double right) {
    double a = sums.s0, b = sums.s1, c = sums.s2, d = sums.s3;
    // clang-format off
#if TENSOR_ROWS == 16
    __asm__ volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+d"(a), "+d"(b), "+d"(c), "+d"(d) : "d"(left.s0), "d"(left.s1), "d"(right));
#else
    __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(a), "+d"(b) : "d"(left.s0), "d"(right));
    __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(c), "+d"(d) : "d"(left.s1), "d"(right));
#endif
    // clang-format on
    return (double4)(a, b, c, d);
}

INLINE void multiply_block(quad_t sums[2], chunk_t left, right_t right) {
    const double4 even = multiply_half((double4)(sums[0].even, sums[1].even), left, right.s0);
    const double4 odd = multiply_half((double4)(sums[0].odd, sums[1].odd), left, right.s1);
    sums[0] = (double4)(even.s0, odd.s0, even.s1, odd.s1);
    sums[1] = (double4)(even.s2, odd.s2, even.s3, odd.s3);
}
