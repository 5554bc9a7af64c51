/* A real-time spectrum analyser on blocks of I/Q: waterfall, max-hold and persistence. It catches a burst of 2048
   samples beside a carrier and a sweep. usage: spectrum_analyser [FOLDER] */
#include "recipe.h"

#define FRAME 1024
#define HOP 256
#define FRAMES 128 /* of one block */
#define BLOCKS 4
#define BLOCK ((FRAMES - 1) * HOP + FRAME)
#define TOTAL ((BLOCKS * FRAMES - 1) * HOP + FRAME)
#define MIDDLE 512 /* the bin of 0 Hz, after fftshift */
#define LEVELS 100 /* of 1 dB each, up to full scale */

#define CARRIER_BIN 100
#define CARRIER_DB (-20.5)
#define BURST_BIN (-300)
#define BURST_DB (-10.5)
#define BURST_START (200 * HOP)
#define BURST_LENGTH (8 * HOP)

static const char* const text =
    "state held = -inf\n"
    "state persistence = 0\n"
    "w = window(hanning, 1024)\n"
    "s = fft(frames(iq, 1024, 256) * (w / sum(w) / 32768))\n"
    "waterfall = fftshift(10 * log10(abs2(s)), axes=-1)\n"
    "held = maximum(held, max(waterfall, axis=-2))\n"
    "persistence += histogram(swapaxes(waterfall, -1, -2), 100, -100, 0)\n";

static int16_t iq[TOTAL][2];
static float waterfall[FRAMES][FRAME], held[FRAME];
static int64_t persistence[FRAME][LEVELS];

static void add_tone(double sample[2], double db, double cycles) {
    sample[0] += 32768 * pow(10, db / 20) * cos(2 * PI * cycles);
    sample[1] += 32768 * pow(10, db / 20) * sin(2 * PI * cycles);
}

static void simulate_receiver(void) {
    for (int n = 0; n < TOTAL; ++n) {
        double sample[2];
        for (int part = 0; part < 2; ++part) sample[part] = 40 * noise();
        add_tone(sample, CARRIER_DB, (double)CARRIER_BIN * n / FRAME);
        add_tone(sample, -45, 0.3 * n + 800 * sin(2 * PI * n / 50000));
        if (n >= BURST_START && n < BURST_START + BURST_LENGTH)
            add_tone(sample, BURST_DB, (double)BURST_BIN * n / FRAME);
        for (int part = 0; part < 2; ++part) iq[n][part] = (int16_t)lround(sample[part]);
    }
}

static double frames_at(int bin, double db) { return (double)persistence[MIDDLE + bin][(int)floor(db) + LEVELS]; }

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : NULL;
    simulate_receiver();
    clw_handle context, formula, results[3] = {0};
    CHECK(clw_open("", &context));
    CHECK(clw_formula_create(context, text, &formula));
    const clw_handle input = bind_array(context, formula, "iq", CLW_IQ16, 0, BLOCK, iq, BLOCK * sizeof iq[0]);
    for (int block = 0; block < BLOCKS; ++block) {
        /* A block starts with the last FRAME - HOP samples of the one before, so that no frame is missed. */
        CHECK(clw_array_write(input, iq[block * FRAMES * HOP], BLOCK * sizeof iq[0]));
        CHECK(clw_formula_run(formula, "waterfall, held, persistence", results, 3));
        CHECK(clw_array_read(results[0], waterfall, sizeof waterfall));
        char name[32];
        snprintf(name, sizeof name, "waterfall_%d", block);
        save(folder, name, results[0]);
    }
    CHECK(clw_array_read(results[1], held, sizeof held));
    CHECK(clw_array_read(results[2], persistence, sizeof persistence));
    save(folder, "held", results[1]);
    save(folder, "persistence", results[2]);
    CHECK(clw_release(context));

    const int frames_in_burst = (BURST_LENGTH - FRAME) / HOP + 1;
    int wrong =
        differs("Carrier in the last frame (dB)", waterfall[FRAMES - 1][MIDDLE + CARRIER_BIN], CARRIER_DB, 0.05);
    wrong += differs("Burst, held since the second block (dB)", held[MIDDLE + BURST_BIN], BURST_DB, 0.05);
    wrong += differs("Frames with the carrier at its level", frames_at(CARRIER_BIN, CARRIER_DB), BLOCKS * FRAMES, 0);
    wrong += differs("Frames with the burst at its level", frames_at(BURST_BIN, BURST_DB), frames_in_burst, 0);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
