// For short rows on a GPU. A work-item finds the rank of one of the COUNT keys, by counting those that go before it.

#include "prelude.cl"

#include "generated/hooks"

KERNEL void sort_short(KERNEL_PARAMETERS) {
    if (ITEM_ID >= COUNT) return;
    const place_t at = locate(ARGUMENTS, ITEM_ID);
    const KEY own = key_at(ARGUMENTS, at, at.i[AXIS]);
    int rank = 0;
    for (index_t term = 0; term < TERMS; ++term) {
        const KEY other = key_at(ARGUMENTS, at, term);
        rank += term < at.i[AXIS] ? other <= own : other < own;
    }
    store(ARGUMENTS, at, rank, own, at.i[AXIS]);
}
