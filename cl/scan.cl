// Running sums within COUNT chunks of an axis of TERMS values, each added to the sum of the chunks before it.

#include "prelude.cl"

#include "generated/hooks"

KERNEL void scan(KERNEL_PARAMETERS) {
    const index_t flat = ITEM_ID;
    if (flat >= COUNT) return;
    const place_t at = locate(ARGUMENTS, flat);
    const index_t begin = CHUNK(at) * TERMS_PER_CHUNK;
    VALUE before = 0, within = 0;
    if (CHUNK(at) > 0) before = sum_through(ARGUMENTS, at, CHUNK(at) - 1);
    for (index_t term = begin; term < min(begin + TERMS_PER_CHUNK, TERMS); ++term) {
        within = join(within, load(ARGUMENTS, at, term));
        store(ARGUMENTS, at, term, join(before, within));
    }
}
