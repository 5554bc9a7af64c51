/* A pulse-Doppler radar: it compresses the echoes of a chirp, sorts them by speed, and lists the cells that stand out
   from those around them. Each echo is weaker than the noise. usage: range_doppler [FOLDER] */
#include "recipe.h"

#define PULSES 64
#define SAMPLES 512
#define CHIRP 64
#define TARGETS 4

static const char* const text =
    "compressed = ifft(fft(x) * conj(fft(chirp * window(hamming, len(chirp)), x.shape[-1])))\n"
    "cells = abs2(fftshift(fft(compressed * window(hanning, x.shape[-2])[:, None], axis=-2), axes=-2))\n"
    "around = convolve2d(cells, pad(zeros((5, 5)), 4, constant_values=1) / 144, 'same', 'wrap')\n"
    "is_top = cells == maximum_filter1d(maximum_filter1d(cells, 3, axis=-1), 3, axis=-2)\n"
    "hits = is_top & (cells > 10 ** (margin_db / 10) * around)\n"
    "speeds, ranges = nonzero(hits)[-2:]\n"
    "levels_db = 10 * log10((cells / around)[hits])\n";

/* In the list's order, which is by speed. */
static const struct {
    int speed, range; /* in cells; speed PULSES / 2 is at rest */
    double amplitude;
} targets[TARGETS] = {{12, 300, 0.3}, {32, 80, 0.9}, {41, 85, 0.25}, {55, 410, 0.4}};

static float x[PULSES][SAMPLES][2], chirp[CHIRP][2];

static double phase_of_chirp(int n) { return PI * n * (n - CHIRP) / CHIRP; }

static void simulate_receiver(void) {
    for (int n = 0; n < CHIRP; ++n) {
        chirp[n][0] = (float)cos(phase_of_chirp(n));
        chirp[n][1] = (float)sin(phase_of_chirp(n));
    }
    for (int pulse = 0; pulse < PULSES; ++pulse) {
        for (int n = 0; n < 2 * SAMPLES; ++n) x[pulse][n / 2][n % 2] = (float)noise();
        for (int n = 0; n < TARGETS * CHIRP; ++n) {
            const int target = n / CHIRP;
            const double phase = phase_of_chirp(n % CHIRP) + PI * pulse * (2.0 * targets[target].speed / PULSES - 1);
            float* sample = x[pulse][targets[target].range + n % CHIRP];
            sample[0] += (float)(targets[target].amplitude * cos(phase));
            sample[1] += (float)(targets[target].amplitude * sin(phase));
        }
    }
}

int main(int argc, char** argv) {
    const char* const names[] = {"speeds", "ranges", "cells"};
    simulate_receiver();
    clw_handle context, formula, results[3] = {0};
    int32_t shape[CLW_MAX_RANK];
    int64_t speeds[TARGETS], ranges[TARGETS];
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    bind_array(context, formula, "x", CLW_C64, PULSES, SAMPLES, x, sizeof x);
    bind_array(context, formula, "chirp", CLW_C64, 0, CHIRP, chirp, sizeof chirp);
    CHECK(clw_set_number(formula, "margin_db", 13));
    CHECK(clw_formula_run(formula, "speeds, ranges, cells", results, 3));
    CHECK(clw_array_info(results[0], NULL, shape, NULL)); /* a list's length is known after the run */
    if (differs("Detections", shape[0], TARGETS, 0)) return EXIT_FAILURE;
    CHECK(clw_array_read(results[0], speeds, sizeof speeds));
    CHECK(clw_array_read(results[1], ranges, sizeof ranges));
    for (int i = 0; i < 3; ++i) save(argc > 1 ? argv[1] : NULL, names[i], results[i]);
    CHECK(clw_release(context));

    int wrong = 0;
    for (int i = 0; i < TARGETS; ++i) {
        wrong += differs("A target's speed (cell)", (double)speeds[i], targets[i].speed, 0);
        wrong += differs("Its range (cell)", (double)ranges[i], targets[i].range, 0);
    }
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
