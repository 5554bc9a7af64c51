/* A producer thread fills borrowed blocks, as a digitizer's driver would, and the main thread takes their spectra.
   Frames overlap and run across the blocks' edges. Halfway, the producer halves the gain. */
#include <math.h>
#include <pthread.h>

#include "check.h"

enum { BLOCK = 50000, BLOCKS = 40, FRAME = 1024, BINS = FRAME / 2 + 1, TONE_BIN = 100, AMPLITUDE = 20000 };

static const char formula[] = "spectrum(x * gain, 1024, 512) # the mean over the frames that end in this block";
static const double forever = -1;

static void* produce(void* argument) {
    const clw_handle stream = *(clw_handle*)argument;
    for (int block = 0; block < BLOCKS; ++block) {
        void* memory = NULL;
        clw_handle loan = 0;
        CHECK(clw_stream_borrow(stream, forever, &memory, &loan));
        for (int i = 0; i < BLOCK; ++i) {
            const double cycles = (double)(block * BLOCK + i) * TONE_BIN / FRAME;
            ((int16_t*)memory)[i] = (int16_t)lrint(AMPLITUDE * sin(2 * M_PI * cycles));
        }
        if (block == BLOCKS / 2) CHECK(clw_set_number(stream, "gain", 0.5 / AMPLITUDE));
        CHECK(clw_stream_commit(loan, BLOCK * sizeof(int16_t)));
    }
    CHECK(clw_stream_flush(stream));
    return NULL;
}

/* Counts the spectra in which the tone has the power that it should have. */
static int consume(clw_handle stream) {
    int right = 0;
    for (;;) {
        float power[BINS];
        int64_t block = 0;
        CHECK(clw_stream_pop(stream, "", power, sizeof power, forever, NULL, NULL, NULL, &block));
        if (block == CLW_STREAM_END) return right;
        if (block % 10 == 0) printf("block %2d: %.4f V^2\n", (int)block, power[TONE_BIN]);
        /* The first frames of the middle block still hold samples from before the change. */
        const double tolerance = block == BLOCKS / 2 ? 0.01 : 1e-4;
        right += fabs(power[TONE_BIN] - (block < BLOCKS / 2 ? 0.5 : 0.125)) < tolerance;
    }
}

int main(void) {
    const int32_t shape[] = {BLOCK};
    clw_handle context = 0, stream = 0;
    CHECK(clw_open("", &context));
    CHECK(clw_stream_create(&context, 1, formula, "x", CLW_I16, shape, 1, -1, "", 0, &stream));
    CHECK(clw_set_number(stream, "gain", 1.0 / AMPLITUDE));
    CHECK(clw_stream_prepare(stream));

    pthread_t producer;
    if (pthread_create(&producer, NULL, produce, &stream) != 0) return EXIT_FAILURE;
    const int right = consume(stream);
    pthread_join(producer, NULL);

    double rate = 0, backlog = 0;
    CHECK(clw_get_number(stream, "bytes_per_second", &rate));
    CHECK(clw_get_number(stream, "most_backlog", &backlog));
    printf("%d of %d spectra right, at %.0f MB/s, with at most %.0f blocks waiting\n", right, BLOCKS, rate / 1e6,
           backlog);
    CHECK(clw_release(context));
    return right == BLOCKS ? EXIT_SUCCESS : EXIT_FAILURE;
}
