// A group counts one chunk of SPAN values, of a row of TERMS, in local memory. That holds a window of WINDOW of the
// BINS, and the groups of a chunk's windows run side by side. Where there is room, work-items share out among COPIES of
// each count, so that values in one bin do not wait for each other.

#include "prelude.cl"

#include "generated/hooks"

#define BATCH 8  // loads in flight

INLINE void count_bin(local int* own, uint bin) {
    if (bin < WINDOW) atomic_inc(own + bin * COPIES);
}

// One branch serves the batch. Where there is one window, a bin that is known needs no other.
INLINE void count_batch(PARAMETERS, local int* own, int first_bin, const VALUE* values) {
    int bins[BATCH], all_bits = 0;
#pragma unroll
    for (int i = 0; i < BATCH; ++i) all_bits |= bins[i] = quick_bin(ARGUMENTS, values[i]);
    if (WINDOWS == 1 && all_bits >= 0) {
#pragma unroll
        for (int i = 0; i < BATCH; ++i) atomic_inc(own + bins[i] * COPIES);
    } else {
#pragma unroll
        for (int i = 0; i < BATCH; ++i)
            count_bin(own, (bins[i] < 0 ? exact_bin(ARGUMENTS, values[i]) : bins[i]) - first_bin);
    }
}

KERNEL void histogram_gpu(KERNEL_PARAMETERS) {
    local int counts[WINDOW * COPIES];
    const int item = get_local_id(0);
    index_t flat = GROUP_ID;
    const int first_bin = take_digit(&flat, WINDOWS) * WINDOW;
    const place_t at = locate(ARGUMENTS, flat);
    for (int i = item; i < WINDOW * COPIES; i += GROUP_SIZE) counts[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const index_t end = min((at.i[AXIS] + 1) * SPAN, TERMS);
    index_t term = at.i[AXIS] * SPAN + item;
    for (; term + (BATCH - 1) * GROUP_SIZE < end; term += BATCH * GROUP_SIZE) {
        VALUE values[BATCH];
#pragma unroll
        for (int i = 0; i < BATCH; ++i) values[i] = load(ARGUMENTS, at, term + i * GROUP_SIZE);
        count_batch(ARGUMENTS, counts + item % COPIES, first_bin, values);
    }
#pragma unroll 1
    for (; term < end; term += GROUP_SIZE)
        count_bin(counts + item % COPIES, exact_bin(ARGUMENTS, load(ARGUMENTS, at, term)) - first_bin);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = item; bin < min((index_t)WINDOW, BINS - first_bin); bin += GROUP_SIZE) {
        int count = 0;
        for (int copy = 0; copy < COPIES; ++copy) count += counts[bin * COPIES + (copy + bin) % COPIES];
        counts_of(ARGUMENTS, at)[first_bin + bin] = count;
    }
}
