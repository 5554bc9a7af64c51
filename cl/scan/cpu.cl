// A work-item takes up to LANES runs side by side, one in each lane of its vectors, COLUMNS terms of each at a time.

#define TUPLES LANES
#include "scan/runs.cl"

#define COLUMNS 128

typedef struct {
    COEFFICIENT c[COEFFICIENTS][LANES];
    VALUE state[STATES][LANES];
    tuples_t totals;
} lanes_t;

// Takes one term of the runs `from` to `to`.
INLINE void advance_lanes(PARAMETERS, const place_t* at, index_t offset, lanes_t* lanes, VALUE* values, int from,
                          int to) {
    for (int l = from; l < to; ++l) {
        COEFFICIENT c[COEFFICIENTS];
        VALUE state[STATES];
#pragma unroll
        for (int k = 0; k < COEFFICIENTS; ++k) c[k] = lanes->c[k][l];
#pragma unroll
        for (int k = 0; k < STATES; ++k) state[k] = lanes->state[k][l];
        advance(c, state, values + l);
#pragma unroll
        for (int k = 0; k < STATES; ++k) lanes->state[k][l] = state[k];
#ifdef FOLDING
        tuple_t next;
        lift(ARGUMENTS, at[l], at[l].i[AXIS] * SPAN + offset, values[l], &next);
        TAKE_IN_LANE(0, &lanes->totals, l, &next)
#endif
    }
}

static NOINLINE void scan_runs(PARAMETERS, index_t first) {
    const int runs = min(PER_ITEM, COUNT - first);
    place_t at[LANES];
    lanes_t lanes;
    COEFFICIENT c[COEFFICIENTS];
    VALUE state[STATES];
    tuple_t total = {0};
    for (int l = 0; l < runs; ++l) {
        at[l] = locate(ARGUMENTS, first + l);
        begin_run(ARGUMENTS, at[l], c, state, &total);
        put_tuple(0, &lanes.totals, l, &total);
        for (int k = 0; k < COEFFICIENTS; ++k) lanes.c[k][l] = c[k];
        for (int k = 0; k < STATES; ++k) lanes.state[k][l] = state[k];
    }
    for (index_t offset = 0; offset < min(SPAN, TERMS); offset += COLUMNS) {
        VALUE strip[COLUMNS], tile[COLUMNS][LANES];
        int counts[LANES], least = COLUMNS;
        for (int l = 0; l < runs; ++l) {
            counts[l] = terms_left(ARGUMENTS, at[l], offset, COLUMNS);
            least = min(least, counts[l]);
            load(ARGUMENTS, at[l], at[l].i[AXIS] * SPAN + offset, counts[l], strip);
            for (int j = 0; j < counts[l]; ++j) tile[j][l] = strip[j];
        }
        // All runs go together as far as the shortest. Then those that have terms left do, between those that have not.
        for (int j = 0; j < COLUMNS; ++j) {
            for (int from = 0, to; from < runs; from = to + 1) {
                to = j < least ? runs : from;
                while (to < runs && j < counts[to]) ++to;
                advance_lanes(ARGUMENTS, at, offset + j, &lanes, tile[j], from, to);
            }
        }
        for (int l = 0; l < (STORES ? runs : 0); ++l) {
            for (int j = 0; j < counts[l]; ++j) strip[j] = tile[j][l];
            store(ARGUMENTS, at[l], at[l].i[AXIS] * SPAN + offset, counts[l], strip);
        }
    }
    for (int l = 0; l < runs; ++l) {
        for (int k = 0; k < ORDER; ++k) state[k] = lanes.state[k][l];
        get_tuple(0, &lanes.totals, l, &total);
        end_run(ARGUMENTS, at[l], state, &total);
    }
}

KERNEL void scan_cpu(KERNEL_PARAMETERS) { scan_runs(ARGUMENTS, ITEM_ID * PER_ITEM); }
