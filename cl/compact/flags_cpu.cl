// As flags_gpu.cl, with a work-item for PER_ITEM of the COUNT chunks.

#include "prelude.cl"

#include "generated/hooks"

#include "compact/tiles.cl"

static NOINLINE void pack_chunk(PARAMETERS, index_t chunk) {
    int count = 0;
    for (index_t tile = chunk * PER_CHUNK; tile < min((chunk + 1) * PER_CHUNK, TILES); ++tile) {
        const place_t at = locate(ARGUMENTS, tile);
        uint words[WORDS] = {0};
        for (int k = 0; k < 32; ++k) {
            const index_t term = at.i[AXIS] * TILE + k * WORDS;
            add_flags(ARGUMENTS, at, term, clamp(TERMS - term, (index_t)0, (index_t)WORDS), k, words);
        }
        for (int t = 0; t < WORDS; ++t) {
            store_word(ARGUMENTS, tile, t, words[t]);
            count += popcount(words[t]);
        }
    }
    store_count(ARGUMENTS, chunk, count);
}

KERNEL void compact_flags_cpu(KERNEL_PARAMETERS) {
    for (index_t chunk = ITEM_ID * PER_ITEM; chunk < min((ITEM_ID + 1) * PER_ITEM, COUNT); ++chunk)
        pack_chunk(ARGUMENTS, chunk);
}
