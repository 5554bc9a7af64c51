/* Optical coherence tomography: a camera's raw lines become an image of three layers. usage: tomography [FOLDER] */
#include "recipe.h"

#define LINES 512
#define SAMPLES 1024
#define DEPTHS (SAMPLES / 2)
#define LAYERS 3
#define FIRST_NM 800.0
#define LAST_NM 900.0
#define BLACK_DB 0.0
#define LEVELS_PER_DB 5.0

static const char* const text =
    "fringes = resample(raw - background, positions, cubic=True)\n"
    "depth = ifft(fringes * (exp(1j * phase) * window(hanning, 1024)))[..., :512]\n"
    "image = uint8((10 * log10(abs2(depth)) - black_db) * levels_per_db)\n";

static const double fringe_counts[LAYERS] = {600, 150, 60};
static uint16_t raw[LINES][SAMPLES];
static float background[SAMPLES], positions[SAMPLES], phase[SAMPLES];
static uint8_t image[LINES][DEPTHS];

/* The pixels are evenly spaced in wavelength. The transform needs even steps of wavenumber, here 0 to SAMPLES - 1. */
static double step_at_pixel(double pixel) {
    const double nm = FIRST_NM + (LAST_NM - FIRST_NM) * pixel / (SAMPLES - 1);
    return (SAMPLES - 1) * (1 / FIRST_NM - 1 / nm) / (1 / FIRST_NM - 1 / LAST_NM);
}

static double pixel_at_step(double step) {
    const double nm = 1 / (1 / FIRST_NM - (1 / FIRST_NM - 1 / LAST_NM) * step / (SAMPLES - 1));
    return (SAMPLES - 1) * (nm - FIRST_NM) / (LAST_NM - FIRST_NM);
}

static double dispersion(double step) { return 120 * pow(step / SAMPLES - 0.5, 2); }

/* A dent in the top layer, which the deeper ones follow less and less. */
static int depth_of(int layer, int line) {
    const double dent = exp(-pow((line - LINES / 2.0) / 70, 2));
    return (int)lround(50 + 65 * layer + 0.04 * line + (45 - 20 * layer) * dent);
}

static void simulate_camera(void) {
    for (int n = 0; n < SAMPLES; ++n) {
        const double step = step_at_pixel(n);
        background[n] = (float)(1200 + 1500 * exp(-pow((n - 480) / 300.0, 2)));
        positions[n] = (float)pixel_at_step(n);
        phase[n] = (float)dispersion(n);
        for (int line = 0; line < LINES; ++line) {
            double counts = background[n] + 12 * noise();
            for (int layer = 0; layer < LAYERS; ++layer) {
                counts +=
                    fringe_counts[layer] * cos(2 * PI * depth_of(layer, line) * step / SAMPLES + dispersion(step));
            }
            raw[line][n] = (uint16_t)lround(counts);
        }
    }
}

int main(int argc, char** argv) {
    simulate_camera();
    clw_handle context, formula, result = 0;
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    bind_array(context, formula, "raw", CLW_U16, LINES, SAMPLES, raw, sizeof raw);
    bind_array(context, formula, "background", CLW_F32, 0, SAMPLES, background, sizeof background);
    bind_array(context, formula, "positions", CLW_F32, 0, SAMPLES, positions, sizeof positions);
    bind_array(context, formula, "phase", CLW_F32, 0, SAMPLES, phase, sizeof phase);
    CHECK(clw_set_number(formula, "black_db", BLACK_DB));
    CHECK(clw_set_number(formula, "levels_per_db", LEVELS_PER_DB));
    CHECK(clw_formula_run(formula, "image", &result, 1));
    CHECK(clw_array_read(result, image, sizeof image));
    save(argc > 1 ? argv[1] : NULL, "image", result);
    CHECK(clw_release(context));

    /* Half of a fringe is at positive depth, and the window halves that. Without the resampling or the dispersion
       phase, a layer is smeared over tens of pixels and is that much fainter. */
    int wrong = 0;
    double beside = 0;
    for (int layer = 0; layer < LAYERS; ++layer) {
        const double expected_db = 20 * log10(fringe_counts[layer] / 4);
        double worst = 0;
        for (int line = 0; line < LINES; ++line) {
            const uint8_t* pixel = &image[line][depth_of(layer, line)];
            worst = worse(worst, (pixel[0] + 0.5) / LEVELS_PER_DB + BLACK_DB - expected_db);
            beside = worse(beside, pow(10, (fmax(pixel[-2], pixel[2]) - pixel[0]) / LEVELS_PER_DB / 20));
        }
        printf("Layer %d, ", layer + 1);
        wrong += differs("worst error of its level (dB)", worst, 0, 1.2);
    }
    printf("Sharpness: ");
    wrong += differs("amplitude 2 pixels from a layer, relative", beside, 0, 0.15);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
