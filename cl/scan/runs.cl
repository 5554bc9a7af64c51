// The start of every scan. Rows of TERMS along AXIS are cut into COUNT runs of SPAN, and each run goes through
// `advance` from the state that `start` gives. That state has ORDER values, and SPARE more that start as 0.
// A row's first run may begin before its first term, so that the others begin on a line of memory.
// With FOLDING, each run also has a total of its results.

#include "prelude.cl"

#define TUPLES_SPACE
#define TOTAL(name) done->name
#ifndef TUPLES
#define TUPLES 1
#endif
#include "tuples.cl"

#include "generated/hooks"

#define STATES (ORDER + SPARE)

INLINE void begin_run(PARAMETERS, place_t at, COEFFICIENT* c, VALUE* state, tuple_t* total) {
#ifdef FOLDING
    clear(ARGUMENTS, 0, total);
#endif
#pragma unroll
    for (int k = 0; k < COEFFICIENTS; ++k) c[k] = coefficient(ARGUMENTS, at, k);
#pragma unroll
    for (int k = 0; k < STATES; ++k) state[k] = k < ORDER ? start(ARGUMENTS, at, k) : (VALUE)0;
}

INLINE void take_result(PARAMETERS, place_t at, index_t term, VALUE value, tuple_t* total) {
#ifdef FOLDING
    tuple_t next;
    lift(ARGUMENTS, at, term, value, &next);
    combine(0, true, total, &next);
#endif
}

INLINE void end_run(PARAMETERS, place_t at, const VALUE* state, const tuple_t* total) {
#ifdef FOLDING
    store_total(ARGUMENTS, at, total);
#endif
#pragma unroll
    for (int k = 0; k < ORDER; ++k) finish(ARGUMENTS, at, k, state[k]);
}

// How many terms of a run lie before its term `offset` + `most`, and from `offset` on.
INLINE int terms_left(PARAMETERS, place_t at, index_t offset, int most) {
    return clamp(min(SPAN, TERMS - first_term(ARGUMENTS, at)) - offset, (index_t)0, (index_t)most);
}
