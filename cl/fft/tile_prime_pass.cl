// As fft/tile_pass.cl, for a prime RADIX too large for one work-item's registers. Several share each butterfly, and
// each sums up CHUNK pairs of outputs, k and RADIX - k, from the pairs of inputs n and RADIX - n.
//
// Both are taken in Rader's order, n = g^a and k = g^c with g a primitive root. Then the factor exp(-2 pi i n k /
// RADIX) depends on a + c alone, and a step of a needs only one new factor. The table has these factors, and after
// 2 * RADIX of them the twiddles of every leg.
{
    const uint count = TILE / RADIX, run = SPAN * ROWS, pairs = RADIX / 2, chunks = (pairs + CHUNK - 1) / CHUNK;
    constant uchar* order = NAMED(order, RADIX);
#if SPAN > 1
    for (uint place = item; place < TILE; place += GROUP_SIZE) {
        const uint which = 2 * RADIX + place / count * SPAN + place % run / ROWS;
        put(tile + place, multiply(get(tile + place), twiddles[TWIDDLE_OFFSET + which]));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    // Real values leave the imaginary parts of both sums at 0.
    const bool is_real = REAL_INPUT && SPAN == 1;
    cplx even[ROUNDS][CHUNK] = {{(cplx)0}}, odd[ROUNDS][CHUNK] = {{(cplx)0}}, total[ROUNDS] = {(cplx)0};
#pragma unroll
    for (int b = 0; b < ROUNDS; ++b) {
        const uint task = item + b * GROUP_SIZE, j = task % count;
        if (task < count * chunks) {
            global const real2* factors = twiddles + TWIDDLE_OFFSET + task / count * CHUNK;
            real2 w[CHUNK];
            total[b] = get(tile + j);
#pragma unroll
            for (int c = 0; c < CHUNK; ++c) {
                even[b][c] = total[b];
                if (c < CHUNK - 1) w[c] = factors[c];
            }
#pragma unroll
            for (int a = 0; a < pairs; ++a) {
                const cplx low = get(tile + j + order[a] * count), high = get(tile + j + (RADIX - order[a]) * count);
                const cplx sum = add(low, high), difference = subtract(low, high);
                total[b] = is_real ? make(total[b].x + sum.x, 0) : add(total[b], sum);
                w[(a + CHUNK - 1) % CHUNK] = factors[a + CHUNK - 1];
#pragma unroll
                for (int c = 0; c < CHUNK; ++c) {
                    const real2 factor = w[(a + c) % CHUNK];
                    even[b][c] = make(even[b][c].x + sum.x * factor.x, is_real ? 0 : even[b][c].y + sum.y * factor.x);
                    odd[b][c] = make(odd[b][c].x + difference.x * factor.y,
                                     is_real ? 0 : odd[b][c].y + difference.y * factor.y);
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int b = 0; b < ROUNDS; ++b) {
        const uint task = item + b * GROUP_SIZE, j = task % count, first = task / count * CHUNK;
        if (task < count * chunks) {
            SHARED real2* results = tile + (j / run * (run * RADIX) + j % run);
            if (first == 0) put(results, total[b]);
#pragma unroll
            for (int c = 0; c < CHUNK; ++c) {
                if (chunks * CHUNK - CHUNK + c < pairs || first + c < pairs) {
                    const uint k = order[first + c];
                    put(results + k * run, subtract(even[b][c], times_minus_i(odd[b][c])));
                    put(results + (RADIX - k) * run, add(even[b][c], times_minus_i(odd[b][c])));
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
