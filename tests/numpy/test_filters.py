"""Filters and changes of rate against SciPy in double, in both schedules, whole and in streams."""

import numpy as np
from scipy import signal
from streaming import StreamCase, open_stream, programs_of, random_cuts, results_of
from test_kernels import CONTEXTS, noise

import clwire

random = np.random.default_rng(19)
NAMES = {"signal": signal, "np": np}
# Where SciPy in single is off by 2e-6, 0.08 and 0.34, and overflows.
HARD = [
    "8, 0.1",
    "4, [20 * 2 ** (-1 / 6), 20 * 2 ** (1 / 6)], 'bandpass', fs=51200",
    "8, 100, fs=1e6",
    "8, 10, 'highpass', fs=1e6",
]


def error_of(actual, expected):
    return np.linalg.norm(np.ravel(actual - expected)) / np.linalg.norm(np.ravel(expected))


def widened(inputs):
    return {name: x.astype("c16" if x.dtype.kind == "c" else "f8") for name, x in inputs.items()}


class Filters(StreamCase):
    def check(self, text, bound=None, expected=None, **inputs):
        """Against the same text in SciPy. Gives the last plan."""
        expected = eval(text, NAMES, widened(inputs)) if expected is None else expected
        in_double = inputs["x"].dtype.char in "dD"
        for schedule, context in CONTEXTS.items():
            with self.subTest(text, schedule=schedule, shapes=[(x.dtype, x.shape) for x in inputs.values()]):
                formula = clwire.Formula(text, device=context)
                actual = formula(**inputs)
                self.assertEqual((actual.shape, actual.dtype.char in "dD"), (expected.shape, in_double))
                self.assertLess(error_of(actual, expected), bound or (1e-11 if in_double else 3e-6), formula.plan)
        return formula.plan

    def check_hard(self, designs):
        for arguments in designs:
            self.check(f"signal.sosfilt(signal.butter({arguments}, output='sos'), x)", 1e-5, x=noise("f4", 300000))

    def check_stream(self, text, x, longest=64):
        self.check_joined(text, x, longest, [random_cuts(random, x.shape[-1], longest)])


class Everyday(Filters):
    def test_sections_in_single(self):
        self.check_hard(HARD)

    def test_bound_coefficients_are_read_again_when_they_change(self):
        x = noise("f4", 3, 500)
        formula, sos = clwire.Formula("sosfilt(sos, x)"), clwire.to_device(np.zeros((2, 6)))
        for cutoff in (0.1, 0.1, 0.4):
            sos.set(design := signal.butter(4, cutoff, output="sos"))
            self.assertLess(error_of(formula(sos=sos, x=x).get(), signal.sosfilt(design, x)), 1e-6)

    def test_a_nan_spoils_only_what_follows(self):
        x = noise("f4", 300000)
        x[123456] = np.nan
        for context in CONTEXTS.values():
            y = clwire.evaluate("sosfilt(butter(8, 0.1, output='sos'), x)", x=x, device=context)
            np.testing.assert_array_equal(np.isnan(y), np.arange(len(x)) >= 123456)

    def test_work_after_a_filter_shares_its_kernel(self):
        text = "np.mean(signal.sosfilt(signal.butter(2, 0.1, output='sos'), x) ** 2, -1)"
        self.assertRegex(self.check(text, x=noise("f4", 2, 3000)), "filter of 1 sections.*, then sum")

    def test_a_cut_off_may_change_in_a_stream(self):
        """A settled low-pass stays settled. A refused cut-off loses nothing."""
        ones = np.ones(400, "f4")
        stream = open_stream(self.context, "sosfilt(butter(4, fc, fs=1000, output='sos'), x)", ones, 400, {"fc": 100})
        self.assertAlmostEqual(results_of(stream, ones)[0][0], 0.004824343, 6)
        programs = programs_of(stream)
        stream.set(fc=700)
        with self.assertRaisesRegex(clwire.Error, "700.*Nyquist"):
            stream.push(ones)
        stream.set(fc=3)
        np.testing.assert_allclose(results_of(stream, ones)[0], 1, 1e-5)
        self.assertEqual(programs_of(stream), programs)

    def test_changes_of_rate(self):
        self.check("signal.resample_poly(x, 147, 160, axis=-1)", x=noise("f4", 2, 9001))
        self.check_stream("resample_poly(sosfilt(butter(3, 0.2, output='sos'), x), 3, 2)", noise("f4", 2, 301))

    def test_what_needs_the_whole_signal_names_the_cure(self):
        for text, cure in [("decimate(x, 2)", "zero_phase=False"), ("detrend(x)", "high-pass")]:
            self.check_refused(text, noise("f4", 200), 100, cure)


class WithoutFp64(Filters):
    def test_designs_keep_their_digits(self):
        self.assertFalse(clwire.devices()[int(self.context.get_property("device"))]["fp64"])
        self.check_hard(HARD[1:])

    def test_wide_integers(self):
        x = (2e9 + noise("f8", 3000)).astype("i4")
        tail = "signal.sosfilt(signal.butter(2, 0.2, 'highpass', output='sos'), x)[1000:]"
        self.check(tail, 1e-5, x=x)
        self.check("signal.upfirdn([1, 2, -1, -2], x, 2, 3)[5:-5]", x=x)


class Full(Filters):
    test_wide_integers = WithoutFp64.test_wide_integers

    def test_random_designs_and_shapes(self):
        shapes = [((70000,), -1), ((3, 5000), -1), ((700, 50), 0), ((300, 7), 1), ((2, 900, 3), 1), ((2, 70001), 1)]
        designs = ["butter({}, ", "cheby1({}, 0.5, ", "cheby2({}, 70, ", "ellip({}, 0.2, 80, ", "bessel({}, "]
        for draw, (shape, axis) in enumerate(shapes * 2):
            band = ["lowpass", "highpass", "bandpass", "bandstop"][draw % 4]
            edges = np.sort(10 ** random.uniform(-2, -0.05, 2))[: 2 if "band" in band else 1].squeeze().tolist()
            sos = eval(f"signal.{designs[draw % 5].format(random.integers(1, 9))}{edges}, band, output='sos')")
            x = noise(["f4", "f8", "c8", "f4", "c16"][draw % 5], *shape)
            self.check(f"signal.sosfilt(sos, x, {axis})", 1e-9 if x.dtype.char in "dD" else 2e-5, sos=sos, x=x)

    def test_high_q(self):
        for q in (100, 1e4, 1e6):
            sos = np.r_[signal.iirpeak(0.3, q)][None]
            self.check("signal.sosfilt(sos, x)", 3e-5, sos=sos, x=noise("f4", 300000))

    def test_polynomials(self):
        x = noise("f4", 2, 4000)
        for b, a in [
            signal.butter(6, 0.2),
            signal.cheby1(3, 1, [0.2, 0.4], "bandstop"),
            ([1], [1, -1]),
            ([1], [1, -2, 1]),
            ([1, 0, 0], [2, 0, 2]),
            ([0, 0, 0, 1], [1, 1]),
            ([1], [1, -1.001]),
            (random.normal(size=20), [1, -0.5]),
            (random.normal(size=50), [2, -0.5, 0.3]),
            ([1], np.r_[1, np.zeros(31), -0.9]),
            ([1, 2, 3], [4]),
        ]:
            self.check("signal.lfilter(b, a, x)", 3e-5, b=np.array(b, "f8"), a=np.array(a, "f8"), x=x)

    def test_banks(self):
        x, cutoffs = noise("f4", 2, 3000), np.array([0.01, 0.2, 0.7])
        expected = np.stack([signal.sosfilt(signal.butter(5, each, output="sos"), x) for each in cutoffs], 1)
        self.check("sosfilt(butter(5, w[:, None], output='sos'), x[:, None])", None, expected, w=cutoffs, x=x)
        text = "sosfilt(stack((butter(5, 0.01, output='sos'), butter(5, 0.2, output='sos'))), x[:, None])"
        self.check(text, None, expected[:, :2], x=x)

    def test_zero_phase(self):
        x = noise("f4", 3, 700) + 3
        for arguments in ["4, 0.1, output='sos'), x", "3, 0.3, 'high', output='sos'), x.T, 0, 'even'"]:
            self.check(f"signal.sosfiltfilt(signal.butter({arguments})", 1e-5, x=x)
        b, a = signal.ellip(3, 1, 40, 0.2)
        for arguments in ["b, a, x", "b, a, x, padtype=None", "b, a, x, -1, 'constant', 50", "b, a[:1], x"]:
            self.check(f"signal.filtfilt({arguments})", 1e-5, b=b, a=a, x=x.astype("f8"))
        for arguments in ["", ", 5, zero_phase=False", ", ftype='fir'", ", 14, 'fir', zero_phase=False"]:
            self.check(f"signal.decimate(x, 3{arguments})", 1e-5, x=x)

    def test_changes_of_rate(self):
        cases = [
            ("f4", 2, 1),
            ("c8", 1, 3),
            ("f8", 3, 7),
            ("i2", 160, 147),
            ("f4", 50, 1),
            ("f4", 2, 999),
            ("f4", 1201, 1000),
        ]
        for dtype, up, down in cases:
            self.check(f"signal.resample_poly(x, {up}, {down})", x=noise(dtype, 3001, 2))
            for taps in (2, 45):
                self.check(f"signal.upfirdn(h, x, {up}, {down})", h=noise("c8", taps), x=noise(dtype, 2, 1500))

    def test_smoothing(self):
        x = noise("f4", 2, 300)
        for arguments in [
            "11, 3",
            "8, 2, 1, 0.5",
            "1, 0",
            "31, 4, 2, mode='mirror'",
            "6, 2, mode='nearest'",
            "5, 2, mode='constant'",
        ]:
            self.check(f"signal.savgol_filter(x, {arguments})", x=x)
            self.check_stream(f"savgol_filter(x, {arguments})", x, 16)

    def test_the_rest(self):
        x, h = noise("f4", 3, 500), noise("f4", 1, 8)
        for text in ["detrend(x)", "detrend(x, 0, 'constant')", "hilbert(x, 512)", "hilbert(x, axis=0)"]:
            self.check("signal." + text, x=x)
        for mode in ("full", "same", "valid"):
            self.check(f"signal.fftconvolve(x, h, '{mode}', -1)", x=x, h=h)
        self.check("signal.fftconvolve(h[0], x[0], 'same')", x=x, h=h)
        for arguments in ("4 * x", "x, 1.5, 0, period=2"):
            self.check(f"np.unwrap({arguments})", x=x)
        self.check(
            "delay(x, 7) + delay(x, -2)",
            None,
            np.pad(x, ((0, 0), (7, 0)))[:, :-7] + np.pad(x, ((0, 0), (0, 2)))[:, 2:],
            x=x,
        )
        for frequency in (3 / 101, 0.2, 0.5 - 3 / 101):
            tone = np.exp(2j * np.pi * frequency * np.arange(400))
            self.check("hilbert(x, taps=101)[60:-60]", 1e-3, tone[60:-60], x=tone.real)

    def test_streams(self):
        x = noise("f4", 2, 1003)
        for text in [
            "sosfilt(ellip(10, 1, 60, 0.2, output='sos'), x)[..., ::3]",
            "lfilter([1], [1, -1], x) - x",
            "resample_poly(x, 147, 160)",
            "resample_poly(x, 1, 4) - x[..., ::4]",
            "resample_poly(resample_poly(x, 2, 1), 1, 2) - x",
            "upfirdn([1, 2], x, 5, 3)",
            "upfirdn(firwin(50, 0.1), x, 4, 6)",
            "decimate(x, 5, ftype='fir')",
            "decimate(x, 5, zero_phase=False)",
            "unwrap(4 * x) + delay(x, 70)",
            "abs(hilbert(x, taps=31))",
            "fftconvolve(x, firwin(10, 0.2), 'same') - x",
        ]:
            with self.subTest(text):
                self.check_stream(text, x)

    def test_a_level_of_each_block(self):
        x, sos = noise("f4", 2, 9000), signal.butter(4, 0.05, output="sos")
        cuts = [4000, 0, 1, 2999, 2000]
        stream = open_stream(self.context, "sum(sosfilt(sos, x) ** 2, -1)", x, 4000, {"sos": sos})
        sums = [each for each in self.run_signal(stream, x, cuts)[0] if each.size]
        expected = np.add.reduceat(signal.sosfilt(sos, x) ** 2, [0, 4000, 4001, 7000], -1).T
        np.testing.assert_allclose(sums, expected, 1e-4)
