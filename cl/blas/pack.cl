// Copies a factor of a matrix product into panels of reals, [batch][panel][DEPTH][WIDTH * SPREAD], padded with zeros.
// A line is a row of the left factor or a column of the right one; a panel has WIDTH of the LINES.
//
// A complex product becomes a real one of twice the depth and twice the columns: a left value is [re, im], a right
// value is [[re, im], [-im, re]], and their product is the complex product's [re, im].

#include "blas/common.cl"

#define PITCH (WIDTH * SPREAD)

// The line at this place of a panel. gemm_gpu.cl's work-items take four neighbouring reals each. Dealing them every
// fourth column makes neighbouring work-items store neighbouring results.
INLINE int line_at(int place) {
    const int each = 4 / SPREAD, within = place % (4 * each);
    return DEALT ? place - within + within / each + within % each * 4 : place;
}

INLINE void put(global real_t* row, int line, value_t value) {
#if PARTS == 1
    row[line] = value;
#elif SPREAD == 1
    row[line] = value.x;
    row[PITCH + line] = value.y;
#else
    ((global value_t*)row)[line] = value;
    ((global value_t*)(row + PITCH))[line] = (value_t)(-value.y, value.x);
#endif
}

// A group takes SPAN terms of a panel. RUN neighbouring work-items take neighbouring lines and the next ones the next
// term, so that whole sectors are read whichever way the source lies.
KERNEL void blas_pack(KERNEL_PARAMETERS) {
    const int item = get_local_id(0);
    index_t batch = GROUP_ID;
    const index_t panel = take_digit(&batch, PANELS);
    const index_t first = take_digit(&batch, SPANS) * SPAN;
    const place_t at = locate(ARGUMENTS, batch);
    for (index_t k = first + item / RUN; k < min(first + SPAN, DEPTH); k += GROUP_SIZE / RUN) {
        value_t values[WIDTH / RUN];
#pragma unroll
        for (int i = 0; i < WIDTH / RUN; ++i) {
            const index_t line = panel * WIDTH + line_at(item % RUN + i * RUN);
            values[i] = line < LINES && k < TERMS ? load(ARGUMENTS, at, line, k) : 0;
        }
        global real_t* row = PACKED + ((batch * PANELS + panel) * DEPTH + k) * (PARTS * PITCH);
#pragma unroll
        for (int i = 0; i < WIDTH / RUN; ++i) put(row, item % RUN + i * RUN, values[i]);
    }
}
