// As gpu.cl, with a work-item for PER_ITEM of the COUNT rows of at most TILE. It finds a key bit by bit, as counting
// those below a trial is work for vectors.

#include "prelude.cl"

#include "generated/hooks"

INLINE int count_below(const KEY* keys, int length, KEY trial) {
    int count = 0;
    for (int n = 0; n < length; ++n) count += keys[n] < trial;
    return count;
}

static NOINLINE void select_in_row(PARAMETERS, place_t at) {
    KEY keys[TILE];
    for (int n = 0; n < TERMS; ++n) keys[n] = key_at(ARGUMENTS, at, n);
    // Whole vectors leave no scalar remainder.
    const int length = (TERMS + 63) / 64 * 64;
    for (int n = TERMS; n < length; ++n) keys[n] = LAST_KEY;
    for (int which = 0; which < RANKS; ++which) {
        const int rank = rank_at(ARGUMENTS, which);
        KEY found = 0, above = LAST_KEY;
        for (KEY bit = (KEY)1 << (BITS - 1); bit != 0; bit >>= 1)
            found |= count_below(keys, length, found | bit) <= rank ? bit : 0;
        int not_above = 0;
        for (int n = 0; n < length; ++n) {
            above = min(above, keys[n] > found ? keys[n] : LAST_KEY);
            not_above += keys[n] <= found;
        }
        store(ARGUMENTS, at, which, found, rank + 1 < not_above ? found : above);
    }
}

KERNEL void select_cpu(KERNEL_PARAMETERS) {
    for (index_t flat = ITEM_ID * PER_ITEM; flat < min((ITEM_ID + 1) * PER_ITEM, COUNT); ++flat)
        select_in_row(ARGUMENTS, locate(ARGUMENTS, flat));
}
