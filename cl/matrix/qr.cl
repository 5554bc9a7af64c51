// A = Q R by Householder's reflections, for M rows and N columns, of which Q keeps the first K. A line is a column, and
// each is scaled to one size.

#include "matrix/team.cl"

#include "matrix/reflections.cl"

// Notes
#define PEAK M
#define TAU (M + 1)
#define DIAGONAL (M + 2)

TEAM_FUNCTION factorise(TEAM_PARAMETERS) {
    EACH_ELEMENT(i, j, M, N) AT(j, i) = load_a(ARGUMENTS, at, i, j);
    SYNC();
    EACH(j, 0, N) {
        const REAL peak = peak_of(LINE(j), STEP, M);
        scale_line(LINE(j), unit_for(peak), M);
        AT(j, PEAK) = from_real(peak);
    }
    SYNC();
    const bool is_finite = isfinite(peak_of(&AT(0, PEAK), LINE_STEP, N));

    ROLLED for (int k = 0; k < K; ++k) {
        VALUE tau;
        const REAL diagonal = make_reflection(&AT(k, k), M - k, member, &tau);
        if (member == 0) {
            AT(k, TAU) = tau;
            AT(k, DIAGONAL) = from_real(diagonal);
        }
        EACH(j, k + 1, N) reflect_line(&AT(j, k), conjugated(tau), &AT(k, k), M - k);
        SYNC();
    }

#ifdef STORES_r
    EACH_ELEMENT(i, j, K, N) {
        const REAL scale = unit_for(unit_for(REAL_AT(j, PEAK)));
        const VALUE entry = i > j ? from_real(0) : AT(j, i == j ? DIAGONAL : i) * scale;
        if (is_live) store_r(ARGUMENTS, at, i, j, is_finite ? entry : (VALUE)NAN);
    }
#endif
#ifdef STORES_q
    SYNC();
    multiply_reflections(ARGUMENTS, work, member, K, M, TAU);
    EACH_ELEMENT(i, j, M, K) {
        if (is_live) store_q(ARGUMENTS, at, i, j, is_finite ? AT(j, i) : (VALUE)NAN);
    }
#endif
}

KERNEL void matrix_qr(KERNEL_PARAMETERS) { RUN_TEAMS(factorise); }
