// Each work-item has a run, and the group loads and stores them together, COLUMNS terms of each at a time, through a
// tile in local memory. With ONE_ROW, its runs follow one another in one row.

#include "scan/runs.cl"

#define RANK (sizeof(place_t) / sizeof(index_t))
#define LINES (GROUP_SIZE / COLUMNS)  // that the group loads at once
#define BATCH (COLUMNS < 8 ? COLUMNS : 8)

INLINE place_t place_of(const place_t own, SHARED const index_t* places, int line) {
    place_t at;
#pragma unroll
    for (int axis = 0; axis < RANK; ++axis) {
#ifdef ONE_ROW
        at.i[axis] = own.i[axis] + (axis == AXIS ? line - (int)get_local_id(0) : 0);
#else
        at.i[axis] = places[axis * GROUP_SIZE + line];
#endif
    }
    return at;
}

INLINE void store_line(PARAMETERS, place_t own, SHARED const index_t* places, int line, index_t offset,
                       SHARED VALUE (*tile)[COLUMNS + 1], bool is_inside) {
    const int column = get_local_id(0) % COLUMNS;
    const place_t at = place_of(own, places, line);
    const index_t term = first_term(ARGUMENTS, at) + offset + column;
    if (is_inside || (uindex_t)term < (uindex_t)TERMS) store(ARGUMENTS, at, term, tile[line][column]);
}

KERNEL void scan_tile(KERNEL_PARAMETERS) {
    SHARED VALUE tile[GROUP_SIZE][COLUMNS + 1];
    SHARED index_t places[RANK * GROUP_SIZE];
    const int item = get_local_id(0), column = item % COLUMNS;
#ifdef ONE_ROW
    place_t own = locate(ARGUMENTS, GROUP_ID * GROUP_SIZE);
    own.i[AXIS] += item;
    const int lines = GROUP_SIZE;
    const index_t group_start = first_term(ARGUMENTS, place_of(own, places, 0));
    const bool is_inside = group_start >= 0 && group_start + GROUP_SIZE * SPAN <= TERMS;
#else
    const place_t own = locate(ARGUMENTS, min(ITEM_ID, COUNT - 1));
    const int lines = min((index_t)GROUP_SIZE, COUNT - GROUP_ID * GROUP_SIZE);
    const bool is_inside = lines == GROUP_SIZE && TERMS == RUNS * SPAN;
#pragma unroll
    for (int axis = 0; axis < RANK; ++axis) places[axis * GROUP_SIZE + item] = own.i[axis];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    COEFFICIENT c[COEFFICIENTS];
    VALUE state[STATES];
    tuple_t total;
    begin_run(ARGUMENTS, own, c, state, &total);

    for (index_t offset = 0; offset < SPAN && TERMS > 0; offset += COLUMNS) {
#pragma unroll LOADS_UNROLLED
        for (int first = item / COLUMNS, batch = 0; batch < COLUMNS / BATCH; first += BATCH * LINES, ++batch) {
            VALUE values[BATCH];
#pragma unroll
            for (int i = 0; i < BATCH; ++i) {
                const place_t at = place_of(own, places, first + i * LINES);
                values[i] =
                    load(ARGUMENTS, at, clamp(first_term(ARGUMENTS, at) + offset + column, (index_t)0, TERMS - 1));
            }
#pragma unroll
            for (int i = 0; i < BATCH; ++i) tile[first + i * LINES][column] = values[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const int count = terms_left(ARGUMENTS, own, offset, COLUMNS);
#pragma unroll 4
        for (int j = max(-first_term(ARGUMENTS, own) - offset, (index_t)0); j < count; ++j) {
            VALUE value = tile[item][j];
            advance(c, state, &value);
            take_result(ARGUMENTS, own, first_term(ARGUMENTS, own) + offset + j, value, &total);
            if (STORES) tile[item][j] = value;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#if STORES
        // With no branch between them, the stores' own loads do not wait for each other.
        if (is_inside) {
#pragma unroll 8
            for (int i = 0; i < COLUMNS; ++i)
                store_line(ARGUMENTS, own, places, item / COLUMNS + i * LINES, offset, tile, true);
        } else {
#pragma unroll 1
            for (int line = item / COLUMNS; line < lines; line += LINES)
                store_line(ARGUMENTS, own, places, line, offset, tile, false);
        }
#endif
    }
    if (item < lines) end_run(ARGUMENTS, own, state, &total);
}
