// Householder's reflections H = I - tau v v^H, with LAPACK's signs. The values have been scaled to about 1.

// All members make the reflection whose adjoint takes x to a real multiple of its first axis, and get that multiple.
// x becomes v, which differs in its first value alone.
INLINE REAL make_reflection(WORK VALUE* x, int count, int member, VALUE* tau) {
    const VALUE head = x[0];
    const REAL along = real_part(head);
    const REAL across = squared_length(x + STEP, count - 1) + squared(head - from_real(along));
    const bool is_needed = across > NEGLIGIBLE_SQUARE;
    const REAL multiple = is_needed ? -copysign(sqrt(along * along + across), along) : along;
    const VALUE first = head - from_real(multiple);
    *tau = is_needed ? reciprocal_of(-multiple * conjugated(first)) : from_real(0);
    SYNC();
    if (member == 0) x[0] = first;
    SYNC();
    return multiple;
}

INLINE void reflect_line(WORK VALUE* x, VALUE tau, WORK VALUE* v, int count) {
    subtract_multiple(x, times(tau, inner_product(v, x, count)), v, count);
}

// Line k has its v from element k to before `height`, and its tau in element `note`. The first `count` lines become the
// first columns of the product of their reflections.
INLINE void multiply_reflections(PARAMETERS, WORK VALUE* work, int member, int count, int height, int note) {
    ROLLED for (int k = count - 1; k >= 0; --k) {
        const VALUE tau = AT(k, note), factor = -times(tau, conjugated(AT(k, k)));
        EACH(j, k + 1, count) reflect_line(&AT(j, k), tau, &AT(k, k), height - k);
        SYNC();
        EACH(i, 0, height) AT(k, i) = i < k ? from_real(0) : plus_product(from_real(i == k), factor, AT(k, i));
        SYNC();
    }
}
