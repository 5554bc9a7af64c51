// One pass of fft/gpu.cl. It joins RADIX transforms of length SPAN into one, and hands the results to the work-items
// that need them for NEXT_RADIX, unless that is 0. Its twiddles start at TWIDDLE_OFFSET.
{
    const coordinates_t own = SPAN == 1 ? in : out;
#pragma unroll
    for (int b = 0; b < BUTTERFLIES(RADIX); ++b) {
        if (EXISTS(own.t, b, RADIX)) {
            if (SPAN > 1) twiddle(v + b * RADIX, RADIX, twiddles + TWIDDLE_OFFSET + (own.t + b * THREADS) % SPAN, SPAN);
            NAMED(dft, RADIX)(v + b * RADIX);
        }
    }
#if NEXT_RADIX
    // A slab is what some legs of the next pass's butterflies read. Each butterfly of this pass writes to one slab.
    const uint legs = (NEXT_RADIX + SLABS - 1) / SLABS, slab_length = legs * (LENGTH / NEXT_RADIX);
    cplx next[VALUES] = {(cplx)0};
#pragma unroll
    for (int turn = 0; turn < PARTS * SLABS; ++turn) {
        const uint part = turn / SLABS, slab = turn % SLABS, start = padded(slab * slab_length, BLOCK, PAD);
        FOR_ELEMENTS(own.t, RADIX, LENGTH) {
            const uint j = own.t + b * THREADS, first = j / SPAN * (SPAN * RADIX);
            if (SLABS == 1 || first / slab_length == slab) {
                const uint place = padded(first, BLOCK, PAD) + j % SPAN - start;
                (shared + (own.row * PITCH + place))[r * SPAN] = WORD_OF(v[i], part);
            }
        }
        // The first barrier also parts the group's loads from its stores, for a transform in place.
        barrier(SPAN == 1 ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
        FOR_ELEMENTS(out.t, NEXT_RADIX, LENGTH) {
            if (r / legs == slab) {
                const uint place = padded_sum(out.t, FIRST_ELEMENT(b, r, NEXT_RADIX), BLOCK, PAD) - start;
                const word w = shared[out.row * PITCH + place];
                SET_WORD(next[i], part, w);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < VALUES; ++i) v[i] = next[i];
#endif
}
