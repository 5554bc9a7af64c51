// Gaussian elimination with partial pivoting, of N equations that are first scaled to one size. A line is an equation:
// its coefficients, and WIDTH of the SIDES right-hand sides, of which each PART of the work has others.
// The solutions of a singular matrix are infinite, and no others are.

#include "matrix/team.cl"

#define FAULT (N + WIDTH)  // a note: 0, or 1 for a pivot that is lost, or infinite for a row that is not finite

INLINE int pivot_of(PARAMETERS, WORK VALUE* work, int k) {
    int best = k, i = k;
    REAL greatest = 0;
    EACH_LEFT(i, N) {
        const REAL size = size_of(AT(i, k));
        best = size > greatest ? i : best;
        greatest = size > greatest ? size : greatest;
    }
    return best;
}

// A pivot is lost if it is no more than the rounding of what was subtracted from it.
INLINE bool is_lost(PARAMETERS, WORK VALUE* work, int k) {
    REAL subtracted = 0;
    int j = 0;
    EACH_LEFT(j, k) subtracted += size_of(AT(k, j)) * size_of(AT(j, k));
    return size_of(AT(k, k)) <= 4 * EPSILON * subtracted + LEAST;
}

TEAM_FUNCTION solve(TEAM_PARAMETERS) {
    const index_t first_side = PART * WIDTH;
    EACH_ELEMENT(i, j, N, N) AT(i, j) = load_a(ARGUMENTS, at, i, j);
    EACH_ELEMENT(i, j, N, WIDTH) AT(i, N + j) = load_b(ARGUMENTS, at, i, min(first_side + j, SIDES - 1));
    SYNC();
    EACH(i, 0, N) {
        const REAL peak = peak_of(LINE(i), STEP, N);
        scale_line(LINE(i), unit_for(peak), N + WIDTH);
        AT(i, FAULT) = from_real(isinf(peak) ? peak : 0);
    }
    SYNC();

    ROLLED for (int k = 0; k < N - 1; ++k) {
        const int best = pivot_of(ARGUMENTS, work, k);
        const VALUE pivot = AT(best, k), reciprocal = reciprocal_of(pivot);
        SYNC();
        EACH(j, 0, best == k ? 0 : N + WIDTH) {
            const VALUE other = AT(k, j);
            AT(k, j) = AT(best, j);
            AT(best, j) = other;
        }
        SYNC();
        EACH(i, k + 1, N) {
            // With the correction, an equation that repeats another cancels.
            const VALUE entry = AT(i, k), rough = times(entry, reciprocal);
            const VALUE factor = plus_product(rough, plus_product(entry, -rough, pivot), reciprocal);
            AT(i, k) = factor;
            subtract_multiple(&AT(i, k + 1), factor, &AT(k, k + 1), N + WIDTH - k - 1);
        }
        SYNC();
    }

    EACH(k, 0, N) {
        if (is_lost(ARGUMENTS, work, k)) REAL_AT(k, FAULT) += 1;
        AT(k, k) = reciprocal_of(AT(k, k));
    }
    SYNC();
    ROLLED for (int k = N - 1; k > 0; --k) {
        EACH(i, 0, k) subtract_multiple(&AT(i, N), times(AT(i, k), AT(k, k)), &AT(k, N), WIDTH);
        SYNC();
    }

    const REAL fault = peak_of(&AT(0, FAULT), LINE_STEP, N);
    EACH_ELEMENT(i, j, N, WIDTH) {
        const VALUE x = times(AT(i, N + j), AT(i, i));
        const VALUE result = fault == 1 ? (VALUE)INFINITY : fault == 0 && isfinite(size_of(x)) ? x : (VALUE)NAN;
        if (is_live && first_side + j < SIDES) store_x(ARGUMENTS, at, i, first_side + j, result);
    }
}

KERNEL void matrix_solve(KERNEL_PARAMETERS) { RUN_TEAMS(solve); }
