// One pass of fft/cpu.cl or fft/cpu_row.cl over VECTORS values. It joins RADIX transforms of length SPAN into one, and
// swaps the buffers. Its twiddles start at TWIDDLE_OFFSET. The first pass reads through FIRST_VALUE.
{
#pragma unroll 1
    for (int block = 0; block < VECTORS / RADIX; block += SPAN) {
#pragma unroll 1
        for (int k = 0; k < SPAN; ++k) {
            global const cplx* legs = from + block + k;
            global const real* factors = (global const real*)(twiddles + TWIDDLE_OFFSET + k * (RADIX - 1));
            cplx u[RADIX];
#pragma unroll
            for (int r = 0; r < RADIX; ++r) {
                const cplx leg = legs[r * (VECTORS / RADIX)];
                u[r] = SPAN == 1 ? FIRST_VALUE(leg)
                       : r == 0  ? leg
                                 : multiply_lanes(leg, make(factors[2 * r - 2], factors[2 * r - 1]));
            }
            NAMED(dft, RADIX)(u);
#pragma unroll
            for (int r = 0; r < RADIX; ++r) (to + block * RADIX + k)[r * SPAN] = u[r];
        }
    }
    global cplx* const written = to;
    to = from;
    from = written;
}
