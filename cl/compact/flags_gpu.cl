// A group packs the flags of PER_CHUNK of the TILES into bits, and counts them. See tiles.cl.

#include "prelude.cl"

#include "generated/hooks"

#include "compact/tiles.cl"

#define BATCH 8  // loads in flight

KERNEL void compact_flags_gpu(KERNEL_PARAMETERS) {
    local int total;
    const int item = get_local_id(0);
    if (item == 0) total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int count = 0;
    for (index_t tile = GROUP_ID * PER_CHUNK; tile < min((GROUP_ID + 1) * PER_CHUNK, TILES); ++tile) {
        const place_t at = locate(ARGUMENTS, tile);
        for (int t = item; t < WORDS; t += GROUP_SIZE) {
            const index_t first = at.i[AXIS] * TILE + t;
            uint word = 0;
#pragma unroll 1
            for (int k = 0; k < 32 && first + k * WORDS < TERMS; k += BATCH) {
                uint bits = 0;
#pragma unroll
                for (int i = 0; i < BATCH; ++i)
                    bits |= (uint)(flag(ARGUMENTS, at, min(first + (k + i) * WORDS, TERMS - 1)) != 0) << i;
                word |= bits << k;
            }
            const int inside = (clamp(TERMS - first, (index_t)0, (index_t)TILE) + WORDS - 1) / WORDS;
            if (inside < 32) word &= (1u << inside) - 1;
            store_word(ARGUMENTS, tile, t, word);
            count += popcount(word);
        }
    }
    if (count > 0) atomic_add(&total, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) store_count(ARGUMENTS, GROUP_ID, total);
}
