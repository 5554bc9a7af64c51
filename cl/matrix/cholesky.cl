// The lower triangle L of A = L L^H, column by column, from the lower triangle of A. A line is one of the N rows.
// The result for a matrix that is not positive definite is infinite, and no other is.

#include "matrix/team.cl"

// Notes
#define DIAGONAL N
#define FAULT (N + 1)  // 0, or 1 for a pivot that is lost, or infinite for a row that is not finite

TEAM_FUNCTION factorise(TEAM_PARAMETERS) {
    EACH_ELEMENT(i, j, N, N) AT(i, j) = load_a(ARGUMENTS, at, i, j);
    SYNC();
    EACH(i, 0, N) AT(i, FAULT) = from_real(isinf(peak_of(LINE(i), STEP, i + 1)) ? INFINITY : 0);
    SYNC();

    ROLLED for (int k = 0; k < N; ++k) {
        const REAL entry = real_part(AT(k, k)), pivot = entry - squared_length(LINE(k), k);
        const REAL diagonal = sqrt(pivot), reciprocal = 1 / diagonal;
        if (member == 0) {
            AT(k, DIAGONAL) = from_real(diagonal);
            // A pivot is lost if it is no more than the rounding of what was subtracted from it.
            if (!(pivot > 4 * EPSILON * fabs(entry))) REAL_AT(k, FAULT) += 1;
        }
        EACH(i, k + 1, N) AT(i, k) = (AT(i, k) - inner_product(LINE(k), LINE(i), k)) * reciprocal;
        SYNC();
    }

    const REAL fault = peak_of(&AT(0, FAULT), LINE_STEP, N);
    EACH_ELEMENT(i, j, N, N) {
        const VALUE entry = j > i ? from_real(0) : AT(i, j == i ? DIAGONAL : j);
        if (is_live) store_l(ARGUMENTS, at, i, j, fault == 0 ? entry : fault == 1 ? (VALUE)INFINITY : (VALUE)NAN);
    }
}

KERNEL void matrix_cholesky(KERNEL_PARAMETERS) { RUN_TEAMS(factorise); }
