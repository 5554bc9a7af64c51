// A group holds a row of TERMS unsigned keys in registers. For each of the RANKS it finds that key and the next, from
// the highest of their BITS down: it counts the next eight bits of those keys that have agreed so far.

#include "prelude.cl"

#include "generated/hooks"

#define EACH_KEY _Pragma("unroll") for (int i = 0; i < EACH; ++i)

KERNEL void select_gpu(KERNEL_PARAMETERS) {
    local int counts[256];
    SHARED int in_sixteen[16];
    SHARED KEY least[GROUP_SIZE];
    const int item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
    KEY own[EACH];
    EACH_KEY {
        const int n = item + i * GROUP_SIZE;
        const KEY key = key_at(ARGUMENTS, at, min((index_t)n, TERMS - 1));
        own[i] = n < TERMS ? key : LAST_KEY;
    }
    for (int which = 0; which < RANKS; ++which) {
        KEY found = 0;
        int rank = rank_at(ARGUMENTS, which), equals = 0;  // among the keys that agree with `found`
#pragma unroll 1
        for (int bit = BITS - 8; bit >= 0; bit -= 8) {
            for (int digit = item; digit < 256; digit += GROUP_SIZE) counts[digit] = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            EACH_KEY {
                const KEY rest = (own[i] ^ found) >> bit;
                if (rest < 256) atomic_inc(&counts[rest]);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int part = item; part < 16; part += GROUP_SIZE) {
                int count = 0;
#pragma unroll
                for (int i = 0; i < 16; ++i) count += counts[16 * part + (i + part) % 16];
                in_sixteen[part] = count;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            int digit = 0;
            for (; (equals = in_sixteen[digit / 16]) <= rank; digit += 16) rank -= equals;
            for (; (equals = ((SHARED int*)counts)[digit]) <= rank; ++digit) rank -= equals;
            found |= (KEY)digit << bit;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        KEY above = LAST_KEY;
        EACH_KEY above = own[i] > found ? min(above, own[i]) : above;
        least[item] = above;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < 16) {
            for (int other = item + 16; other < GROUP_SIZE; other += 16) above = min(above, least[other]);
            least[item] = above;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item == 0) {
            for (int other = 1; other < min(GROUP_SIZE, 16); ++other) above = min(above, least[other]);
            store(ARGUMENTS, at, which, found, rank + 1 < equals ? found : above);
        }
    }
}
