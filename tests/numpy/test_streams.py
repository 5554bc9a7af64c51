"""Formulas that must stream, those that must not, and values of one block."""

import numpy as np
from streaming import StreamCase, cut, open_stream, random_cuts, results_of, whole
from test_manual import listed

from clwire import Context, Error

random = np.random.default_rng(5)
SIGNAL = random.normal(size=600).astype("f4")
CHANNELS = random.normal(size=(3, 600)).astype("f4")
INPUTS = {"h": random.normal(size=7).astype("f4"), "long": random.normal(size=90).astype("f4"), "w": 0.01}
CUTS = [random_cuts(random, 600, 64), [3, *[64] * 9, 21]]

# Each line is one formula, whose results share kernels where they can.
MUST_STREAM = listed("""
    x[::3] + x[1::3] * x[2::3]
    angle((x[1:] + 1j) * conj(x[:-1] + 1j)) + diff(x)
    fir(x, [1., 0], 2) - mean(frames(x, 2), -1)
    cumsum(x) * cos(w * arange(len(x))) + normal(size=x.shape)
    convolve(x, h, mode="same") - x
    fir(take(h, int32(x * 2) % 7), h)
""")
MORE_MUST_STREAM = listed("""
    x[5:]; x[:-5]; x[2:-3:4]; x[10:100:3]; x[550:]; diff(x, 3); x[2:] - 2 * x[1:-1] + x[:-2]; cumsum(int16(x * 100))
    convolve(x, long); convolve(long, x, "same"); convolve(x, long, "valid"); correlate(x, h, "same"); fir(x, long, 37)
    concatenate(([0], diff(x))) + x; concatenate((zeros(70), x[:-70])) - x; concatenate((x, h)); frames(x, 100, 7)
    frames(x, 4, 50); reshape(x, (-1, 3)); reshape(frames(x, 6, 4), (-1, 2)); reshape(x, (len(x) // 4, 4))
    x * arange(1, len(x) + 1); diff(x) * arange(len(x) - 1); x * fir(oscillator(0.01, len(x)), h); x + zeros(len(x))
    x[::2] * oscillator(0.2, len(x))[::2]; uniform(size=(2, len(x))) * x; spectrum(x, 16, 4, 3); spectrum(x, 16, 8, 20)
    fir(abs(rfft(frames(x, 32, 16))), h); fir(x, h * oscillator(0.25, len(h))); frames(x, 7) @ h; x[:, None] @ h[None]
    max(frames(convolve(x, h), 101), -1); irfft(rfft(frames(x, 12)) * 2); hilbert(frames(x, 10))
    fir(fir(x, h, 2), h, 3)
""")
ON_CHANNELS = listed("""
    x[0] * x[1:]; x - mean(x, 0); x.T @ h[:3]; fir(x, stack((h, -h, 2 * h)), 2); cumsum(x, 1) + cumsum(x, 0)
    x + normal(size=x.shape); reshape(x.T, -1); take(x, [2, 0], 0)[:, 1:]; argmax(x, 0); fft(x, axis=0)
""")
MUST_BE_REFUSED = listed("""
    x - mean(x); x / max(abs(x)); ifft(fft(x) * 2); irfft(rfft(x, 128)); abs(hilbert(x)); roll(x, 1); x[::-1]; x[-5:]
    resample(x, linspace(0, 63, 20)); take(x, [1, 2]); x * window(hanning, len(x)); x * linspace(0, 1, len(x))
    x / len(x); x - x[0]; x[: len(x) // 2]; reshape(x, (2, -1)); concatenate((x, x)); convolve(x, x); correlate(h, x)
    fir(x - mean(x), h); fir(x, h, len(x) // 16); x[:, None] * x; diff(x) * window(hanning, 63); x * h
    x if len(x) > 9 else -x
""")
PER_BLOCK = listed("""
    std(x); abs(fft(x * window(hanning, len(x))))
""")
MORE_PER_BLOCK = listed("""
    max(abs(hilbert(x))); spectrum(x, scale=density); fftshift(fft(x)); rfft(x, 16); rfftfreq(len(x), 0.5) * rfft(x)
    sum(abs(fft(x)) * arange(len(x))); argmin(int16(x * 9)); histogram(x, 5, min(x), max(x) + 1); x[-1] - x[0]; x @ x
    mean(x[:10]); sum(x[::-1] * x); max(correlate(x, x, "full")); fft(concatenate((x, zeros(8)))); max(roll(x, 3) - x)
    per_block(x - mean(x)); per_block(irfft(rfft(x), len(x))); per_block(resample(x, arange(len(x)) * 0.7, True))
    per_block(take(x, arange(len(x)) // 2)); per_block(x[len(x) // 2 :]); per_block(x * linspace(0, 1, len(x)))
""")
RECORDS = listed("""
    cumsum(x) - mean(x); convolve(x, h, "same"); fir(x, h, 3); x[1::2]; x * oscillator(0.1, len(x)); hilbert(x)
    concatenate(([1], diff(x), [2])); x[::-2]; correlate(h, x, "same"); frames(x, 4, 3)
""")
LENGTHS = [64, 1, 0, 37, 64, 2]


class Everyday(StreamCase):
    def test_these_equal_the_whole_signal(self):
        for text in MUST_STREAM:
            with self.subTest(text):
                self.check_joined(text, SIGNAL, 64, CUTS, INPUTS)

    def test_these_are_refused_with_the_place_and_the_cure(self):
        for text in MUST_BE_REFUSED:
            self.check_refused(text, SIGNAL, 64, inputs=INPUTS)
        self.check_refused("m = mean(x)\ny = x - m", SIGNAL, 64, "line 1, column 5: mean: .*`y`", names=["m", "y"])
        self.check_refused("x[1:] - x", SIGNAL, 64, "column 7: the lengths clash on every whole signal")
        self.check_refused("x[::2] - x", SIGNAL, 64, "column 8: the two sides have 1/2 and 1/1 values")

    def test_these_give_each_block_its_own_value(self):
        for text in PER_BLOCK:
            with self.subTest(text):
                self.check_each_block(text, SIGNAL[: sum(LENGTHS)], 64, LENGTHS)

    def test_records_stand_alone(self):
        self.check_each_block(RECORDS[0], SIGNAL[: sum(LENGTHS)], 64, LENGTHS, records=True)


class Full(StreamCase):
    def test_these_equal_the_whole_signal(self):
        for texts, signal in ((MORE_MUST_STREAM, SIGNAL), (ON_CHANNELS, CHANNELS)):
            for i, text in enumerate(texts):
                with self.subTest(text), Context(schedule=("cpu", "gpu")[i % 2]) as self.context:
                    self.check_joined(text, signal, 64, CUTS, INPUTS)

    def test_a_signal_may_be_shorter_than_the_taps(self):
        for mode in ("full", "same", "valid"):
            for samples in (1, 4, 6, 7, 8):
                with self.subTest(mode, samples=samples):
                    cuts = [[1] * samples, [samples, 0]]
                    self.check_joined(f'correlate(x, h, "{mode}")', SIGNAL[:samples], 8, cuts, INPUTS)

    def test_these_give_each_block_its_own_value(self):
        for text in MORE_PER_BLOCK:
            with self.subTest(text):
                self.check_each_block(text, SIGNAL[: sum(LENGTHS)], 64, LENGTHS)

    def test_records_stand_alone(self):
        for text in RECORDS[1:]:
            with self.subTest(text):
                self.check_each_block(text, SIGNAL[: sum(LENGTHS)], 64, LENGTHS, INPUTS, records=True)

    def test_a_setting_from_the_length_is_planned_for_each(self):
        text = "histogram(x, len(x) // 8 + 1, -3, 3)"
        self.check_each_block(text, SIGNAL[: sum(LENGTHS)], 64, LENGTHS, may_compile=True)

    def test_short_blocks_of_a_long_stream(self):
        signal = random.normal(size=(2, 200_000)).astype("f4")
        cuts = [70_000, 5, 4375, 4376, 0, 70_000, 51_244]
        self.check_joined("fir(x, h, 3)[:, 1:] - cumsum(x, 1)[:, 3::3] / 100", signal, 70_000, [cuts], INPUTS)

    def test_a_running_sum_does_not_drift(self):
        stream = open_stream(self.context, "cumsum(x)", SIGNAL, 1)
        last = [results_of(stream, np.full(1, 0.1, "f4"))[0] for _ in range(20_000)][-1]
        self.assert_close(last, np.full(1, 20_000 * np.float64(np.float32(0.1)), "f4"), tolerance=2e-7)

    def test_a_long_mean_of_frames_is_a_running_total(self):
        signal = random.normal(size=(2, 16_000)).astype("f4")
        self.check_joined("sqrt(mean(frames(x, 5000) ** 2, -1))", signal, 700, [random_cuts(random, 16_000, 700)])
        self.check_joined("sum(frames(int16(x * 99), 5000), -1)", signal, 12_000, [[1, 12_000, 3999]])

    def test_a_value_of_frames_stands_in_until_the_next(self):
        text = "x - per_block(max(frames(x, 8)))"
        stream = open_stream(self.context, text, SIGNAL, 8)
        levels = [block - results_of(stream, block)[0] for block in cut(SIGNAL[:20], [5, 5, 2, 8])]
        self.assertTrue(np.isnan(levels[0]).all())
        for level, frame in zip(levels[1:], (SIGNAL[:8], SIGNAL[:8], SIGNAL[8:16])):
            np.testing.assert_allclose(level, frame.max(), 1e-6)

    def test_a_state_may_have_the_block_itself(self):
        text = "state last = zeros(1)\ny = diff(concatenate((last, x)))\nlast = x[-1:]\ny"
        stream = open_stream(self.context, text, SIGNAL, 64)
        (parts,) = self.run_signal(stream, SIGNAL, CUTS[0])
        self.assert_close(np.concatenate(parts), whole(self.context, text, {"x": SIGNAL})[0])

        stream = open_stream(self.context, "state total = 0.0; total += x", SIGNAL, 64)
        (parts,) = self.run_signal(stream, SIGNAL[:128], [64, 0, 64])
        self.assert_close(parts[2], SIGNAL[:64] + SIGNAL[64:128])
        results_of(stream, SIGNAL[:64])
        with self.assertRaisesRegex(Error, "the lengths 5 and 64 clash"):
            results_of(stream, SIGNAL[:5])
