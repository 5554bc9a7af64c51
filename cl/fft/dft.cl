// Defines dftRADIX, in place. Included once a radix, with FACTOR and COFACTOR; FACTOR is 1 for an odd prime.

INLINE void NAMED(dft, RADIX)(cplx* u) {
    constant real2* roots = NAMED(roots, RADIX);
#if FACTOR == 1
    // Inputs n and RADIX - n share their cosines, and outputs k and RADIX - k share both sums.
    cplx sums[RADIX / 2 + 1], differences[RADIX / 2 + 1];
    const cplx first = u[0];
#pragma unroll
    for (int n = 1; n <= RADIX / 2; ++n) {
        sums[n] = add(u[n], u[RADIX - n]);
        differences[n] = subtract(u[n], u[RADIX - n]);
        u[0] = add(u[0], sums[n]);
    }
#pragma unroll
    for (int k = 1; k <= RADIX / 2; ++k) {
        cplx even = make(first.x + sums[1].x * roots[k].x, first.y + sums[1].y * roots[k].x);
        cplx odd = make(differences[1].x * roots[k].y, differences[1].y * roots[k].y);
#pragma unroll
        for (int n = 2; n <= RADIX / 2; ++n) {
            const real2 w = roots[n * k % RADIX];
            even = make(even.x + sums[n].x * w.x, even.y + sums[n].y * w.x);
            odd = make(odd.x + differences[n].x * w.y, odd.y + differences[n].y * w.y);
        }
        u[k] = subtract(even, times_minus_i(odd));
        u[RADIX - k] = add(even, times_minus_i(odd));
    }
#else
    // Cooley-Tukey: input a * COFACTOR + b goes to output k + m * FACTOR.
    cplx rows[FACTOR][COFACTOR];
#pragma unroll
    for (int b = 0; b < COFACTOR; ++b) {
        cplx column[FACTOR];
#pragma unroll
        for (int a = 0; a < FACTOR; ++a) column[a] = u[a * COFACTOR + b];
        NAMED(dft, FACTOR)(column);
#pragma unroll
        for (int k = 0; k < FACTOR; ++k) {
            const int turn = k * b;
            rows[k][b] = turn == 0           ? column[k]
                         : 4 * turn == RADIX ? times_minus_i(column[k])
                                             : multiply(column[k], roots[turn]);
        }
    }
#pragma unroll
    for (int k = 0; k < FACTOR; ++k) {
        NAMED(dft, COFACTOR)(rows[k]);
#pragma unroll
        for (int m = 0; m < COFACTOR; ++m) u[k + m * FACTOR] = rows[k][m];
    }
#endif
}
