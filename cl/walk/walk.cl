// A work-item makes one of COUNT walks along a row of TERMS keys. A tree of LEVELS has the lowest and the highest of
// each 32 keys, of each 32 of those, and so on, so a walk takes at most 64 steps a level, however far it goes.

#include "prelude.cl"

#include "generated/hooks"

#define LEVEL_BITS 5

// The first position from `from` to `limit` whose key lies outside `least` to `most`; else `limit`. Lowers *lowest to
// the keys that it has passed.
INLINE index_t walk(PARAMETERS, index_t row, index_t from, index_t limit, KEY least, KEY most, KEY* lowest) {
    const index_t step = limit < from ? -1 : 1;
    int ceiling = LEVELS;
    for (index_t at = from, left = (limit - from) * step + 1; left > 0;) {
        const index_t edge = step > 0 ? at : at + 1;
        index_t first_node = 0;
        int level = 0;
        for (; level < ceiling; ++level) {
            const index_t size = (index_t)1 << LEVEL_BITS * (level + 1);
            if ((edge & (size - 1)) != 0 || size > left) break;
            first_node += level > 0 ? TERMS >> LEVEL_BITS * level : 0;
        }
        KEY low, high;
        if (level == 0) {
            low = high = key_at(ARGUMENTS, row, at);
        } else {
            low = low_at(ARGUMENTS, row, first_node + (at >> LEVEL_BITS * level));
            high = high_at(ARGUMENTS, row, first_node + (at >> LEVEL_BITS * level));
        }
        if (low >= least && high <= most) {
            *lowest = min(*lowest, low);
            at += step * ((index_t)1 << LEVEL_BITS * level);
            left -= (index_t)1 << LEVEL_BITS * level;
        } else if (level == 0) {
            return at;
        } else {
            ceiling = level - 1;
        }
    }
    return limit;
}

KERNEL void walk_walk(KERNEL_PARAMETERS) {
    const index_t n = ITEM_ID;
    if (n >= COUNT) return;
    const index_t row = row_of(ARGUMENTS, n), from = from_of(ARGUMENTS, n), limit = limit_of(ARGUMENTS, n);
#ifdef TO_LEVEL
    KEY lowest = level_of(ARGUMENTS, n);
#else
    KEY lowest = key_at(ARGUMENTS, row, from);
    walk(ARGUMENTS, row, from, limit, 0, lowest, &lowest);
#endif
    store(ARGUMENTS, n, lowest == ~(KEY)0 ? from : walk(ARGUMENTS, row, from, limit, lowest + 1, ~(KEY)0, &lowest));
}
