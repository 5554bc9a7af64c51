// Hestenes' one-sided Jacobi method for the singular values of a square matrix of order N. Rotations of pairs of
// columns make them all orthogonal: A V = U S. Columns of very different sizes keep their own digits.
//
// A line is a column of A, and below it that of V, if it is wanted: HEIGHT values in all. Each member takes a pair, and
// all pairs meet once in a sweep, as in a round-robin tournament.

#include "matrix/team.cl"

// Notes
#define NORM HEIGHT
#define PEAK (HEIGHT + 1)
#define ORDER (HEIGHT + 2)

#define MOST_SWEEPS 60

// Gives whether the two needed it.
INLINE bool make_orthogonal(PARAMETERS, WORK VALUE* x, WORK VALUE* y) {
    const REAL xx = squared_length(x, N), yy = squared_length(y, N);
    const VALUE xy = inner_product(x, y, N);
    const REAL tolerance = (2 + sqrt((REAL)N)) * EPSILON / 2;
    if (!(xx > NEGLIGIBLE_SQUARE && yy > NEGLIGIBLE_SQUARE && size_of(xy) > tolerance * sqrt(xx) * sqrt(yy)))
        return false;
    const REAL unit = unit_for(xx + yy), gap = (yy - xx) * unit / 2;
    const VALUE tangent = xy * unit * (1 / (gap + copysign(sqrt(gap * gap + squared(xy * unit)), gap)));
    const REAL secant = sqrt(1 + squared(tangent));
    rotate_lines(x, y, squared(tangent) / (secant * (1 + secant)), tangent * (1 / secant), HEIGHT);
    return true;
}

// With an odd N, one column sits out each round.
INLINE bool sweep(PARAMETERS, WORK VALUE* work, int member) {
    const int rounds = (N - 1) | 1;
    bool has_rotated = false;
    ROLLED for (int round = 0; round < rounds; ++round) {
        EACH(pair, 0, (rounds + 1) / 2) {
            const int x = round + pair < rounds ? round + pair : round + pair - rounds;
            const int y = pair == 0 ? rounds : round >= pair ? round - pair : round - pair + rounds;
            if (y < N) has_rotated |= make_orthogonal(ARGUMENTS, LINE(x), LINE(y));
        }
        SYNC();
    }
    return has_rotated;
}

TEAM_FUNCTION decompose(TEAM_PARAMETERS) {
    EACH_ELEMENT(i, j, N, N) {
        AT(j, i) = load_a(ARGUMENTS, at, i, j);
#ifdef STORES_v
        AT(j, N + i) = from_real(i == j);
#endif
    }
    SYNC();
    EACH(j, 0, N) AT(j, PEAK) = from_real(peak_of(LINE(j), STEP, N));
    SYNC();
    const REAL peak = peak_of(&AT(0, PEAK), LINE_STEP, N), unit = unit_for(peak);
    EACH(j, 0, N) scale_line(LINE(j), isfinite(peak) ? unit : NAN, N);
    SYNC();

    bool has_rotated, is_busy;
    int sweeps = 0;
    do {
        has_rotated = sweep(ARGUMENTS, work, member);
        is_busy = is_any_busy(vote, ++sweeps, has_rotated);
    } while (is_busy & (sweeps < MOST_SWEEPS));

    // A negligible column has met no rotation, and so has no direction. A matrix that has not converged gives NaN.
    EACH(j, 0, N) {
        const REAL own_unit = unit_for(peak_of(LINE(j), STEP, N));
        scale_line(LINE(j), own_unit, N);
        const REAL scaled = sqrt(squared_length(LINE(j), N)), norm = scaled * unit_for(own_unit);
        scale_line(LINE(j), norm * norm > 2 * NEGLIGIBLE_SQUARE ? 1 / scaled : 0, N);
        AT(j, NORM) = from_real(has_rotated ? NAN : -norm);
    }
    SYNC();
    const bool is_finite = isfinite(peak_of(&AT(0, NORM), LINE_STEP, N));
    EACH(j, 0, N) {
        const int place = place_in_order(&AT(0, NORM), LINE_STEP, N, j);
        REAL_AT(place, ORDER) = j;
#ifdef STORES_s
        if (is_live) store_s(ARGUMENTS, at, 0, place, is_finite ? -REAL_AT(j, NORM) * unit_for(unit) : NAN);
#endif
    }
    SYNC();
    EACH_ELEMENT(i, j, N, N) {
        const int line = (int)REAL_AT(j, ORDER);
#ifdef STORES_u
        if (is_live) store_u(ARGUMENTS, at, i, j, is_finite ? AT(line, i) : (VALUE)NAN);
#endif
#ifdef STORES_v
        if (is_live) store_v(ARGUMENTS, at, i, j, is_finite ? AT(line, N + i) : (VALUE)NAN);
#endif
    }
}

KERNEL void matrix_jacobi(KERNEL_PARAMETERS) { RUN_TEAMS(decompose); }
