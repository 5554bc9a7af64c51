// A work-item counts PER_ITEM of the COUNT chunks of SPAN values, of rows of TERMS, each into BINS counts of its own.

#include "prelude.cl"

#include "generated/hooks"

static NOINLINE void count_chunks(PARAMETERS, index_t first) {
    for (index_t flat = first; flat < min(first + PER_ITEM, COUNT); ++flat) {
        const place_t at = locate(ARGUMENTS, flat);
        global int* counts = counts_of(ARGUMENTS, at);
        for (index_t bin = 0; bin < BINS; ++bin) counts[bin] = 0;
        const index_t end = min((at.i[AXIS] + 1) * SPAN, TERMS);
        for (index_t term = at.i[AXIS] * SPAN; term < end; term += STRIP) {
            const int count = min((index_t)STRIP, end - term);
            VALUE values[STRIP];
            load(ARGUMENTS, at, term, count, values);
            int bins[STRIP];
            for (int l = 0; l < count; ++l) bins[l] = quick_bin(ARGUMENTS, values[l]);
            for (int l = 0; l < count; ++l) {
                const int bin = bins[l] < 0 ? exact_bin(ARGUMENTS, values[l]) : bins[l];
                if (bin >= 0) ++counts[bin];
            }
        }
    }
}

KERNEL void histogram_cpu(KERNEL_PARAMETERS) { count_chunks(ARGUMENTS, ITEM_ID * PER_ITEM); }
