/* A spectrometer as a stream: it triggers on each pulse of a detector, takes its height above the baseline before it,
   and counts the heights. The source has two lines. usage: pulse_heights [FOLDER] */
#include "recipe.h"

#define BLOCK 1000 /* so that many pulses lie across an edge */
#define PULSES 2000
#define SPACING 150
#define SAMPLES (PULSES * SPACING)
#define BINS 256
#define COUNTS_OF_A_BIN 8

static const char* const text =
    "state counts = 0\n"
    "at = crossings(x - delay(x, 8), level, hysteresis=level / 2)\n"
    "pulses = records(x, at, 48, before=16)\n"
    "heights = max(pulses, axis=-1) - mean(pulses[..., :8], axis=-1)\n"
    "counts += histogram(heights, 256, 0, 2048)\n";

static const double line_heights[2] = {660, 1330};
static int16_t x[SAMPLES];
static int starts[PULSES];
static double at[PULSES];
static int64_t counts[BINS];

/* Every fourth pulse is of the upper line. The baseline wanders by more than the lines are wide. */
static void simulate_detector(void) {
    for (int pulse = 0; pulse < PULSES; ++pulse) {
        const double height = line_heights[pulse % 4 == 0] * (1 + 0.02 * noise());
        starts[pulse] = pulse * SPACING + 20 + pulse * 37 % 100;
        for (int n = pulse * SPACING; n < (pulse + 1) * SPACING; ++n) {
            const double t = (n - starts[pulse]) / 6.0;
            const double shape = t > 0 ? pow(t, 4) * exp(4 * (1 - t)) : 0;
            x[n] = (int16_t)lround(height * shape + 300 * sin(n / 9000.0) + 2 * noise());
        }
    }
}

/* Takes one block's results, and gives 0 at the signal's end. */
static int take_results(clw_handle stream, int* found) {
    int32_t shape[CLW_MAX_RANK];
    int64_t block = 0;
    CHECK(clw_stream_pop(stream, "at", at + *found, (PULSES - *found) * sizeof *at, -1, NULL, shape, NULL, &block));
    CHECK(clw_stream_pop(stream, "counts", counts, sizeof counts, -1, NULL, NULL, NULL, NULL));
    *found += shape[0];
    return block != CLW_STREAM_END;
}

static int check_line(int line, double pulses) {
    double count = 0, sum = 0;
    for (int bin = 0; bin < BINS; ++bin) {
        const double height = (bin + 0.5) * COUNTS_OF_A_BIN;
        if (fabs(height / line_heights[line] - 1) > 0.15) continue;
        count += (double)counts[bin];
        sum += (double)counts[bin] * height;
    }
    return differs("Pulses in a line", count, pulses, 0) +
           differs("Their mean height", sum / count, line_heights[line], 4);
}

int main(int argc, char** argv) {
    simulate_detector();
    const int32_t block_length = BLOCK, bins = BINS;
    clw_handle context, stream, spectrum;
    int found = 0;
    CHECK(clw_open("", &context));
    CHECK(clw_stream_create(&context, 1, text, "x", CLW_I16, &block_length, 1, -1, "at, counts", 0, &stream));
    CHECK(clw_set_number(stream, "level", 100));
    for (int first = 0; first < SAMPLES; first += BLOCK) {
        CHECK(clw_stream_push(stream, x + first, BLOCK * sizeof *x, -1));
        take_results(stream, &found);
    }
    CHECK(clw_stream_flush(stream));
    while (take_results(stream, &found)) continue;
    CHECK(clw_array_create(context, CLW_I64, &bins, 1, &spectrum));
    CHECK(clw_array_write(spectrum, counts, sizeof counts));
    save(argc > 1 ? argv[1] : NULL, "counts", spectrum);
    CHECK(clw_release(context));

    double worst = 0;
    for (int pulse = 0; pulse < found; ++pulse) worst = worse(worst, at[pulse] - starts[pulse] - 1.5);
    const int wrong = differs("Triggers", found, PULSES, 0) + differs("Worst trigger time (samples)", worst, 0, 0.7) +
                      check_line(0, 0.75 * PULSES) + check_line(1, 0.25 * PULSES);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
