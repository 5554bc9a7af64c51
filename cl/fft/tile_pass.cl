// One pass of fft/tile.cl. It joins RADIX transforms of length SPAN into one; its twiddles start at TWIDDLE_OFFSET.
// The rows' butterflies are counted together, and each work-item does up to ROUNDS of them.
{
    const uint count = TILE / RADIX, run = SPAN * ROWS;
    cplx u[ROUNDS][RADIX] = {{(cplx)0}};
#pragma unroll
    for (int b = 0; b < ROUNDS; ++b) {
        const uint j = item + b * GROUP_SIZE;
        if ((b + 1) * GROUP_SIZE <= count || j < count) {
#pragma unroll
            for (int r = 0; r < RADIX; ++r) u[b][r] = get(tile + j + r * count);
            if (SPAN > 1) twiddle(u[b], RADIX, twiddles + TWIDDLE_OFFSET + j % run / ROWS, SPAN);
            NAMED(dft, RADIX)(u[b]);
        }
    }
    // In the last pass, a butterfly writes where it has read.
    if (NEXT_RADIX) barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int b = 0; b < ROUNDS; ++b) {
        const uint j = item + b * GROUP_SIZE;
        if ((b + 1) * GROUP_SIZE <= count || j < count) {
#pragma unroll
            for (int r = 0; r < RADIX; ++r) put(tile + (j / run * (run * RADIX) + j % run) + r * run, u[b][r]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
