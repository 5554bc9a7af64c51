/* Digital down-conversion: an FM station is taken out of a digitizer's raw samples, beside a neighbour 20 dB stronger,
   and demodulated. usage: down_conversion [FOLDER] */
#include "recipe.h"

#define RATE 100e6
#define SAMPLES 1048576
#define DECIMATION 64
#define OUTPUTS (SAMPLES / DECIMATION)
#define DELAY 512 /* half the taps */
#define CARRIER_HZ 21.4e6
#define AMPLITUDE 2000.0
#define TONE_HZ 1e3
#define DEVIATION_HZ 75e3

static const char* const text =
    "taps = firwin(1025, cutoff, window=blackman_harris_4, fs=rate)\n"
    "baseband = fir(x * oscillator(-carrier / rate, x.shape[-1]), 2 * taps, 64)\n"
    "hertz = angle(baseband[..., 1:] * conj(baseband[..., :-1])) * (rate / 64 / (2 * pi))\n";

static int16_t x[SAMPLES];
static float baseband[OUTPUTS][2], hertz[OUTPUTS - 1];

static double modulation(int n) { return DEVIATION_HZ / TONE_HZ * sin(2 * PI * TONE_HZ * n / RATE); }

static void simulate_digitizer(void) {
    for (int n = 0; n < SAMPLES; ++n) {
        const double station = AMPLITUDE * cos(2 * PI * CARRIER_HZ * n / RATE + modulation(n));
        const double neighbour = 10 * AMPLITUDE * cos(2 * PI * (CARRIER_HZ + 1.3e6) * n / RATE);
        x[n] = (int16_t)lround(station + neighbour + 3 * noise());
    }
}

/* For the picture: the spectra before and after. */
static void save_spectrum(const char* folder, const char* name, clw_handle samples, int32_t frame) {
    clw_handle levels = 0;
    if (!folder) return;
    CHECK(clw_spectrum(samples, 0, frame, 0, 0, CLW_WINDOW_BLACKMAN_HARRIS_4, NAN, CLW_SCALE_POWER_DB, 0, &levels));
    save(folder, name, levels);
}

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : NULL;
    simulate_digitizer();
    clw_handle context, formula, results[2] = {0};
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    const clw_handle input = bind_array(context, formula, "x", CLW_I16, 0, SAMPLES, x, sizeof x);
    CHECK(clw_set_number(formula, "rate", RATE));
    CHECK(clw_set_number(formula, "carrier", CARRIER_HZ));
    CHECK(clw_set_number(formula, "cutoff", 500e3));
    CHECK(clw_formula_run(formula, "baseband, hertz", results, 2));
    CHECK(clw_array_read(results[0], baseband, sizeof baseband));
    CHECK(clw_array_read(results[1], hertz, sizeof hertz));
    save_spectrum(folder, "before", input, 16384);
    save_spectrum(folder, "after", results[0], 1024);
    save(folder, "hertz", results[1]);
    CHECK(clw_release(context));

    /* Once the filter has filled, the baseband is the modulation alone, delayed by half the taps. */
    double worst_sample = 0, worst_hertz = 0;
    for (int m = 2 * DELAY / DECIMATION; m < OUTPUTS - 1; ++m) {
        const double now = modulation(m * DECIMATION - DELAY), next = modulation((m + 1) * DECIMATION - DELAY);
        worst_sample =
            worse(worst_sample, hypot(baseband[m][0] - AMPLITUDE * cos(now), baseband[m][1] - AMPLITUDE * sin(now)));
        worst_hertz = worse(worst_hertz, hertz[m] - (next - now) * RATE / DECIMATION / (2 * PI));
    }
    /* The filter passes 1% of the noise's power: 0.6 counts rms. */
    int wrong = differs("Worst error of the baseband (counts)", worst_sample, 0, 3);
    wrong += differs("Worst error of the deviation (Hz)", worst_hertz, 0, 400);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
