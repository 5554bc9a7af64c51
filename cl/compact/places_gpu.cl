// A group stores the positions of one chunk's flags, after those of the chunks before it. All groups fill the list
// with zeros from its LENGTH to its ROOM.

#include "prelude.cl"

#include "generated/hooks"

#include "compact/tiles.cl"

KERNEL void compact_places_gpu(KERNEL_PARAMETERS) {
    SHARED uint words[WORDS], in_order[WORDS];
    SHARED int before[WORDS], in_band[32], up_to_band[32];
    local int earlier;
    const int item = get_local_id(0);
    if (item == 0) earlier = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int own = 0;
    for (index_t chunk = item; chunk < GROUP_ID; chunk += GROUP_SIZE) own += count_of(ARGUMENTS, chunk);
    if (own > 0) atomic_add(&earlier, own);
    barrier(CLK_LOCAL_MEM_FENCE);

    index_t next = earlier;
    for (index_t tile = GROUP_ID * PER_CHUNK; tile < min((GROUP_ID + 1) * PER_CHUNK, TILES); ++tile) {
#pragma unroll 8
        for (int t = 0; t < WORDS; t += GROUP_SIZE)
            words[t + item] = word_of(ARGUMENTS, tile, t + item), in_order[t + item] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        // Word w of `in_order` has the flags from 32 w on. A band is the WORDS flags that have one bit's number.
        for (int t = item; t < WORDS; t += GROUP_SIZE) {
            for (uint left = rotate(words[t], (uint)t); left != 0; left &= left - 1) {
                const int k = (31 - clz(left & -left) - t) & 31;  // neighbours start at different bits
                atomic_or(&in_order[k * (WORDS / 32) + t / 32], 1u << (t % 32));
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = item; k < 32; k += GROUP_SIZE) {
            int count = 0;
            for (int w = k * (WORDS / 32); w < (k + 1) * (WORDS / 32); ++w)
                before[w] = count, count += popcount(in_order[w]);
            in_band[k] = count;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = item; k < 32; k += GROUP_SIZE) {
            int count = 0;
#pragma unroll
            for (int band = 0; band < 32; ++band) {
                const int of_band = in_band[band];
                count += band <= k ? of_band : 0;
            }
            up_to_band[k] = count;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const long start = START_OF_TILE(tile);
        for (int t = item; t < WORDS; t += GROUP_SIZE) {
            for (uint left = words[t]; left != 0; left &= left - 1) {
                const int k = 31 - clz(left & -left), w = k * (WORDS / 32) + t / 32;
                const index_t n =
                    next + (up_to_band[k] - in_band[k]) + before[w] + popcount(in_order[w] & ((1u << (t % 32)) - 1));
                if (n < ROOM) store(ARGUMENTS, n, start + k * WORDS + t);
            }
        }
        next += up_to_band[31];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (long n = (long)LENGTH + ITEM_ID; n < ROOM; n += COUNT * GROUP_SIZE) store(ARGUMENTS, n, 0);
}
