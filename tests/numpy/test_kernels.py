"""Each way in which a kernel divides its work, and each way in which kernels are joined, in both schedules."""

import unittest

import numpy as np
from scipy import signal

import clwire

CONTEXTS = {schedule: clwire.Context(schedule=schedule) for schedule in ("gpu", "cpu")}
random = np.random.default_rng(18)


def noise(dtype, *shape):
    values = random.normal(size=(*shape, 2)).view("c16")[..., 0]
    return (values if dtype[0] == "c" else values.real * (3000 if dtype[0] == "i" else 1)).astype(dtype)


def frames(x, length, hop):
    return np.lib.stride_tricks.sliding_window_view(x, length, -1)[..., ::hop, :]


def fir(x, h, step=1):
    rows = np.broadcast_shapes(x.shape[:-1], h.shape[:-1])
    x, h = (np.broadcast_to(each, rows + each.shape[-1:]) for each in (x, h))
    return signal.fftconvolve(x, h, axes=-1)[..., : x.shape[-1] : step]


NAMES = (
    vars(np) | vars(np.fft) | {"frames": frames, "fir": fir, "hilbert": signal.hilbert, "abs2": lambda z: abs(z) ** 2}
)


class Kernels(unittest.TestCase):
    def check(self, text, kernels=None, **arrays):
        """Against the same text in NumPy, in double. Its names of one capital letter are the results."""
        known = NAMES | {name: x.astype("c16" if x.dtype.kind == "c" else "f8") for name, x in arrays.items()}
        exec(text, known)
        names = [name for name in known if len(name) == 1 and name.isupper()]
        bound = 1e-13 if any(x.dtype.char in "dD" for x in arrays.values()) else 3e-6
        for schedule, context in CONTEXTS.items():
            with self.subTest(text, schedule=schedule, shapes=[(x.dtype, x.shape) for x in arrays.values()]):
                formula = clwire.Formula(text, results=names, device=context)
                for name, result in zip(names, formula(**arrays), strict=True):
                    self.assertEqual(np.shape(result), np.shape(known[name]))
                    error = np.linalg.norm(np.ravel(result - known[name])) / np.linalg.norm(np.ravel(known[name]))
                    self.assertLess(error, bound, f"{name}\n{formula.plan}")
                if kernels:
                    self.assertEqual(formula.plan.count("\n"), kernels, formula.plan)

    def each_result(self, text, **arrays):
        return [clwire.evaluate(text, device=context, **arrays) for context in CONTEXTS.values()]


class Everyday(Kernels):
    def test_maps(self):
        self.check("A = x.T * 0.5; B = x.T + 1j", 1, x=noise("i2", 1500, 3))
        self.check("A = sin(x) * exp(x) + log(abs(x) + 1) * w", 1, x=noise("f4", 3, 1000), w=noise("f4", 1000))

    def test_folds_that_share_a_walk(self):
        self.check("A = max(x, -1); B = argmin(x, -1); C = sqrt(mean(x * x, -1)) / A", 2, x=noise("f4", 2, 70001))
        self.check("A = (x - mean(x, 0, keepdims=True)) / std(x, 0); B = max(A, 0)", x=noise("f4", 300, 70))
        self.check("A = (x - mean(x, -1, keepdims=True)) / std(x, -1, keepdims=True)", 1, x=noise("f4", 150, 1000))

    def test_transforms_and_their_inverses(self):
        self.check("A = argmax(abs(ifft(fft(x) * h)), -1)", 1, x=noise("c8", 5, 256), h=noise("c8", 256))
        self.check("A = abs(hilbert(x))", 1, x=noise("f4", 3, 512))
        self.check("s = fft(x); A = max(abs2(s), 0); B = mean(s * w, 0)", 2, x=noise("c8", 50, 64), w=noise("f4", 64))

    def test_scans(self):
        self.check("A = cumsum(x, -1)", x=noise("f4", 2, 20011))

    def test_filters(self):
        self.check("A = fir(x, h)", 1, x=noise("f4", 2, 3001), h=noise("f4", 31))
        self.check("A = fir(x, h, 20)", 1, x=noise("c8", 9001), h=noise("f4", 333))

    def test_an_output_depends_on_its_own_span(self):
        for taps in (41, 301):
            boxcar, x = np.full(taps, 1 / taps, "f4"), np.ones(40000, "f4")
            x[[20000, 30000]] = 1e9, np.nan
            expected = np.convolve(x.astype("f8"), boxcar)[: len(x)]
            burst = np.r_[noise("f4", 20000), np.zeros(20000, "f4")]
            for context in CONTEXTS.values():
                formula = clwire.Formula("fir(x, h)", device=context, h=boxcar)
                np.testing.assert_allclose(formula(x=x), expected, rtol=2e-5)
                self.assertEqual("FFT" in formula.plan, taps > 128)
                power = formula(x=burst * burst)
                self.assertTrue((power[: 19999 + taps] > 0).all() and (power[19999 + taps :] == 0).all())

    def test_histograms(self):
        x = noise("i2", 2, 50000)
        x[1, 100:] = 7
        for counts in self.each_result("histogram(x, 4096, -32768, 32768)", x=x):
            np.testing.assert_array_equal(counts, [np.histogram(row, 4096, (-32768, 32768))[0] for row in x])


class Full(Kernels):
    def test_maps(self):
        for dtype, shape in [("f4", (70, 131)), ("c16", (33, 200)), ("i2", (5, 3000)), ("f8", (2, 65, 130))]:
            self.check("A = swapaxes(x, -1, -2) * 2.0", 1, x=noise(dtype, *shape))
        # Costly functions that a broadcast would repeat have kernels of their own.
        self.check("A = angle(z) + arctan2(x, 2) ** 2; B = z * cos(A)", 3, z=noise("c16", 2100), x=noise("f8", 2, 1))

    def test_folds(self):
        shapes = (1, 300001), (3, 5), (70000, 3), (40, 33, 101), (9000, 17), (2, 2500, 40)
        for dtype, shape in zip(["f4", "f8", "i2"] * 2, shapes, strict=True):
            for axis in range(len(shape)):
                x = noise(dtype, *shape)
                self.check(f"A = sum(abs(x), {axis}); B = max(x, {axis}); C = argmax(-x, {axis}) + 1", x=x)
                self.check(f"A = x - mean(x, {axis}, keepdims=True) + 1; B = var(x, {axis}) + 1", x=x)
        self.check("A = sum(x * x, 0); B = prod(exp(x / 99), 0)", x=noise("c16", 900, 200))

    def test_ties_and_nans(self):
        x = np.zeros((6, 70001), "f4")
        x[0], x[1, [5, 69000]], x[2, [40000, 257, 70000]], x[3, -1], x[4, 300:] = -np.inf, 1, np.nan, np.inf, 2
        for text, expected in [
            ("argmax(x, 1)", x.argmax(1)),
            ("argmin(x.T * 1, 0)", x.argmin(1)),
            ("max(x, 1)", x.max(1)),
        ]:
            for result in self.each_result(text, x=x):
                np.testing.assert_array_equal(result, expected)

    def test_totals_of_other_rows(self):
        x = noise("f4", 40, 40)
        for text in [
            "x - max(x, -1)",
            "x - max(x, -1)[::-1, None]",
            "sum(x * max(x, 1), 1)",
            "max(x, 1)[::-1] + min(x, 1)",
        ]:
            self.check("A = " + text, x=x)

    def test_transforms_and_their_inverses(self):
        for n in (4, 6, 30, 64, 96, 250, 1000, 4096, 16384, 127, 298):
            self.check("A = ifft(fft(x) * h)", x=noise("c8", 3, n), h=noise("c8", 3, n))
            self.check(f"A = irfft(rfft(x) * h, {n})", x=noise("f4", 19, n), h=noise("c8", n // 2 + 1))
        self.check("s = ifft(x, axis=0); A = fft(s / (abs(s) + 1), axis=0)", 1, x=noise("c16", 128, 37))
        self.check("A = irfft(rfft(x, axis=0) ** 2, axis=0)", 1, x=noise("f8", 200, 37))
        self.check("A = irfft2(rfft2(x) * 1j)", 3, x=noise("f4", 2, 64, 128))

    def test_transforms_that_fold(self):
        for kind, dtype in [("fft", "c8"), ("rfft", "f4"), ("ifft", "c16"), ("irfft", "c8")]:
            for n in (12, 149, 1000):
                text = f"p = abs({kind}(x, axis={{}})); A = argmax(p, {{}}); B = sum(p, {{}})"
                self.check(text.format(1, 1, 1), x=noise(dtype, 37, n))
                self.check(text.format(1, 0, 0), x=noise(dtype, 37, n))
            self.check(text.format(0, 0, 0), x=noise(dtype, 64, 37))
        self.check("A = mean(abs2(rfft(x)), 0)", x=noise("f4", 40, 1 << 17))
        self.check("A = mean(abs2(rfft(x)), 0)", 2, x=noise("f4", 9, 1 << 18))
        self.check("A = max(abs2(fft(x)), 1)", 2, x=noise("c8", 2, 8, 250000))
        self.check("s = fft(x, axis=0); A = max(abs(s), 1); B = sum(s, 1)", x=noise("c8", 1 << 17, 3))
        self.check("A = sum(abs(ifft(fft(x) * h)), 0)", 2, x=noise("c8", 70, 128), h=noise("c8", 70, 128))
        self.check(
            "A = fft(sum(reshape(frames(x, 256, 64) * h, (-1, 4, 64)), 1))", 1, x=noise("c8", 999), h=noise("f4", 256)
        )

    def test_scans(self):
        for dtype, shape in [
            ("f4", (700001,)),
            ("f8", (3000, 70)),
            ("c8", (5, 999)),
            ("i2", (3, 50, 40)),
            ("c16", (9999,)),
        ]:
            for axis in range(len(shape)):
                self.check(f"A = cumsum(x, {axis})", x=noise(dtype, *shape))

    def test_filters(self):
        cases = [
            ("f4", "f4", 1, 1),
            ("f4", "c8", 17, 1),
            ("c8", "c8", 50, 3),
            ("f8", "f8", 300, 1),
            ("c16", "f8", 1024, 64),
        ]
        cases += [("i2", "f4", 700, 17), ("f4", "f4", 2999, 100), ("f4", "f4", 6000, 1)]
        for samples, weights, taps, step in cases:
            self.check(f"A = fir(x, h, {step})", x=noise(samples, 7001), h=noise(weights, 2, taps))
        for samples, weights, taps, step in [("f4", "f4", 255, 1), ("c8", "f4", 1000, 1), ("f8", "c16", 999, 2)]:
            x = noise(samples, 2, 1, 30001) * np.repeat(10.0 ** random.integers(-3, 1, 11), 3000)[:30001].astype("f4")
            self.check(f"A = abs(fir(x, h, {step}))", x=x, h=noise(weights, 2, taps))

    def test_histograms(self):
        cases = [
            ("i2", 3, 100, 10),
            ("i2", 1, 300000, 65536),
            ("f4", 1, 99999, 1000),
            ("f8", 70, 999, 7),
            ("i2", 2, 9999, 777),
        ]
        for dtype, rows, length, bins in [*cases, ("f4", 900, 9, 5), ("f4", 1, 5000, 1 << 21)]:
            x, ends = noise(dtype, rows, length), (-9000, 9001) if dtype == "i2" else (-1.1, 2.3)
            x[0, :9] = np.linspace(*ends, bins + 1)[np.arange(9) % bins]
            for counts in self.each_result(f"histogram(x, {bins}, {ends[0]}, {ends[1]})", x=x):
                np.testing.assert_array_equal(counts, [np.histogram(row, bins, ends)[0] for row in x])

    def test_products(self):
        self.check("A = abs(x @ swapaxes(conj(x), -1, -2))", x=noise("c8", 3, 50, 700))
        self.check(
            "A = (x + arange(3)[:, None, None]) @ (2 * y) + 1", x=noise("f4", 1, 90, 200), y=noise("f4", 200, 70)
        )
        self.check("A = (arange(3.0)[:, None, None] + zeros((90, 90))) @ y", y=noise("f8", 90, 80))
        self.check("A = sqrt(abs((x * 2) @ sin(y)))", x=noise("f8", 90, 200), y=noise("f8", 200))
