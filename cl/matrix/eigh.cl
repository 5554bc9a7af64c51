// The eigenvalues and eigenvectors of a Hermitian matrix of order N, from its lower triangle. The team's reflections
// make it real and tridiagonal. One member then runs the implicit QL iteration with Wilkinson's shift, and all apply
// each step's rotations to the vectors.
//
// Column j of the matrix is line j + 1, so that the reflections' product has its column j in line j.

#include "matrix/team.cl"

#include "matrix/reflections.cl"

// Notes
#define DIAGONAL N
#define BESIDE (N + 1)  // between this line's diagonal element and the next
#define TAU (N + 2)
#define PEAK TAU
#define SINE TAU
#define ORDER TAU
#define VERSINE (N + 3)
// The lines from the first to the last have been rotated. The last line has these in place of a rotation of its own.
#define FIRST_ROTATED REAL_AT(N, SINE)
#define LAST_ROTATED REAL_AT(N, VERSINE)

#define PATIENT_STEPS 10  // for one eigenvalue; later ones make do with an error that is small beside the whole matrix
#define MOST_STEPS 60

INLINE void make_tridiagonal(PARAMETERS, WORK VALUE* work, int member) {
    ROLLED for (int k = 1; k < N; ++k) {
        WORK VALUE *const v = &AT(k, k), *const p = &AT(0, k);
        const int count = N - k;
        VALUE tau;
        const REAL beside = make_reflection(v, count, member, &tau);
        if (member == 0) {
            AT(k, TAU) = tau;
            AT(k - 1, BESIDE) = from_real(beside);
        }
        EACH(j, k, N) AT(0, j) = times(tau, inner_product(&AT(j + 1, k), v, count));
        SYNC();
        // H^H A H = A - v p^H - p v^H + (tau p^H v) v v^H, where p = tau A v.
        const REAL twice = real_part(times(tau, inner_product(p, v, count)));
        EACH(j, k, N) {
            const VALUE own = conjugated(AT(k, j));
            subtract_multiple(&AT(j + 1, k), conjugated(AT(0, j)) - twice * own, v, count);
            subtract_multiple(&AT(j + 1, k), own, p, count);
        }
        SYNC();
    }
    EACH(j, 0, N) AT(j, DIAGONAL) = from_real(real_part(AT(j + 1, j)));
    SYNC();
}

// The last line of the block that starts at `first`, and that no negligible element splits.
INLINE int end_of_block(PARAMETERS, WORK VALUE* work, int first, int steps) {
    const REAL least = steps < PATIENT_STEPS ? EPSILON * EPSILON : EPSILON;
    int last = first;
    for (; last < N - 1; ++last) {
        const REAL neighbours = fabs(REAL_AT(last, DIAGONAL)) + fabs(REAL_AT(last + 1, DIAGONAL));
        if (!(fabs(REAL_AT(last, BESIDE)) > EPSILON / 4 * neighbours + least)) break;
    }
    return last;
}

// Rotations chase a bulge from the block's last line to its first.
INLINE void ql_step(PARAMETERS, WORK VALUE* work, int first, int last) {
    const REAL top = REAL_AT(first, DIAGONAL), coupling = REAL_AT(first, BESIDE);
    const REAL gap = (REAL_AT(first + 1, DIAGONAL) - top) / 2;
    const REAL shift = top - coupling * coupling / (gap + copysign(sqrt(gap * gap + coupling * coupling), gap));
    REAL kept = REAL_AT(last, DIAGONAL) - shift, c = 1, s = 1, moved = 0;
    for (int i = last - 1; i >= first; --i) {
        const REAL beside = REAL_AT(i, BESIDE), bulge = s * beside, rest = c * beside;
        const REAL unit = unit_for(fabs(kept) + fabs(bulge)), x = kept * unit, y = bulge * unit;
        // Newton's step keeps a device's rough roots from stretching the vectors.
        const REAL square = x * x + y * y, rough = square > 0 ? rsqrt(square) : 0;
        const REAL reciprocal = rough + rough * (1 - square * rough * rough) / 2;
        c = square > 0 ? x * reciprocal : 1;
        s = y * reciprocal;
        REAL_AT(i + 1, BESIDE) = square * reciprocal * unit_for(unit);
        const REAL lower = REAL_AT(i + 1, DIAGONAL) - moved;
        const REAL mixed = (REAL_AT(i, DIAGONAL) - lower) * s + 2 * c * rest;
        moved = s * mixed;
        kept = c * mixed - rest;
        REAL_AT(i + 1, DIAGONAL) = lower + moved;
#ifdef STORES_vectors
        REAL_AT(i, SINE) = s;
        REAL_AT(i, VERSINE) = 1 - c;
#endif
    }
    REAL_AT(first, DIAGONAL) = top - moved;
    REAL_AT(first, BESIDE) = kept;
    REAL_AT(last, BESIDE) = 0;
}

// Takes one step, unless all eigenvalues are `found`. One that does not converge becomes NaN, and ends the search.
INLINE bool iterate(PARAMETERS, WORK VALUE* work, int* found, int* steps) {
    int last = *found;
    while (*found < N && (last = end_of_block(ARGUMENTS, work, *found, *steps)) == *found) {
        ++*found;
        *steps = 0;
    }
    if (*found < N && ++*steps > MOST_STEPS) {
        REAL_AT(*found, DIAGONAL) = NAN;
        *found = N;
    }
    FIRST_ROTATED = *found;
    LAST_ROTATED = last;
    if (*found < N) ql_step(ARGUMENTS, work, *found, last);
    return *found < N;
}

TEAM_FUNCTION decompose(TEAM_PARAMETERS) {
    EACH_ELEMENT(i, j, N, N) {
        const VALUE entry = load_a(ARGUMENTS, at, i, j);
        if (j <= i) AT(j + 1, i) = j < i ? entry : from_real(real_part(entry));
        if (j < i) AT(i + 1, j) = conjugated(entry);
    }
    SYNC();
    EACH(j, 1, N + 1) AT(j, PEAK) = from_real(peak_of(LINE(j), STEP, N));
    SYNC();
    const REAL peak = peak_of(&AT(1, PEAK), LINE_STEP, N), unit = unit_for(peak);
    EACH(j, 1, N + 1) scale_line(LINE(j), unit, N);
    SYNC();
    make_tridiagonal(ARGUMENTS, work, member);

    int found = isfinite(peak) ? 0 : N, steps = 0;
#ifdef STORES_vectors
    multiply_reflections(ARGUMENTS, &AT(1, 1), member, N - 1, N - 1, TAU - 1);
    EACH(j, 0, N) AT(j, 0) = AT(0, j) = from_real(j == 0);
    const int share = (N + TEAM - 1) / TEAM, row = min(member * share, (int)N), rows = min(share, (int)N - row);
    SYNC();
    bool is_busy;
    int turn = 0;
    do {
        is_busy = is_any_busy(vote, ++turn, member == 0 && iterate(ARGUMENTS, work, &found, &steps));
        for (int i = (int)LAST_ROTATED - 1, first = (int)FIRST_ROTATED; i >= first; --i)
            rotate_lines(&AT(i, row), &AT(i + 1, row), REAL_AT(i, VERSINE), from_real(REAL_AT(i, SINE)), rows);
        SYNC();
    } while (is_busy);
#else
    while (member == 0 && iterate(ARGUMENTS, work, &found, &steps)) continue;
    SYNC();
#endif

    const bool is_finite = isfinite(peak) && isfinite(peak_of(&AT(0, DIAGONAL), LINE_STEP, N));
    EACH(j, 0, N) {
        const int place = place_in_order(&AT(0, DIAGONAL), LINE_STEP, N, j);
        REAL_AT(place, ORDER) = j;
#ifdef STORES_values
        if (is_live) store_values(ARGUMENTS, at, 0, place, is_finite ? REAL_AT(j, DIAGONAL) * unit_for(unit) : NAN);
#endif
    }
#ifdef STORES_vectors
    SYNC();
    EACH_ELEMENT(i, j, N, N) {
        if (is_live) store_vectors(ARGUMENTS, at, i, j, is_finite ? AT((int)REAL_AT(j, ORDER), i) : (VALUE)NAN);
    }
#endif
}

KERNEL void matrix_eigh(KERNEL_PARAMETERS) { RUN_TEAMS(decompose); }
