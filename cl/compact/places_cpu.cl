// As places_gpu.cl, with a work-item for PER_ITEM of the COUNT chunks.

#include "prelude.cl"

#include "generated/hooks"

#include "compact/tiles.cl"

static NOINLINE void place_chunks(PARAMETERS, index_t first, index_t end) {
    index_t next = 0;
    for (index_t chunk = 0; chunk < first; ++chunk) next += count_of(ARGUMENTS, chunk);
    for (index_t tile = first * PER_CHUNK; tile < min(end * PER_CHUNK, TILES); ++tile) {
        uint words[WORDS], bands = 0;
        for (int t = 0; t < WORDS; ++t) bands |= words[t] = word_of(ARGUMENTS, tile, t);
        for (; bands != 0; bands &= bands - 1) {
            const int k = 31 - clz(bands & -bands);
            const long start = START_OF_TILE(tile) + k * WORDS;
            for (int t = 0; t < WORDS; t += 32) {
                uint bits = 0;
                for (int i = 0; i < 32; ++i) bits |= (words[t + i] >> k & 1) << i;
                for (; bits != 0 && next < ROOM; bits &= bits - 1)
                    store(ARGUMENTS, next++, start + t + 31 - clz(bits & -bits));
            }
        }
    }
    const long share = ((long)ROOM - LENGTH + COUNT - 1) / COUNT;
    for (long n = LENGTH + first * share; n < min(LENGTH + end * share, (long)ROOM); ++n) store(ARGUMENTS, n, 0);
}

KERNEL void compact_places_cpu(KERNEL_PARAMETERS) {
    place_chunks(ARGUMENTS, ITEM_ID * PER_ITEM, min((ITEM_ID + 1) * PER_ITEM, COUNT));
}
