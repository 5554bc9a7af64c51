// As stencil/gpu.cl, with real and imaginary parts in planes of their own. A work-item takes PER_ITEM of the COUNT
// tiles, and of each one phase at a time.

#include "prelude.cl"

#define CHUNK 256
#define PLANE (TILE + CHUNK)
#include "generated/hooks"

#define VECTORS 4  // of outputs, in registers
#define RESULT_PARTS (SAMPLE_PARTS + WEIGHT_PARTS > 2 ? 2 : 1)

INLINE void add_products(const REAL* samples, const REAL* weights, int count, REAL sign, REAL* totals, int outputs) {
    for (int m = 0; m < outputs; m += 16 * VECTORS) {
        REAL16 sums[VECTORS] = {(REAL16)0};
        for (int k = 0; k < count; ++k) {
#pragma unroll
            for (int i = 0; i < VECTORS; ++i) sums[i] += vload16(i, samples + m + k) * weights[k];
        }
#pragma unroll
        for (int i = 0; i < VECTORS; ++i) vstore16(vload16(i, totals + m) + sign * sums[i], i, totals + m);
    }
}

// How many of the samples first, first + STEP, ... lie before `end`, up to `most`.
INLINE int count_before(PARAMETERS, index_t first, index_t end, int most) {
    return clamp((end - first + STEP - 1) / STEP, (index_t)0, (index_t)most);
}

INLINE void filter_tile(PARAMETERS, place_t at, index_t output, int outputs) {
    REAL samples[SAMPLE_PARTS * PLANE], weights[WEIGHT_PARTS * PLANE], totals[RESULT_PARTS * PLANE];
    const int rounded = (outputs + 16 * VECTORS - 1) / (16 * VECTORS) * (16 * VECTORS);
    for (int part = 0; part < RESULT_PARTS; ++part) {
        for (int m = 0; m < rounded; ++m) totals[part * PLANE + m] = 0;
    }
    for (index_t phase = 0; phase < min(STEP, TAPS); ++phase) {
        for (index_t tap = phase; tap < TAPS; tap += CHUNK * STEP) {
            const index_t first = START + output * STEP + tap;
            const int count = count_before(ARGUMENTS, tap, TAPS, CHUNK), needed = outputs + count - 1;
            const int from = count_before(ARGUMENTS, first, 0, needed);
            const int to = count_before(ARGUMENTS, first, SAMPLES, needed);
            if (from >= to) continue;
            for (int part = 0; part < SAMPLE_PARTS; ++part) {
                for (int n = 0; n < from; ++n) samples[part * PLANE + n] = 0;
                for (int n = to; n < rounded + count - 1; ++n) samples[part * PLANE + n] = 0;
            }
            load_samples(ARGUMENTS, at, first + from * STEP, to - from, samples + from);
            load_weights(ARGUMENTS, at, tap, count, weights);
            for (int a = 0; a < SAMPLE_PARTS; ++a) {
                for (int b = 0; b < WEIGHT_PARTS; ++b) {
                    add_products(samples + a * PLANE, weights + b * PLANE, count, a + b == 2 ? -1 : 1,
                                 totals + (a + b) % 2 * PLANE, outputs);
                }
            }
        }
    }
    store(ARGUMENTS, at, output, outputs, totals);
}

static NOINLINE void filter_tiles(PARAMETERS, index_t first) {
    for (index_t tile = first; tile < min(first + PER_ITEM, COUNT); ++tile) {
        const place_t at = locate(ARGUMENTS, tile);
        const index_t output = at.i[AXIS] * TILE;
        const int outputs = min((index_t)TILE, OUTPUTS - output);
#ifdef SEGMENT
        int any_wanted = 0;
        for (index_t n = output * STEP / SEGMENT; n <= (output + outputs - 1) * STEP / SEGMENT; ++n)
            any_wanted |= is_wanted(ARGUMENTS, at, n);
        if (!any_wanted) continue;
#endif
        filter_tile(ARGUMENTS, at, output, outputs);
    }
}

KERNEL void stencil_cpu(KERNEL_PARAMETERS) { filter_tiles(ARGUMENTS, ITEM_ID * PER_ITEM); }
