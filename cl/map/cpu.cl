// Loads and stores COUNT strips of up to TUPLES places along AXIS, which has LENGTH. The values wait in private memory
// between the two loops, so each can be vectorised even where they name the same elements.

#include "prelude.cl"

#define TUPLES_SPACE
#include "tuples.cl"

#include "generated/hooks"

static NOINLINE void map_strips(PARAMETERS, index_t first) {
    for (index_t strip = first; strip < min(first + PER_ITEM, COUNT); ++strip) {
        place_t at = locate(ARGUMENTS, strip);
        at.i[AXIS] *= TUPLES;
        const int count = min((index_t)TUPLES, LENGTH - at.i[AXIS]);
        tuples_t values;
        load(ARGUMENTS, at, count, &values);
        store(ARGUMENTS, at, count, &values);
    }
}

KERNEL void map_cpu(KERNEL_PARAMETERS) { map_strips(ARGUMENTS, ITEM_ID * PER_ITEM); }
