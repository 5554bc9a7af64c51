/* Averaged spectra of four channels of raw samples, in C89. Each has a tone at a quarter of the sample rate. */
#include <clwire/clwire.h>
#include <stdio.h>

enum { CHANNELS = 4, SAMPLES = 8192, FRAME = 1024, BINS = FRAME / 2 + 1 };

static int16_t raw[CHANNELS][SAMPLES];
static float power[CHANNELS][BINS];

int main(void) {
    const int32_t shape[2] = {CHANNELS, SAMPLES};
    clw_handle context = 0, samples = 0, spectra = 0;
    clw_status status;
    int channel, i, wrong = 0;
    for (channel = 0; channel < CHANNELS; ++channel) {
        for (i = 0; i < SAMPLES; i += 2) raw[channel][i] = (int16_t)((i % 4 ? -100 : 100) * (channel + 1));
    }

    status = clw_open("", &context);
    if (!status) status = clw_array_create(context, CLW_I16, shape, 2, &samples);
    if (!status) status = clw_array_write(samples, raw, sizeof raw);
    if (!status) status = clw_spectrum(samples, -1, FRAME, 512, 0, CLW_WINDOW_HANNING, 0, CLW_SCALE_POWER, 0, &spectra);
    if (!status) status = clw_array_read(spectra, power, sizeof power);
    if (status) {
        char message[500];
        clw_error_message(status, message, sizeof message);
        puts(message);
    }
    clw_shutdown();

    for (channel = 0; channel < CHANNELS; ++channel) {
        const double ratio = power[channel][FRAME / 4] / (5000.0 * (channel + 1) * (channel + 1));
        printf("channel %d: %g\n", channel, power[channel][FRAME / 4]);
        wrong += !(ratio > 0.9999 && ratio < 1.0001);
    }
    return wrong;
}
