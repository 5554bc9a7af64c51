/* The envelope spectrum of a bearing. A fault's knocks ring a resonance, far below the shaft's and the gear's own
   vibration; their rate shows only in the envelope. usage: bearing_envelope [FOLDER] */
#include "recipe.h"

#define RATE 25600.0
#define SAMPLES 131072
#define FRAME 16384
#define BINS (FRAME / 2 + 1)
#define RESONANCE_HZ 4200.0
#define FAULT_HZ 107.3
#define KNOCK 0.2 /* the peak of the ringing */

static const char* const text =
    "band = sosfilt(butter(4, [centre - width / 2, centre + width / 2], 'bandpass', fs=rate, output='sos'), x)\n"
    "envelope = abs(hilbert(band, taps=63))\n"
    "varying = sosfilt(butter(2, 5, 'highpass', fs=rate, output='sos'), envelope)\n"
    "lines = spectrum(varying, 16384, 8192, averages, flat_top, scale=amplitude_rms)\n"
    "plain = spectrum(x, 16384, 8192, averages, flat_top, scale=amplitude_rms)\n";

static float x[SAMPLES], lines[BINS], plain[BINS];

static void simulate_sensor(void) {
    for (int n = 0; n < SAMPLES; ++n) {
        const double t = n / RATE;
        const double ringing = KNOCK * pow(cos(PI * FAULT_HZ * t), 16) * sin(2 * PI * RESONANCE_HZ * t);
        x[n] = (float)(ringing + sin(2 * PI * 29.9 * t) + 0.5 * sin(2 * PI * 388.7 * t) + 0.004 * noise());
    }
}

/* The binomial theorem gives the harmonics of a cosine's 16th power. */
static double harmonic_rms(int harmonic) {
    return KNOCK * sqrt(2) * tgamma(17) / (tgamma(9 + harmonic) * tgamma(9 - harmonic)) / 65536;
}

static int bin_of(double hertz) { return (int)lround(hertz / RATE * FRAME); }

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : NULL;
    simulate_sensor();
    clw_handle context, formula, results[2] = {0};
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    bind_array(context, formula, "x", CLW_F32, 0, SAMPLES, x, sizeof x);
    CHECK(clw_set_number(formula, "rate", RATE));
    CHECK(clw_set_number(formula, "centre", RESONANCE_HZ));
    CHECK(clw_set_number(formula, "width", 3000));
    CHECK(clw_set_number(formula, "averages", 2.0 * SAMPLES / FRAME - 1));
    CHECK(clw_formula_run(formula, "lines, plain", results, 2));
    CHECK(clw_array_read(results[0], lines, sizeof lines));
    CHECK(clw_array_read(results[1], plain, sizeof plain));
    save(folder, "lines", results[0]);
    save(folder, "plain", results[1]);
    CHECK(clw_release(context));

    /* The noise fills the gaps between the knocks a little, which lowers the lines by up to 3%. */
    int wrong = 0;
    for (int harmonic = 1; harmonic <= 3; ++harmonic) {
        char label[64];
        snprintf(label, sizeof label, "Envelope at %.1f Hz (rms)", harmonic * FAULT_HZ);
        wrong +=
            differs(label, lines[bin_of(harmonic * FAULT_HZ)], harmonic_rms(harmonic), 0.04 * harmonic_rms(harmonic));
    }
    wrong += differs("Envelope at the shaft's rate (rms)", lines[bin_of(29.9)], 0, 0.001);
    wrong += differs("Plain spectrum at the fault's rate (rms)", plain[bin_of(FAULT_HZ)], 0, 0.001);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
