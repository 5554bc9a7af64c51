// A work-item takes up to LANES runs side by side, one in each lane of its vectors, COLUMNS terms of each at a time.

#define TUPLES LANES
#include "scan/runs.cl"

#define COLUMNS (2048 / (int)sizeof(VALUE))  // fewer would not keep the prefetcher going
#define BLOCK 8

typedef struct {
    COEFFICIENT c[COEFFICIENTS][LANES];
    VALUE state[STATES][LANES];
    tuples_t totals;
} lanes_t;

// Transposes a square of BLOCK values a side. Words go by shuffles, where a compiler would scatter them one by one.
INLINE void turn(VALUE* to, int to_pitch, const VALUE* from, int from_pitch) {
    if (sizeof(VALUE) == sizeof(uint)) {
        uint8 rows[BLOCK], next[BLOCK];
#pragma unroll
        for (int i = 0; i < BLOCK; ++i) __builtin_memcpy(rows + i, from + i * from_pitch, sizeof(uint8));
#pragma unroll
        for (int round = 0; round < 3; ++round) {
#pragma unroll
            for (int i = 0; i < BLOCK / 2; ++i) {
                next[i] = (uint8)(rows[2 * i].even, rows[2 * i + 1].even);
                next[i + BLOCK / 2] = (uint8)(rows[2 * i].odd, rows[2 * i + 1].odd);
            }
#pragma unroll
            for (int i = 0; i < BLOCK; ++i) rows[i] = next[i];
        }
#pragma unroll
        for (int i = 0; i < BLOCK; ++i) __builtin_memcpy(to + i * to_pitch, rows + i, sizeof(uint8));
    } else {
#pragma unroll
        for (int i = 0; i < BLOCK * BLOCK; ++i)
            to[i / BLOCK * to_pitch + i % BLOCK] = from[i % BLOCK * from_pitch + i / BLOCK];
    }
}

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
        VALUE strips[BLOCK][COLUMNS], tile[COLUMNS][LANES];
        const int columns = min(min(SPAN, TERMS) - offset, (index_t)COLUMNS);
        int counts[LANES], least = COLUMNS;
        for (int l = 0; l < runs; ++l) {
            counts[l] = terms_left(ARGUMENTS, at[l], offset, COLUMNS);
            least = min(least, counts[l]);
            load(ARGUMENTS, at[l], at[l].i[AXIS] * SPAN + offset, counts[l], strips[l % BLOCK]);
            if (l % BLOCK < BLOCK - 1 && l < runs - 1) continue;
            for (int j = 0; j < columns; j += BLOCK) turn(&tile[j][l - l % BLOCK], LANES, &strips[0][j], COLUMNS);
        }
        // All runs go together as far as the shortest, fastest if they fill the lanes. Then those that have terms left
        // do, between those that have not.
        const int together = runs == LANES ? least : 0;
        for (int j = 0; j < together; ++j) advance_lanes(ARGUMENTS, at, offset + j, &lanes, tile[j], 0, LANES);
        for (int j = together; j < columns; ++j) {
            for (int from = 0, to; from < runs; from = to + 1) {
                to = j < least ? runs : from;
                while (to < runs && j < counts[to]) ++to;
                advance_lanes(ARGUMENTS, at, offset + j, &lanes, tile[j], from, to);
            }
        }
        for (int l = 0; l < (STORES ? runs : 0); ++l) {
            for (int j = 0; l % BLOCK == 0 && j < columns; j += BLOCK) turn(&strips[0][j], COLUMNS, &tile[j][l], LANES);
            store(ARGUMENTS, at[l], at[l].i[AXIS] * SPAN + offset, counts[l], strips[l % BLOCK]);
        }
    }
    for (int l = 0; l < runs; ++l) {
        for (int k = 0; k < ORDER; ++k) state[k] = lanes.state[k][l];
        get_tuple(0, &lanes.totals, l, &total);
        end_run(ARGUMENTS, at[l], state, &total);
    }
}

KERNEL void scan_cpu(KERNEL_PARAMETERS) { scan_runs(ARGUMENTS, ITEM_ID * PER_ITEM); }
