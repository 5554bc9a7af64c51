// Output m is the sum over k < TAPS of weight(k) * sample(START + m * STEP + k), where samples outside 0 to SAMPLES are
// 0. That is a plain filter for each phase, k modulo STEP. A group takes a tile of outputs, and PHASES phases and CHUNK
// of their weights at a time, with the samples in local memory. A work-item has EACH neighbouring outputs of one phase.
// A group has TURNS of the COUNT tiles. With SEGMENT, it leaves out those in which no segment `is_wanted`.

#include "prelude.cl"

#include "generated/hooks"

#define TEAMS (GROUP_SIZE / PHASES)
#define TILE (TEAMS * EACH)
#define STEPS ((TILE + CHUNK - 1 + TEAMS - 1) / TEAMS)
#define AT_ONCE 16  // weights whose samples are in registers

// Weights past `count` are left out, since 0 times a NaN is not 0.
INLINE void add_products(SHARED const SAMPLE* samples, SHARED const WEIGHT* weights, int count, RESULT* sums) {
    SAMPLE near[EACH + AT_ONCE - 1];
#pragma unroll
    for (int i = 0; i < EACH - 1; ++i) near[i] = samples[i * PHASES];
#pragma unroll
    for (int k = 0; k < AT_ONCE; ++k) {
        near[k + EACH - 1] = samples[(k + EACH - 1) * PHASES];
        if (k < count) {
            const WEIGHT weight = weights[k * PHASES];
#pragma unroll
            for (int i = 0; i < EACH; ++i) sums[i] = times_plus(near[k + i], weight, sums[i]);
        }
    }
}

// It loads past the samples' ends too, at the nearest that exists, as a branch would make each load wait.
INLINE void fill(PARAMETERS, place_t at, index_t output, index_t tap, SHARED SAMPLE* samples, SHARED WEIGHT* weights) {
    const int item = get_local_id(0), team = item / PHASES;
    SAMPLE values[STEPS];
#pragma unroll
    for (int i = 0; i < STEPS; ++i) {
        const index_t n = START + (output + team + i * TEAMS) * STEP + tap;
        const bool exists = (uindex_t)n < (uindex_t)SAMPLES;
        const SAMPLE value = sample(ARGUMENTS, at, exists ? n : 0);
        values[i] = exists ? value : (SAMPLE)0;
    }
    for (int k = team; k < CHUNK; k += TEAMS)
        weights[k * PHASES + item % PHASES] = weight(ARGUMENTS, at, min(tap + k * STEP, TAPS - 1));
#pragma unroll
    for (int i = 0; i < STEPS; ++i) samples[item + i * GROUP_SIZE] = values[i];
}

INLINE void filter_tile(PARAMETERS, place_t at, SHARED RESULT* tile, SHARED WEIGHT* weights) {
    SHARED SAMPLE* samples = (SHARED SAMPLE*)tile;
    const int item = get_local_id(0), team = item / PHASES, phase = item % PHASES;
    const index_t output = at.i[AXIS] * TILE;
    RESULT totals[EACH] = {(RESULT)0};
    // Only these taps reach a sample that exists.
    const index_t begin = max(-START - (output + TILE) * STEP, (index_t)0) / STEP * STEP;
    const index_t end = min(TAPS, SAMPLES - START - output * STEP);
    for (index_t first_phase = 0, chunk = begin; first_phase < min((index_t)STEP, TAPS);) {
        const index_t tap = chunk + first_phase + phase;
        fill(ARGUMENTS, at, output, tap, samples, weights);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int count = first_phase + phase < STEP ? min((index_t)CHUNK, (TAPS - tap + STEP - 1) / STEP) : 0;
        RESULT sums[EACH] = {(RESULT)0};
        int k = 0;
#pragma unroll 1
        for (; k + AT_ONCE <= count; k += AT_ONCE)
            add_products(samples + (team * EACH + k) * PHASES + phase, weights + k * PHASES + phase, AT_ONCE, sums);
        if (k < count)
            add_products(samples + (team * EACH + k) * PHASES + phase, weights + k * PHASES + phase, count - k, sums);
#pragma unroll
        for (int i = 0; i < EACH; ++i) totals[i] += sums[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        chunk += CHUNK * STEP;
        if (chunk >= end) chunk = begin, first_phase += PHASES;
    }

    // The phases are added up, and neighbouring work-items get neighbouring outputs.
#pragma unroll
    for (int i = 0; i < EACH; ++i) tile[phase * (TILE | 1) + team * EACH + i] = totals[i];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < (TILE + GROUP_SIZE - 1) / GROUP_SIZE; ++i) {
        const int m = item + i * GROUP_SIZE;
        if ((TILE % GROUP_SIZE != 0 && m >= TILE) || output + m >= OUTPUTS) continue;
        RESULT total = tile[m];
#pragma unroll
        for (int other = 1; other < PHASES; ++other) total += tile[other * (TILE | 1) + m];
        store(ARGUMENTS, at, output + m, total);
    }
}

KERNEL void stencil_gpu(KERNEL_PARAMETERS) {
    SHARED RESULT tile[STEPS * GROUP_SIZE];
    SHARED WEIGHT weights[CHUNK * PHASES] __attribute__((aligned(16)));
#ifdef SEGMENT
    // Its tiles lie far apart, as wanted ones come in runs.
    local int wanted;
    const int item = get_local_id(0), turn = item % TURNS;
    if (item == 0) wanted = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (GROUP_ID + turn * GROUPS < COUNT && item < GROUP_SIZE / TURNS * TURNS) {
        const place_t at = locate(ARGUMENTS, GROUP_ID + turn * GROUPS);
        const index_t output = at.i[AXIS] * TILE, last = (min(output + TILE, OUTPUTS) - 1) * STEP / SEGMENT;
        int any_wanted = 0;
        for (index_t n = output * STEP / SEGMENT + item / TURNS; n <= last; n += GROUP_SIZE / TURNS)
            any_wanted |= is_wanted(ARGUMENTS, at, n);
        if (any_wanted) atomic_or(&wanted, 1 << turn);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int left = wanted; left != 0; left &= left - 1) {
        filter_tile(ARGUMENTS, locate(ARGUMENTS, GROUP_ID + (31 - clz(left & -left)) * GROUPS), tile, weights);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#else
    filter_tile(ARGUMENTS, locate(ARGUMENTS, GROUP_ID), tile, weights);
#endif
}
