"""The measurements, against closed forms and the standards' curves."""

import re
from pathlib import Path

import numpy as np
import scipy.signal
from numpy.testing import assert_allclose, assert_array_less
from streaming import StreamCase, open_stream, random_cuts, whole

from clwire import Context, Error, Formula
from clwire._catalogue import catalogue

RATE = 48000.0
N = 4096
OCTAVE = 10**0.3

# IEC 61672's nominal weightings in dB, at the third octaves from 10 Hz to 16 kHz.
THIRDS = 1000 * OCTAVE ** (np.arange(-20, 13) / 3)
A_CURVE = [-70.4, -63.4, -56.7, -50.5, -44.7, -39.4, -34.6, -30.2, -26.2, -22.5, -19.1, -16.1, -13.4, -10.9, -8.6, -6.6]
A_CURVE += [-4.8, -3.2, -1.9, -0.8, 0, 0.6, 1.0, 1.2, 1.3, 1.2, 1.0, 0.5, -0.1, -1.1, -2.5, -4.3, -6.6]
C_CURVE = [-14.3, -11.2, -8.5, -6.2, -4.4, -3.0, -2.0, -1.3, -0.8, -0.5, -0.3, -0.2, -0.1, 0, 0, 0]
C_CURVE += [0, 0, 0, 0, 0, 0, -0.1, -0.2, -0.3, -0.5, -0.8, -1.3, -2.0, -3.0, -4.4, -6.2, -8.5]

# IEC 61260's class 1: octaves from an octave band's centre, and the least and the most attenuation there in dB.
MASK = [(0, -0.4, 0.4), (1 / 8, -0.4, 0.5), (1 / 4, -0.4, 0.7), (3 / 8, -0.4, 1.4), (1 / 2, 1.2, 5.3)]
MASK += [(1, 16.6, np.inf), (2, 40.5, np.inf), (3, 60, np.inf), (4, 70, np.inf)]


def cosines(cycles, phases=0.0, n=N):
    """A row for each, with so many cycles in the record."""
    return np.cos(2 * np.pi * np.asarray(cycles)[..., None] * np.arange(n) / n + np.asarray(phases)[..., None])


def decibels(amplitude):
    return 20 * np.log10(amplitude)


def trapezoids(t, start, rise, width, fall, period):
    """From 0 to 1, with these times from end to end of an edge, and the others at half height."""
    t = (t - start + rise / 2) % period
    return np.minimum(np.clip(t / rise, 0, 1), np.clip((rise / 2 + width - t) / fall + 0.5, 0, 1))


class Case(StreamCase):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(21)

    def measure(self, call, **inputs):
        """The call's results, in their order."""
        fields = catalogue()[call.split("(")[0]]["results"]
        names = [f"r.{field}" for field in fields.split(",")] if fields else ["r"]
        results = whole(self.context, f"r = {call}", {"rate": RATE, **inputs}, names)
        return results if fields else results[0]

    def check_tones(self, cycles, dtype, tolerance, n=N):
        phases = self.random.uniform(-3, 3, len(cycles))
        x = (0.7 * cosines(cycles, phases, n) + 2).astype(dtype)
        frequency, amplitude, phase = self.measure("tone(x, rate)", x=x)
        assert_allclose(frequency, np.array(cycles) * RATE / n, tolerance)
        assert_allclose(amplitude, 0.7, tolerance)
        assert_allclose(phase, phases, 0, 3 * tolerance)

    def check_distortion(self, cycles, levels, sigma, dtype="f4"):
        """Harmonics of these amplitudes from the second on, an offset, and noise."""
        x = cosines(cycles, 1.0) + 0.3 + self.random.normal(0, sigma, (len(cycles), N))
        for order, level in enumerate(levels, 2):
            x += level * cosines(order * np.array(cycles), self.random.uniform(-3, 3, len(cycles)))
        thd, sinad, snr, sfdr, _ = self.measure("distortion(x, rate)", x=x.astype(dtype))
        # Five standard deviations of a noise power from N samples are 0.5 dB.
        assert_allclose(thd, np.linalg.norm(levels), 2e-3)
        assert_allclose(snr, -10 * np.log10(2 * sigma**2), 0, 0.5)
        assert_allclose(sinad, -10 * np.log10(np.sum(np.square(levels)) + 2 * sigma**2), 0, 0.05)
        assert_allclose(sfdr, -decibels(max(levels)), 0, 0.05)

    def check_weightings(self, rate):
        impulse = np.float32(np.arange(int(2 * rate)) == 0)
        below = rate / 3 >= THIRDS
        for call, curve in (("a_weighting(x, rate)", A_CURVE), ("c_weighting(x, rate)", C_CURVE)):
            _, gain = scipy.signal.freqz(self.measure(call, x=impulse, rate=rate), worN=THIRDS[below], fs=rate)
            # The table is rounded to 0.1 dB.
            assert_allclose(decibels(abs(gain)), np.array(curve)[below], 0, 0.15, err_msg=f"{call} at {rate}")


class Everyday(Case):
    def test_rms(self):
        x = np.int16([[30000, -30000], [3, 4]])
        assert_allclose(self.measure("rms(x)", x=x), [30000, 12.5**0.5], 1e-6)

    def test_tones_between_bins_and_with_few_cycles(self):
        self.check_tones([1, 1.3, 1.5, 2.7, 10.5, 100.125, 1024, 1500.77, 2046.4], "f4", 2e-6)

    def test_no_tone_is_nan(self):
        noise = self.random.normal(size=(4, N))
        hum = scipy.signal.lfilter(*scipy.signal.butter(4, 0.05), noise[3])
        spoilt = np.where(np.arange(N) == 9, np.nan, cosines(10.5))
        x = [np.zeros(N), np.full(N, 0.1), np.arange(N), np.arange(N) == 99, *noise[:3], hum, spoilt]
        self.assertTrue(np.isnan(self.measure("tone(x, rate)", x=np.float32(x))).all())

    def test_an_ideal_quantiser(self):
        bits = np.array([6, 8, 10, 12, 14, 16])[:, None]
        x = np.floor(cosines(self.random.uniform(20, 2000, 6), 1.0) * (2.0 ** (bits - 1) - 1e-6))
        _, sinad, _, _, enob = self.measure("distortion(x, rate)", x=np.float32(x))
        # Its error is even over a step, apart from near the sine's peaks.
        assert_allclose(sinad, 6.02 * bits[:, 0] + 1.76, 0, 0.4)
        assert_allclose(enob, bits[:, 0], 0, 0.07)

    def test_harmonics_do_not_pass_for_noise(self):
        self.check_distortion([5.5, 7.25, 20.3, 64, 101.7, 400.1], [0.01, 0.03, 0, 0.002], 1e-5)

    def test_the_weighting_curves(self):
        self.check_weightings(RATE)

    def test_mistakes_are_named(self):
        for call, message in [
            ("tone(x, 0)", "rate is 0"),
            ("distortion(x * 1j, rate)", "real values"),
            ("distortion(x, rate, 1)", "harmonics is 1"),
            ("a_weighting(x, 48)", "rate is 48"),
            ("time_weighting(x, rate, 0)", "seconds is 0"),
            ("octave_levels(x, rate, 1 / 3)", "use 1 for octaves, 3 for thirds"),
            ("octave_levels(x, 100, low=200)", "no band from 200"),
            ("envelope_spectrum(x, rate, 1000, 30000)", "the band is 1000 to 30000"),
            ("lock_in(x, rate, 30000, 1)", "frequency is 30000"),
            ("down_convert(x, rate, 1000, 2.5)", "decimation is 2.5"),
            ("cfar(x * 1j)", "abs2"),
        ]:
            with self.subTest(call), self.assertRaisesRegex(Error, message):
                self.measure(call, x=np.float32(cosines(3)))

    def test_the_formulas_for_labviews_vis_are_accepted(self):
        """An assertion that fails after each shows that, and compiles nothing."""
        page = (Path(__file__).parents[2] / "docs/labview.md").read_text(encoding="utf-8")
        table = page.split("## From LabVIEW's analysis VIs")[1].split("\n## ")[0]
        cells = [line.split(" | ")[1] for line in table.splitlines() if line.startswith("| ")]
        formulas = re.findall("`(.*?)`", "".join(cells))
        self.assertGreater(len(formulas), 20)
        inputs = {
            "x": np.float32(cosines([3, 4])),
            "rate": RATE,
            "dt": 1 / RATE,
            "fc": 100.0,
            "low": 0.0,
            "high": 1.0,
            "level": 0.5,
        }
        for formula in formulas:
            with self.subTest(formula), self.assertRaisesRegex(Error, r"column \d+: accepted"):
                whole(self.context, f"{formula}\nassert False, 'accepted'", inputs)


class Full(Case):
    def test_tones_in_double_and_of_any_length(self):
        self.check_tones([0.8, *self.random.uniform(1, 3, 200), *self.random.uniform(3, 2047, 200)], "f8", 1e-8)
        self.check_tones([2.3, 5.5, 7.1], "f4", 2e-6, 17)
        self.check_tones([3.3, 123456.789], "f4", 2e-6, 1 << 20)

    def test_a_tone_in_noise_is_at_the_cramer_rao_bound(self):
        for sigma in (0.01, 2):
            cycles, phases = self.random.uniform(20, 2000, 400), self.random.uniform(-2, 2, 400)
            x = np.float32(cosines(cycles, phases) + self.random.normal(1, sigma, (400, N)))
            errors = np.array(self.measure("tone(x, rate)", x=x)) - [cycles * RATE / N, np.ones(400), phases]
            bounds = sigma * np.sqrt([24 / N**3 * (RATE / 2 / np.pi) ** 2, 2 / N, 8 / N])
            assert_allclose(np.sqrt(np.mean(errors**2, 1)), bounds, 0.15)

    def test_the_strongest_of_several_tones(self):
        x = cosines([100.5, 300.125]) + 0.95 * cosines([200, 310])
        assert_allclose(self.measure("tone(x, rate)", x=x, rate=float(N))[0], [100.5, 300.125], 0, 0.05)

    def test_a_complex_tone_has_a_sign(self):
        x = 3 * np.exp(2j * np.pi * np.array([[-700.3], [2.6]]) * np.arange(N) / N + 1j) + 1 - 2j
        assert_allclose(self.measure("tone(x, rate)", x=x, rate=float(N)), [[-700.3, 2.6], [3, 3], [1, 1]], 1e-8)

    def test_noise_is_seldom_a_tone(self):
        for n in (32, 256, N):
            frequency = self.measure("tone(x, rate)", x=np.float32(self.random.normal(size=(1000, n))))[0]
            self.assertLessEqual(np.count_nonzero(~np.isnan(frequency)), 5 if n == 32 else 1, n)

    def test_distortion_with_few_cycles_and_at_low_levels(self):
        self.check_distortion([2, 2.5, 3.3, 4.4], [0.01, 0.005], 1e-4)
        self.check_distortion([10.4, 333.3], [1 / 3, 0.2, 0.1], 1e-4)
        self.check_distortion([10.4, 333.3], [1e-6, 3e-7], 1e-9, "f8")

    def test_wide_integers_keep_their_digits(self):
        x = np.int32(np.floor(cosines([33.3, 801.7]) * (2**23 - 1e-6)) + 10**9)
        assert_allclose(self.measure("distortion(x, rate)", x=x)[4], 24, 0, 0.07)

    def test_a_spur_that_is_no_harmonic(self):
        x = cosines([100.3] * 2) + 1e-4 * cosines([300.9] * 2) + 1e-3 * cosines([777.5, 110])
        thd, _, snr, sfdr, _ = self.measure("distortion(x, rate)", x=x)
        assert_allclose([thd * 6e5, snr, sfdr], 60, 2e-3)

    def test_harmonics_stop_at_their_order_and_at_nyquist(self):
        x = sum(
            level * cosines(order * np.array([100.3, 900.3, 1500.3])) for order, level in enumerate([0, 1, 0.03, 0.04])
        )
        assert_allclose(self.measure("distortion(x, rate)", x=x)[0], [0.05, 0.03, np.nan], 1e-3)
        assert_allclose(self.measure("distortion(x, rate, 2)", x=x)[0], [0.03, 0.03, np.nan], 1e-3)
        self.assertTrue(
            np.isnan(
                self.measure(
                    "distortion(x, rate)", x=[np.ones(N), cosines(1.5), self.random.normal(size=N)] * np.ones(1)
                )
            ).all()
        )

    def test_the_weightings_at_other_rates(self):
        for rate in (8000.0, 44100.0, 51200.0, 96000.0, 1e6):
            self.check_weightings(rate)

    def test_a_tone_burst_reads_as_iec_61672_says(self):
        t = np.arange(int(RATE)) / RATE
        bursts = np.int16(20000 * np.sin(2 * np.pi * 4000 * t) * (t < [[0.2], [0.002]]))
        for seconds, expected in ((0.125, [-1.0, -18.0]), (1, [-7.4, -27.0])):
            level = self.measure("time_weighting(x, rate, seconds)", x=bursts, seconds=seconds)
            assert_allclose(decibels(level.max(1) / (20000 / 2**0.5)), expected, 0, 0.1)

    def test_every_band_is_of_class_1(self):
        """A tone is faded in and out, so it has no other frequencies. It meets every band, and so shows aliases."""
        for rate, fraction, low, bands in (
            (RATE, 3, 20, 31),
            (44100.0, 3, 200, 20),
            (RATE, 1, 250, 7),
            (51200.0, 6, 900, 28),
        ):
            n = int(200 * rate / low)
            fade, t = scipy.signal.windows.hann(n), np.arange(n) / rate
            formula = Formula(
                "r = octave_levels(x, rate, fraction, low)",
                results=["r.centres", "r.rms"],
                device=self.context,
                rate=rate,
                fraction=fraction,
                low=low,
            )
            centres = formula(x=np.zeros((8, n), "f4"))[0]
            self.assertEqual(len(centres), bands)
            numbers = np.log(centres / 1000) / np.log(OCTAVE) * fraction + (0.5 if fraction % 2 == 0 else 0)
            assert_allclose(numbers, np.rint(numbers[0]) + np.arange(bands), 0, 1e-5)
            octaves, least, most = np.transpose(MASK)
            ratios = 1 + (OCTAVE ** (0.5 / fraction) - 1) / (OCTAVE**0.5 - 1) * (OCTAVE**octaves - 1)
            tones = np.unique(np.outer(centres, [*ratios, *1 / ratios]).round(2))
            tones = tones[tones < 0.499 * rate]
            levels = [
                formula(x=np.float32(fade * np.sin(2 * np.pi * np.resize(some, (8, 1)) * t)))[1][: len(some)]
                for some in np.split(tones, range(8, len(tones), 8))
            ]
            loss = -decibels(np.concatenate(levels) / np.sqrt(np.mean(fade**2) / 2))
            off = abs(np.log(tones[:, None] / centres))
            inside, limits = off < np.log(ratios[4]) + 1e-3, np.log(ratios)
            assert_array_less(np.where(inside, -0.4, np.interp(off, limits, least)), loss)
            assert_array_less(loss[inside], np.interp(off[inside], limits[:5], most[:5]))

    def test_the_bands_add_up_and_stay_out_of_memory(self):
        x = np.float32(
            scipy.signal.sosfilt(
                scipy.signal.butter(8, [50, 15000], "band", fs=RATE, output="sos"),
                self.random.normal(size=(2, 1 << 16)),
            )
        )
        with Context(schedule="gpu") as context:
            formula = Formula("octave_levels(x, rate).rms", device=context, rate=RATE)
            assert_allclose(np.linalg.norm(formula(x=x), axis=1), x.std(1), 0.02)
            filters = [line for line in formula.plan.splitlines() if "sections, on rows" in line]
        self.assertTrue(filters and all("from rest" in line or "then sum" in line for line in filters), filters)

    def test_a_lock_in_finds_a_tone_under_a_stronger_one(self):
        t = np.arange(48000) / RATE
        x = np.float32(0.01 * np.cos(2 * np.pi * 1234.5 * t + [[0.7], [-2]]) + np.cos(2 * np.pi * 1500 * t))
        amplitude, phase = self.measure("lock_in(x, rate, 1234.5, 0.02)", x=x)
        assert_allclose(amplitude[:, -1], 0.01, 1e-3)
        assert_allclose(phase[:, -1], [0.7, -2], 0, 1e-3)
        amplitude, _ = self.measure("lock_in(x, rate, 1500, 0.1, 1)", x=x)
        assert_allclose(amplitude[:, 4800], 1 - np.exp(-1), 2e-3)

    def test_down_conversion_is_flat_and_has_no_aliases(self):
        t, offsets = np.arange(N) / RATE, np.array([[0], [1000], [-2400], [3600], [-3600], [7000]])
        baseband = self.measure("down_convert(x, rate, 12000, 8)", x=np.cos(2 * np.pi * (12000 + offsets) * t + 1))
        expected = np.exp(2j * np.pi * offsets * t[::8] + 1j) * (abs(offsets) < 3000)
        assert_allclose(baseband[:, 15:-15], expected[:, 15:-15], 0, 1e-4)

    def test_each_channel_is_a_down_conversion(self):
        x = self.random.normal(size=(2, 500)) + 1j * self.random.normal(size=(2, 500))
        taps = scipy.signal.firwin(8 * 16, 1 / 8, window=("kaiser", 8.3))
        moved = x[:, None] * np.exp(-2j * np.pi * np.arange(8)[:, None] / 8 * np.arange(500))
        expected = scipy.signal.lfilter(taps, 1, moved)[..., len(taps) - 1 :: 8]
        assert_allclose(self.measure("channelize(x, 8)", x=x), expected, 0, 1e-7)
        gains = abs(self.measure("channelize(x, 8)", x=2 * cosines((2 + np.array([0, 0.325, 0.5, 0.68])) * N / 8)))
        assert_allclose(gains[:, 2, 0], [1, 1, 0.5, 0], 0, 2e-4)

    def test_cfar_keeps_its_rate_of_false_alarms_at_any_level(self):
        power = np.float32(self.random.exponential(size=(20000, 50)) * 10 ** self.random.uniform(-6, 6, (20000, 1)))
        detected, threshold = self.measure("cfar(x, 4, 1, 0.01)", x=power)
        assert_allclose(detected.mean(0), 0.01, 0, 5 * np.sqrt(0.01 / 20000))
        cells = power[:, [15, 16, 17, 18, 22, 23, 24, 25]]
        assert_allclose(threshold[:, 20], cells.sum(1) * (0.01 ** (-1 / 8) - 1), 1e-5)

    def test_delays_between_samples(self):
        delays = np.array([0, 0.25, 0.5, -3.7, 100.4, -1000.1])
        noise = np.fft.rfft(self.random.normal(size=4 * N)) * (np.arange(2 * N + 1) < 1.8 * N)
        shifted = np.fft.irfft(noise * np.exp(-2j * np.pi * np.fft.rfftfreq(4 * N) * delays[:, None]))[:, N : 2 * N]
        x, y = np.float32(shifted[0] + 3), np.float32(shifted + self.random.normal(-1, 0.1, shifted.shape))
        assert_allclose(self.measure("delay_between(x, y, rate)", x=x, y=y) * RATE, delays, 0, 0.01)
        others = np.float32([np.ones(N), *self.random.normal(size=(200, N))])
        self.assertTrue(np.isnan(self.measure("delay_between(x, y, rate)", x=x, y=others)).all())
        x, y = np.float32(cosines([200.3] * 2, [[0, 0], [-1, 2]]))
        assert_allclose(
            self.measure("delay_between(x, y, 1)", x=x, y=y), np.array([1, -2]) * N / 200.3 / 2 / np.pi, 0, 0.01
        )

    def test_pulses(self):
        t = np.arange(N)
        clean = -1 + 4 * np.array([trapezoids(t, start, 25, 300.4, 50, 1000.7) for start in (200.3, -100)])
        expected = np.outer([-1, 3, 20, 40, 300.4, 1000.7, 300.4 / 1000.7, 0], [1, 1])
        assert_allclose(self.measure("pulse(x, 1)", x=np.float32(clean)), expected, 1e-3, 1e-3)
        noisy = np.int16(1000 * clean + self.random.normal(0, 40, clean.shape))
        assert_allclose(
            np.array(self.measure("pulse(x, 1)", x=noisy)[:7]), expected[:7] * [[1000], [1000], *[[1]] * 5], 0.01, 2
        )

    def test_a_step_has_no_width_and_noise_no_pulse(self):
        t = np.maximum(np.arange(N) - 1000, 0)
        ringing = 1 - np.exp(-t / 20) * (np.cos(t / 10) + np.sin(t / 10) / 2)
        x = [1 - np.exp(-t / 30), ringing, np.ones(N), np.arange(N), *self.random.normal(size=(20, N))]
        results = np.array(self.measure("pulse(x, 1)", x=np.float32([*x, *self.random.uniform(size=(20, N))])))
        assert_allclose(results[:, 0], [0, 1, 30 * np.log(9), *[np.nan] * 4, 0], 2e-3, 1e-3)
        assert_allclose(results[7, 1], np.exp(-np.pi / 2), 2e-3)
        self.assertTrue(np.isnan(results[:, 2:]).all())

    def test_the_envelope_has_the_lines_of_a_modulation(self):
        t = np.arange(96000) / RATE
        envelope = 2 + np.cos(2 * np.pi * 90 * t) + 0.4 * np.cos(2 * np.pi * 270 * t)
        x = np.float32(envelope * np.cos(2 * np.pi * 5100 * t) + 10 * np.cos(2 * np.pi * 150 * t))
        for frame, df in ((None, 0.5), (4800, 10)):
            frequencies, rms = self.measure(f"envelope_spectrum(x, rate, 4000, 6000, {frame})", x=x)
            lines = np.int32(np.array([90, 270, 150]) / df)
            assert_allclose(frequencies[lines], [90, 270, 150], 1e-6)
            assert_allclose(rms[lines] * 2**0.5, [1, 0.4, 0], 0, 3e-3)

    def test_a_steady_tone_near_the_edge_of_a_wide_band_has_no_envelope_lines(self):
        x = np.float32(np.cos(2 * np.pi * 700 * np.arange(96000) / RATE))
        assert_array_less(self.measure("envelope_spectrum(x, rate, 500, 20000)", x=x)[1], 1e-3)

    def test_orders_stay_sharp_in_a_run_up(self):
        t = np.arange(200001) / 20000
        turns, rpm = 10 * t + 2 * t**2, 60 * (10 + 4 * t)
        x = np.cos(2 * np.pi * turns) + 0.5 * np.cos(2 * np.pi * 7.3 * turns) + 0.1 * np.cos(2 * np.pi * 48 * turns)
        orders, rms = self.measure(
            "order_spectrum(x, rpm, 20000)", x=np.float32([x, x]), rpm=np.float32([rpm, rpm - 700])
        )
        lines = np.int32(np.array([1, 7.3, 48, 7.32]) * 300 + 0.5)
        assert_allclose(orders[0, lines], [1, 7.3, 48, 7.32], 1e-6)
        assert_allclose(rms[0, lines] * 2**0.5, [1, 0.5, 0.1, 0], 0, 1e-3)
        self.assertTrue(np.isnan(rms[1]).all())

    def test_what_runs_in_time(self):
        x = np.float32(self.random.normal(size=(2, 700)))
        for text in [
            "time_weighting(a_weighting(x, 48000), 48000, 0.001)",
            "lock_in(x, 1000, 123, 0.02, 2).amplitude",
            "down_convert(x, 1000, 123, 3)",
            "channelize(x, 6, 4)",
            "cfar(x * x, 5, 1, 0.1).threshold",
            "tone(frames(x + 5 * cos(arange(x.shape[-1])), 64), 1000).frequency",
        ]:
            with self.subTest(text):
                self.check_joined(text, x, 100, [random_cuts(self.random, 700, 100) for _ in range(2)])

    def test_filters_run_on_under_a_blocks_levels(self):
        x = np.float32(np.cos(2 * np.pi * 1000 * np.arange(30000) / RATE) * [[1], [2]])
        names = ["bands.rms", "lines.rms", "lines.frequencies"]
        text = "bands = octave_levels(x, 48000, 1, 1000, 16000); lines = envelope_spectrum(x, 48000, 800, 1200)"
        stream = open_stream(self.context, text, x, 12000, names=names)
        bands, lines, frequencies = self.run_signal(stream, x, [12000, 6000, 12000])
        assert_allclose(np.array(bands[1:3])[..., 0], [[0.5**0.5, 2**0.5]] * 2, 1e-3)
        assert_array_less(lines[1], 1e-3)
        assert_allclose(frequencies[1], np.fft.rfftfreq(6000, 1 / RATE), 1e-6)

    def test_what_is_of_each_block(self):
        t = np.arange(1500)
        tone = np.cos(0.2 * t) + 0.1 * np.cos(0.6 * t) + self.random.normal(0, 0.01, 1500)
        x = np.array([tone, np.roll(tone, 3), trapezoids(t, 20, 8, 40, 5, 90)])
        for text in [
            "tone(x[:2], 1000)",
            "distortion(x[0], 1000)",
            "pulse(x[2], 1000)",
            "delay_between(x[0], x[1], 1000)",
            "order_spectrum(x[0], 600 + x[1], 1000).rms",
        ]:
            with self.subTest(text):
                self.check_each_block(text, x, 600, [600, 0, 333, 567], may_compile="order" in text)
