"""Digits that must not be lost: against Python's exact integers, and NumPy in double."""

import itertools
import unittest
from ctypes import c_double

import numpy as np
import scipy.signal
from streaming import taken_by
from test_manual import listed

from clwire import Array, Context, Error, Formula, stream, to_device
from clwire._array import TYPES
from clwire._native import create

INTEGERS = [dtype for dtype in TYPES.values() if dtype.kind in "iu"]
EPS = np.finfo("f4").eps

WHOLE = listed("p + q; p - q; p * q; p // q; p % q; -p; abs(p); p ** 2; p * 3 - q; maximum(p, q); p >> 3; uint8(p < q)")
FLOATING = listed("""
    (p - q) / 2; p * q / 3; p ** 3 * 1.0; sqrt(p * p + q * q); abs(p) / 7; (p + q) * 0.5; p - c; c - q + 0.25
    p % 1000.0
""")
REDUCED = listed("mean(x); std(x); sqrt(mean(x * x)); sum(x) / 3; mean(abs(x)); ptp(x) * 1.0; var(diff(x))")


def extremes(random, dtype):
    limits = np.iinfo(dtype)
    ends = np.array([1, 2, limits.min or 3, limits.max, limits.max - 1, max(limits.min, -1) or 5], dtype)
    return np.concatenate([ends, random.integers(2, limits.max, 2, dtype)])


def exactly(expression, **names):
    functions = {"maximum": max, "uint8": int, "sqrt": lambda x: x**0.5}
    return np.vectorize(lambda *each: eval(expression, functions, dict(zip(names, each))), otypes=[object])(
        *(np.asarray(values).astype(object) for values in names.values())
    )


class Case(unittest.TestCase):
    longest = np.dtype("f8")

    def setUp(self):
        self.context = Context()
        self.addCleanup(self.context.close)
        self.random = np.random.default_rng(15)

    def run_text(self, text, **inputs):
        return Formula(text, device=self.context)(**taken_by(self.context, text, inputs))

    def check_close(self, text, expected, ulps=2, scale=0, **inputs):
        """The tolerance is in units of single precision, of each element or of `scale`."""
        np.testing.assert_allclose(self.run_text(text, **inputs), expected, ulps * EPS, ulps * EPS * scale, text)

    def check_equal(self, text, expected, **inputs):
        self.assertEqual(self.run_text(text, **inputs).tolist(), np.asarray(expected).tolist(), text)


class Extremes(Case):
    def check_pair(self, first, second):
        p, q = (values.ravel() for values in np.meshgrid(extremes(self.random, first), extremes(self.random, second)))
        # No integer type holds both, so NumPy and clwire go on in floating point.
        for expression in WHOLE if np.result_type(first, second).kind != "f" else []:
            with self.subTest(f"{first}, {second}: {expression}"):
                self.check_whole(expression, p, q)
        rows = [f"({expression})" for expression in FLOATING]
        inputs = {"p": p, "q": q, "c": float(np.iinfo(first).max // 2 + 1)}
        for expression, actual in zip(rows, self.run_text(f"stack(({', '.join(rows)}))", **inputs), strict=True):
            expected = exactly(expression, **inputs).astype("f8")
            # A double itself rounds a 64-bit integer.
            floor = 2.0**12 * (max(first.itemsize, second.itemsize) == 8)
            if floor and "%" in expression:
                continue
            with self.subTest(f"{first}, {second}: {expression}"), np.errstate(over="ignore"):
                np.testing.assert_allclose(actual, expected.astype(actual.dtype), 2 * EPS, floor)

    def check_whole(self, expression, p, q):
        """What the result's type holds is exact, and anything else is an error."""
        expected = exactly(expression, p=p, q=q)
        limits = np.iinfo(self.run_text(expression, p=p[:0], q=q[:0]).dtype)
        fits = np.array([limits.min <= each <= limits.max for each in expected])
        self.check_equal(expression, expected[fits], p=p[fits], q=q[fits])
        for at in np.flatnonzero(~fits)[:6]:
            self.assertEqual(limits.bits, 64, "it was not widened")
            with self.assertRaisesRegex(Error, "outgrows"):
                self.run_text(expression, p=p[at : at + 1], q=q[at : at + 1])

    def check_offsets(self, dtype):
        """Noise of 10 steps at each end of the type's range, or of the integers that a double holds."""
        limits = np.iinfo(dtype)
        for offset in (max(limits.min, -(2**44)) + 60, min(limits.max, 2**44) - 60):
            x = (offset + np.rint(self.random.normal(0, 10, 300)).astype("i8")).astype(dtype)
            expected = [eval(expression, vars(np), {"x": x.astype("f8")}) for expression in REDUCED]
            with self.subTest(f"{dtype} at {offset}"):
                self.check_close(f"stack(({', '.join(REDUCED)}))", expected, 8, x=x)
                self.check_close("abs(rfft(x))[1:]", np.abs(np.fft.rfft(x - float(offset)))[1:], 64, 200, x=x)
                self.check_close("fir(x, [1, -2, 1])[2:]", np.diff(x.astype("i8"), 2), 16, 30, x=x)


class Everyday(Extremes):
    def test_integers_at_their_extremes(self):
        self.check_pair(np.dtype("i4"), np.dtype("i4"))

    def test_large_offsets(self):
        self.check_offsets(np.dtype("i4"))

    def test_rounding_and_remainders_are_exact(self):
        spread = self.random.normal(size=200) * 2 ** self.random.uniform(-5, 70, 200)
        x = np.concatenate([np.arange(-20, 20) / 4, spread]).astype(self.longest)
        self.check_equal("stack((rint(x), trunc(x), x % 3))", [np.rint(x), np.trunc(x), x % 3], x=x)

    def test_rms_of_24_bits(self):
        for amplitude in (50000, 2**23 - 1):
            x = np.rint(amplitude * np.sin(np.arange(4800) * np.pi / 24)).astype("i4")
            rms = np.sqrt(np.mean(x.astype("f8") ** 2))
            self.check_close("stack((sqrt(mean(x * x)), sqrt(mean(abs2(x)))))", [rms, rms], x=x)

    def test_16_bits_do_not_wrap(self):
        self.check_equal("(a - b) ** 2", [3600000000], a=np.int16([30000]), b=np.int16([-30000]))
        self.check_equal("max(abs(x))", 32768, x=np.int16([-32768, 100]))

    def test_casts_shifts_and_masks_wrap(self):
        x = np.int64([2**62 + 12345, -(2**61) - 7])
        self.check_equal(
            "stack((int32(x * x), x * x & 0xFFFF, x << 3))", [np.int32(x * x), x * x & 0xFFFF, x << 3], x=x
        )

    def test_a_sum_or_a_state_that_outgrows_its_type_is_an_error(self):
        x = np.int64([2**62, 2**62])
        for text in ("sum(x)", "cumsum(x)", "prod(x)"):
            with self.assertRaisesRegex(Error, "line 1.*outgrows CLW_I64"):
                self.run_text(text, x=x)
        formula = Formula("state n = 0\nn += x", x=x)
        self.assertEqual(formula().tolist(), x.tolist())
        with self.assertRaisesRegex(Error, "line 2.*outgrows CLW_I64"):
            formula()

    def test_a_negative_exponent_of_an_integer_is_an_error(self):
        with self.assertRaisesRegex(Error, "negative exponent -2"):
            self.run_text("x ** y", x=np.int16([2, 3]), y=np.int16([1, -2]))

    def test_states_keep_their_digits(self):
        text = "state n = 0; n += x\nstate t = 0; t += dt\nstate u = 0; u += x * 1000"
        formula = Formula(text, results="n, t, u", x=np.uint16([60000]), dt=0.001)
        for _ in range(2000):
            _, t, u = formula()
        self.assertEqual(u.tolist(), [120 * 10**9])
        self.assertAlmostEqual(float(t), 2, delta=2 * EPS)

    def test_nanosecond_stamps(self):
        t = 1_700_000_000_123_456_789 + np.cumsum(self.random.integers(10**6, 10**7, 100))
        actual = self.run_text("stack((mean(t), std(t)))", t=t)
        self.assertEqual(actual.dtype, self.longest)
        np.testing.assert_allclose(actual, [t.mean(), t.std()], 1e-6)

    def test_seconds_since_1970_and_bound_numbers(self):
        inputs = {"t": np.int32([1, 2, 50]) + 1700000000, "start": 1700000000.0, "k": 7.0}
        rows = listed("t - start; t % k; t - mean(t); where(t > start + 1, t, start) - start")
        rows.append("clip(t, start + 2, start + 9) - start")
        self.check_close(f"stack(({', '.join(rows)}))", [eval(row, vars(np), inputs) for row in rows], 2, 10, **inputs)

    def test_a_tone_on_a_large_offset(self):
        x = np.rint(1e9 + 20 * np.sin(2 * np.pi * 100 / 1024 * np.arange(4096))).astype("i4")
        _, power = scipy.signal.welch(x - 1e9, window="hann", nperseg=1024, noverlap=0, scaling="spectrum")
        self.check_close("spectrum(x, 1024)[0, 2:]", power[2:], 64, 200, x=x)
        samples = to_device(x, self.context)
        result = create("spectrum", samples.handle, -1, 1024, 1024, 0, 1, c_double(np.nan), 0, c_double(1))
        np.testing.assert_allclose(Array(self.context, result).get().ravel()[2:], power[2:], 0, 1e-3)

    def test_histogram_edges(self):
        x = np.arange(100, dtype="i4") + 10**9
        self.check_equal("histogram(x, 10, 1e9, 1e9 + 100)", [10] * 10, x=x)
        x = (np.arange(-100, 101) / 100).astype("f4")
        self.check_equal("histogram(x, 200, -1, 1)", np.histogram(x, 200, (-1, 1))[0], x=x)

    def test_phases(self):
        n = np.arange(480000)
        self.check_close("sin(2 * pi * 1000 / 48000 * arange(480000))", np.sin(2 * np.pi / 48 * n), 4, 1)
        expected = np.exp(2j * np.pi * 0.1234 * np.arange(10**7 - 1000, 10**7))
        self.check_close("exp(2j * pi * 0.1234 * arange(1e7))[-1000:]", expected, 4, 1)

    def test_phases_in_a_stream(self):
        (actual,) = stream("x * sin(2 * pi * 1000 / 48000 * arange(480000)[-64:])", [np.ones(64, "f4")])
        expected = np.sin(2 * np.pi / 48 * np.arange(480000 - 64, 480000))
        np.testing.assert_allclose(actual, expected, 0, 4 * EPS)

    def test_positions(self):
        v = np.resize(np.float32([0, 1, 3, -2]), 8_600_000)
        positions = 8.5e6 + np.arange(1000) * 1.37
        self.check_close(
            "resample(v, 8.5e6 + arange(1000) * 1.37)", np.interp(positions, np.arange(len(v)), v), 4, 3, v=v
        )
        self.check_equal("resample([5, 7, inf, 3, 1], [0, 1, 3])", [5, 7, 3])

    def test_frequencies(self):
        exact = np.fft.fftfreq(1024, 1 / 48000)
        self.check_close("fftfreq(1024, 1 / 48000) + 2.4e9 - 2.4e9", exact, 2, 10)
        if self.longest == "f8":
            self.check_equal("float64(fftfreq(1024, 1 / 48000) + 2.4e9)", exact + 2.4e9)

    def test_division_and_roots_are_correctly_rounded(self):
        y, k = self.random.integers(1, 4000, (2, 10**6)).astype("f4")
        p = y * k
        actual = self.run_text("stack((floor(p / y), p // y, k / y, sqrt(p), sqrt(y * y)))", p=p, y=y, k=k)
        np.testing.assert_array_equal(actual, [k, k, k / y, np.sqrt(p), y])

    def test_division_and_roots_of_any_magnitude(self):
        """A device may flush what is below 2^-126 to zero, so such values are left out."""
        p, y = self.random.integers(0, 2**32, (2, 10**6), "u4").view("f4")
        ends = np.float32([0, -0.0, np.inf, -np.inf, np.nan, 1, -3, 3e38, 2e-38])
        p[:81], y[:81] = (each.ravel() for each in np.meshgrid(ends, ends))
        with np.errstate(all="ignore"):
            expected = np.array([p / y, np.sqrt(p)])
            is_tiny = (np.abs([p, y, expected[0]]) < 2.0**-126) & ([p, y, p] != np.float32(0))
        actual = self.run_text("stack((p / y, sqrt(p)))", p=p, y=y)
        actual, expected = (each[:, ~is_tiny.any(0)] for each in (actual, expected))
        np.testing.assert_array_equal(actual, expected)
        self.assertTrue(np.all((np.signbit(actual) == np.signbit(expected)) | np.isnan(expected)))

    def test_not_of_a_product_of_comparisons(self):
        self.check_equal("~((a > 0) * (a > -5))", [0, 1, 1], a=np.float32([1, -1, -9]))

    def test_kaiser_asks_for_beta(self):
        for text in ("window(kaiser, 8)", "spectrum(ones(8), window=kaiser)"):
            with self.assertRaisesRegex(Error, "beta"):
                self.run_text(text)


class Full(Extremes):
    def test_integers_at_their_extremes(self):
        mixed = [("i1", "u1"), ("u2", "i2"), ("i8", "u4"), ("u8", "u1"), ("u4", "i1"), ("u8", "i8")]
        for first, second in itertools.chain(zip(INTEGERS, INTEGERS), mixed):
            self.check_pair(np.dtype(first), np.dtype(second))

    def test_large_offsets(self):
        for dtype in INTEGERS[2:4] + INTEGERS[6:]:
            self.check_offsets(dtype)

    def test_long_runs_of_a_state(self):
        formula = Formula("state n = 0; n += x\nstate t = 0; t += dt", results="n, t", x=np.uint16([60000]), dt=0.001)
        for _ in range(100000):
            n, t = formula()
        self.assertEqual((n.tolist(), t.tolist()), ([6 * 10**9], 100))


class WithoutFp64:
    """These need tests/layer preloaded, and CLWIRE_TEST_DEVICE=no-fp64."""

    longest = np.dtype("f4")

    def test_doubles_from_numpy_are_refused_unless_single_is_asked_for(self):
        with self.assertRaisesRegex(Error, "fp64"):
            self.run_text("x / 2", x=[1.0])
        self.assertEqual(Formula("x / 2", device=Context(precision="single"))(x=[1.0]).tolist(), [0.5])

    def test_that_it_is_hidden(self):
        with self.assertRaisesRegex(Error, "fp64"):
            self.run_text("float64(x)", x=np.float32([1]))


class EverydayWithoutFp64(WithoutFp64, Everyday):
    pass


class FullWithoutFp64(WithoutFp64, Full):
    pass
