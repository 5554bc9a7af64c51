/* Transfer function and coherence of many channels against one: noise drives eight resonators, and each sensor adds
   noise of its own. usage: transfer_function [FOLDER] */
#include "recipe.h"

#define CHANNELS 8
#define SAMPLES 262144
#define FRAME 1024
#define BINS 513 /* FRAME / 2 + 1 */
#define POLE_RADIUS 0.93
#define SENSOR_NOISE 0.05

static const char* const text =
    "state Gxx = 0.0; state Gyy = 0.0; state Gxy = 0j\n"
    "w = window(hanning, 1024)\n"
    "X = rfft(frames(x[0], 1024, 512) * w)\n"
    "Y = rfft(frames(x[1:], 1024, 512) * w)\n"
    "Gxx += sum(abs2(X), axis=-2)\n"
    "Gyy += sum(abs2(Y), axis=-2)\n"
    "Gxy += sum(conj(X) * Y, axis=-2)\n"
    "H = Gxy / Gxx\n"
    "gain_db = 20 * log10(abs(H))\n"
    "degrees = rad2deg(angle(H))\n"
    "coherence = abs2(Gxy) / (Gxx * Gyy)\n";

static float x[1 + CHANNELS][SAMPLES]; /* the drive, and then the responses */
static float gain_db[CHANNELS][BINS], degrees[CHANNELS][BINS], coherence[CHANNELS][BINS];

/* y[n] = b x[n] - a1 y[n-1] - a2 y[n-2] */
static const double b = 1 - POLE_RADIUS, a2 = POLE_RADIUS * POLE_RADIUS;
static double a1_of(int channel) { return -2 * POLE_RADIUS * cos(2 * PI * 0.05 * (channel + 1)); }

static void simulate_structure(void) {
    for (int n = 0; n < SAMPLES; ++n) x[0][n] = (float)noise();
    for (int channel = 0; channel < CHANNELS; ++channel) {
        const double a1 = a1_of(channel);
        double last = 0, before_last = 0;
        for (int n = 0; n < SAMPLES; ++n) {
            const double y = b * x[0][n] - a1 * last - a2 * before_last;
            before_last = last;
            last = y;
            x[1 + channel][n] = (float)(y + SENSOR_NOISE * noise());
        }
    }
}

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : NULL;
    simulate_structure();
    clw_handle context, formula, results[3] = {0};
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    bind_array(context, formula, "x", CLW_F32, 1 + CHANNELS, SAMPLES, x, sizeof x);
    CHECK(clw_formula_run(formula, "gain_db, degrees, coherence", results, 3));
    CHECK(clw_array_read(results[0], gain_db, sizeof gain_db));
    CHECK(clw_array_read(results[1], degrees, sizeof degrees));
    CHECK(clw_array_read(results[2], coherence, sizeof coherence));
    save(folder, "gain_db", results[0]);
    save(folder, "degrees", results[1]);
    save(folder, "coherence", results[2]);
    CHECK(clw_release(context));

    /* The true H is b / (re + i im). The true coherence is the share of a sensor's power that the drive explains. */
    double worst = 0, squares = 0;
    for (int channel = 0; channel < CHANNELS; ++channel) {
        for (int bin = 0; bin < BINS; ++bin) {
            const double w = 2 * PI * bin / FRAME;
            const double re = 1 + a1_of(channel) * cos(w) + a2 * cos(2 * w);
            const double im = -a1_of(channel) * sin(w) - a2 * sin(2 * w);
            const double gain = b / hypot(re, im);
            const double measured = pow(10, gain_db[channel][bin] / 20.0);
            const double turn = degrees[channel][bin] * PI / 180 + atan2(im, re);
            worst = worse(worst, hypot(measured * cos(turn) - gain, measured * sin(turn)));
            squares += pow(coherence[channel][bin] - gain * gain / (gain * gain + SENSOR_NOISE * SENSOR_NOISE), 2);
        }
    }
    /* About 480 independent averages leave H a scatter of 0.0023, and the coherence one of up to 0.025. */
    int wrong = differs("Worst error of H", worst, 0, 0.02);
    wrong += differs("Rms error of the coherence", sqrt(squares / CHANNELS / BINS), 0, 0.025);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
