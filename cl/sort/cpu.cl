// As gpu.cl, with a work-item for PER_ITEM of the COUNT rows or chunks. A whole row has at most TILE keys.

#include "prelude.cl"

#include "generated/hooks"

#define MOST_COUNTED 128

#ifdef SPAN
// Keys wait for others of their digit, as single stores to 256 places would each miss the cache.
#define BATCH (256 / (int)(sizeof(KEY) + PLACES * sizeof(int)))

static NOINLINE void sort_chunk(PARAMETERS, place_t at) {
    KEY keys[256][BATCH];
    int places[PLACES ? 256 : 1][BATCH], next[256], waiting[256];
    for (int digit = 0; digit < 256; ++digit) next[digit] = start_of(ARGUMENTS, at, digit), waiting[digit] = 0;
    for (index_t term = at.i[AXIS] * SPAN; term < min((at.i[AXIS] + 1) * SPAN, TERMS); ++term) {
        const KEY key = key_at(ARGUMENTS, at, term);
        const int digit = key >> SHIFT & 255, count = ++waiting[digit];
        keys[digit][count - 1] = key;
        if (PLACES) places[digit][count - 1] = place_at(ARGUMENTS, at, term);
        if (count < BATCH) continue;
        const int first = next[digit];
        for (int n = 0; n < BATCH; ++n) store(ARGUMENTS, at, first + n, keys[digit][n], PLACES ? places[digit][n] : 0);
        next[digit] = first + BATCH;
        waiting[digit] = 0;
    }
    for (int digit = 0; digit < 256; ++digit) {
        for (int n = 0; n < waiting[digit]; ++n)
            store(ARGUMENTS, at, next[digit] + n, keys[digit][n], PLACES ? places[digit][n] : 0);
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
