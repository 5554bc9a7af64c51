/* Directions of arrival by MUSIC: a line of eight sensors hears two sources of noise, one of which moves toward the
   other. usage: music [FOLDER] */
#include "recipe.h"

#define SENSORS 8
#define FRAME 256
#define FRAMES 48
#define SAMPLES 12288 /* FRAMES * FRAME */
#define STEPS 1201    /* of 0.1 degrees */
#define SPACING 0.5
#define SENSOR_NOISE 0.05

static const char* const text =
    "snapshots = swapaxes(frames(x, 256), -2, -3)\n"
    "powers, vectors = eigh(cov(snapshots))\n"
    "noise = vectors[..., :-sources]\n"
    "steering = exp(2j * pi * spacing * arange(x.shape[-2])[:, None] * sin(deg2rad(degrees)))\n"
    "level = -10 * log10(mean(abs2(swapaxes(conj(noise), -1, -2) @ steering), -2))\n"
    "inner = level[..., 1:-1]\n"
    "peaks = where((inner > level[..., :-2]) & (inner >= level[..., 2:]), inner, -inf)\n"
    "first = argmax(peaks, -1, keepdims=True)\n"
    "second = argmax(where(arange(len(degrees) - 2) == first, -inf, peaks), -1, keepdims=True)\n"
    "directions = degrees[1 + concatenate((minimum(first, second), maximum(first, second)), -1)]\n";

static float x[SENSORS][SAMPLES][2], degrees[STEPS], powers[FRAMES][SENSORS], directions[FRAMES][2];

static double direction_of(int source, int frame) { return source == 0 ? 8 - (FRAMES - 1 - frame) : 12; }

static void simulate_array(void) {
    for (int n = 0; n < SAMPLES; ++n) {
        for (int source = 0; source < 2; ++source) {
            const double re = noise(), im = noise();
            const double step = 2 * PI * SPACING * sin(direction_of(source, n / FRAME) * PI / 180);
            for (int sensor = 0; sensor < SENSORS; ++sensor) {
                x[sensor][n][0] += (float)(re * cos(step * sensor) - im * sin(step * sensor));
                x[sensor][n][1] += (float)(re * sin(step * sensor) + im * cos(step * sensor));
            }
        }
        for (int part = 0; part < 2 * SENSORS; ++part) x[part / 2][n][part % 2] += (float)(SENSOR_NOISE * noise());
    }
}

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : NULL;
    simulate_array();
    for (int step = 0; step < STEPS; ++step) degrees[step] = (float)(0.1 * step - 60);
    clw_handle context, formula, results[3] = {0};
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    bind_array(context, formula, "x", CLW_C64, SENSORS, SAMPLES, x, sizeof x);
    bind_array(context, formula, "degrees", CLW_F32, 0, STEPS, degrees, sizeof degrees);
    CHECK(clw_set_number(formula, "spacing", SPACING));
    CHECK(clw_set_number(formula, "sources", 2));
    CHECK(clw_formula_run(formula, "powers, level, directions", results, 3));
    CHECK(clw_array_read(results[0], powers, sizeof powers));
    CHECK(clw_array_read(results[2], directions, sizeof directions));
    save(folder, "level", results[1]);
    save(folder, "directions", results[2]);
    CHECK(clw_release(context));

    double worst = 0, floor_power = 0;
    for (int frame = 0; frame < FRAMES; ++frame) {
        for (int source = 0; source < 2; ++source)
            worst = worse(worst, directions[frame][source] - direction_of(source, frame));
        for (int i = 0; i < SENSORS - 2; ++i) floor_power += (double)powers[frame][i] / (FRAMES * (SENSORS - 2));
    }
    int wrong = differs("Worst error of a direction, in degrees", worst, 0, 0.25);
    wrong += differs("Mean of the weaker eigenvalues", floor_power, 2 * SENSOR_NOISE * SENSOR_NOISE, 2e-4);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
