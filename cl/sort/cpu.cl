// As gpu.cl, with a work-item for PER_ITEM of the COUNT rows or chunks. A whole row has at most TILE keys.

#include "prelude.cl"

#include "generated/hooks"

#define MOST_COUNTED 128

#ifdef SPAN
static NOINLINE void sort_chunk(PARAMETERS, place_t at) {
    int next[256];
    for (int digit = 0; digit < 256; ++digit) next[digit] = start_of(ARGUMENTS, at, digit);
    for (index_t term = at.i[AXIS] * SPAN; term < min((at.i[AXIS] + 1) * SPAN, TERMS); ++term) {
        const KEY key = key_at(ARGUMENTS, at, term);
        store(ARGUMENTS, at, next[key >> SHIFT & 255]++, key, place_at(ARGUMENTS, at, term));
    }
}
#else
static NOINLINE void sort_chunk(PARAMETERS, place_t at) {
    KEY keys[2][TILE];
    ushort places[2][TILE];
    for (int n = 0; n < TERMS; ++n) keys[0][n] = key_at(ARGUMENTS, at, n), places[0][n] = n;
    int from = 0;
    if (TERMS <= MOST_COUNTED) {
        int ranks[MOST_COUNTED];
        for (int n = 0; n < TERMS; ++n) ranks[n] = 0;
        for (int other = 0; other < TERMS; ++other) {
            const KEY key = keys[0][other];
            for (int n = 0; n < TERMS; ++n) ranks[n] += (key < keys[0][n]) | ((key == keys[0][n]) & (other < n));
        }
        for (int n = 0; n < TERMS; ++n) keys[1][ranks[n]] = keys[0][n], places[1][ranks[n]] = n;
        from = 1;
    }
    for (int bit = 0; bit < BITS && TERMS > MOST_COUNTED; bit += 8, from = 1 - from) {
        int next[256] = {0};
        for (int n = 0; n < TERMS; ++n) ++next[keys[from][n] >> bit & 255];
        for (int digit = 0, total = 0; digit < 256; ++digit) {
            const int count = next[digit];
            next[digit] = total;
            total += count;
        }
        for (int n = 0; n < TERMS; ++n) {
            const int to = next[keys[from][n] >> bit & 255]++;
            keys[1 - from][to] = keys[from][n];
            if (PLACES) places[1 - from][to] = places[from][n];
        }
    }
    for (int n = 0; n < TERMS; ++n) store(ARGUMENTS, at, n, keys[from][n], PLACES ? places[from][n] : 0);
}
#endif

KERNEL void sort_cpu(KERNEL_PARAMETERS) {
    for (index_t flat = ITEM_ID * PER_ITEM; flat < min((ITEM_ID + 1) * PER_ITEM, COUNT); ++flat)
        sort_chunk(ARGUMENTS, locate(ARGUMENTS, flat));
}
