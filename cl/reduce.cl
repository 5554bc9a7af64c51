// COUNT results, each of one chunk of an axis of TERMS values: what `join` makes of them, or their EXTREME
// and its position. LANES work-items share a chunk. They are neighbours if the axis runs ALONG memory.

#include "prelude.cl"

#include "generated/hooks"

#define RESULTS (GROUP_SIZE / LANES)
#define BATCH 8  // loads in flight

typedef struct {
    VALUE value;
    index_t term;  // -1 before the first value
} partial_t;

INLINE partial_t combine(partial_t a, partial_t b) {
#if EXTREME
    const bool a_is_nan = !equals(a.value, a.value), b_is_nan = !equals(b.value, b.value);
    const bool level = equals(a.value, b.value) || (a_is_nan && b_is_nan);
    const bool b_wins = level ? b.term < a.term : b_is_nan || beats(b.value, a.value);
    return a.term < 0 || (b.term >= 0 && b_wins) ? b : a;
#else
    a.value = join(a.value, b.value);
    return a;
#endif
}

// Sums follow Kahan, so that their error does not grow with the number of terms.
INLINE void accumulate(partial_t* total, VALUE* excess, partial_t next) {
#if COMPENSATED
    const VALUE value = next.value - *excess;
    const VALUE sum = total->value + value;
    *excess = isfinite(sum) ? (sum - total->value) - value : (VALUE)0;
    total->value = sum;
#else
    *total = combine(*total, next);
#endif
}

INLINE partial_t reduce_lane(PARAMETERS, place_t at, int lane) {
    const index_t begin = CHUNK(at) * TERMS_PER_CHUNK;
    const index_t end = min(begin + TERMS_PER_CHUNK, TERMS);
    partial_t total = {NEUTRAL, -1};
    VALUE excess = 0;
    index_t term = begin + lane;
    for (; term + (BATCH - 1) * LANES < end; term += BATCH * LANES) {
        partial_t batch[BATCH];
#pragma unroll
        for (int i = 0; i < BATCH; ++i) {
            batch[i].term = term + i * LANES;
            batch[i].value = load(ARGUMENTS, at, batch[i].term);
        }
        const partial_t low = combine(combine(batch[0], batch[1]), combine(batch[2], batch[3]));
        const partial_t high = combine(combine(batch[4], batch[5]), combine(batch[6], batch[7]));
        accumulate(&total, &excess, combine(low, high));
    }
#pragma unroll 1
    for (; term < end; term += LANES) {
        const partial_t next = {load(ARGUMENTS, at, term), term};
        accumulate(&total, &excess, next);
    }
    return total;
}

KERNEL void reduce(KERNEL_PARAMETERS) {
    const uint item = get_local_id(0);
    const int lane = ALONG ? item % LANES : item / RESULTS;
    const index_t flat = GROUP_ID * RESULTS + (ALONG ? item / LANES : item % RESULTS);
    const place_t at = locate(ARGUMENTS, flat);
    partial_t total = {NEUTRAL, -1};
    if (flat < COUNT) total = reduce_lane(ARGUMENTS, at, lane);
#if LANES > 1
    local VALUE values[GROUP_SIZE];
    local index_t terms[GROUP_SIZE];
#pragma unroll
    for (int apart = LANES / 2; apart > 0; apart /= 2) {
        if (lane >= apart && lane < 2 * apart) {
            values[item] = total.value;
            terms[item] = total.term;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < apart) {
            const uint other = item + apart * (ALONG ? 1 : RESULTS);
            const partial_t theirs = {values[other], terms[other]};
            total = combine(total, theirs);
        }
    }
#endif
    if (lane == 0 && flat < COUNT) store(ARGUMENTS, at, total.value, total.term);
}
