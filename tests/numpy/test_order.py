"""Sorting, quantiles, searches, running medians and image filters."""

import numpy as np
from both_schedules import CONTEXTS, BothSchedules, noise
from streaming import StreamCase, random_cuts

import clwire

random = np.random.default_rng(20)
MODES = ["reflect", "constant", "nearest", "mirror", "wrap"]
SORTS = "A = sort(x); B = argsort(x, kind='stable')"


def with_oddities(x):
    flat = x.ravel()
    for value in (np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, flat[0]):
        flat[random.integers(flat.size, size=1 + flat.size // 200)] = value
    return x


class Everyday(BothSchedules):
    def test_rows_that_are_short_or_fill_a_tile_or_are_long(self):
        for shape in [(50, 7), (3, 700), (2, 9001)]:
            self.check("A = argsort(x, kind='stable')", x=with_oddities(noise(random, "f4", *shape)))
        self.check("A = sort(x, axis=0); B = np.sort(x[:3], axis=None)", x=noise(random, "i2", 100, 5))

    def test_quantiles(self):
        x = noise(random, "f4", 6, 300)
        x[2, 17] = np.nan
        self.check("A = median(x, -1); B = percentile(x[:2], [[0, 12.5], [50, 100]], keepdims=True)", 1e-6, x=x)

    def test_a_kernel_with_two_results_runs_once(self):
        formula = clwire.Formula("median(x, -1)")
        formula(x=noise(random, "f4", 6, 300))
        self.assertEqual(formula.plan.count("selection among"), 1, formula.plan)

    def test_top_k_and_searches(self):
        values, indices = clwire.top_k(np.array([[3, 9, 3, -1], [0, 0, 5, 0]], "i2"), 3)
        self.assertEqual((values.tolist(), indices.tolist()), ([[9, 3, 3], [5, 0, 0]], [[1, 0, 2], [2, 0, 1]]))
        xp, x = np.sort(noise(random, "f4", 40)), with_oddities(noise(random, "f4", 3, 50))
        x[0, :40] = xp
        self.check("A = searchsorted(xp, x, 'right'); B = interp(x, xp, cos(xp), left=-7)", 1e-6, x=x, xp=xp)

    def test_running_medians_and_extremes(self):
        x = noise(random, "i2", 2, 21, 70)
        self.check("A = median_filter(x, (1, 3, 3)); B = maximum_filter1d(x, 6, 1, mode='mirror', origin=1)", x=x)
        self.check("A = medfilt(x, 5)", oracle="A = medfilt(x, (1, 1, 5))", x=x)

    def test_image_filters(self):
        x = noise(random, "u1", 2, 40, 300)
        self.check("A = gaussian_filter(x, (0, 1.5, 2)); B = uniform_filter(x, (1, 4, 1), mode='wrap')", 1e-6, x=x)
        self.check("A = convolve2d(x, h, 'same', 'symm')", 1e-6, x=x[0], h=noise(random, "f4", 4, 3))

    def test_mistakes(self):
        x = np.arange(12.0).reshape(3, 4)
        for text, message in [
            ("sort(x * 1j)", "takes real values"),
            ("top_k(x, 5)", "k is 5, but the last axis has only 4"),
            ("percentile(x, 101)", "q is 101; use 0 to 100"),
            ("quantile(x, [0.5, 2])", "element 1 of q lies outside 0 to 1"),
            ("quantile(x, 0.5, method='hazen')", "method"),
            ("searchsorted(x, 1)", "must have one axis"),
            ("medfilt(x, 4)", "use an odd number"),
            ("median_filter(x, (3, 3, 3))", "size has 3 values for 2 axes"),
            ("median_filter(x, footprint=x)", "footprint is not built"),
            ("median_filter(x, 3, origin=2)", "origin is 2"),
            ("median_filter(x, 2000)", "the limit"),
            ("gaussian_filter(x, -1)", "sigma is -1"),
            ("gaussian_filter(x, 1e9)", "the limit"),
            ("convolve2d(x, ones((4, 1)), 'valid')", "must lie within the other"),
        ]:
            self.check_refused(text, message, x=x)


class Full(BothSchedules):
    def test_sorts_of_every_type_and_length(self):
        for dtype in ("f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8"):
            for shape in [(300, 1), (70, 48), (9, 49), (5, 129), (3, 2048), (2, 4097), (70001,)][
                :: 1 if dtype[0] == "f" else 3
            ]:
                x = noise(random, dtype, *shape)
                self.check(SORTS, x=with_oddities(x) if dtype[0] == "f" else x)
        self.check(SORTS, x=random.integers(-(2**63), 2**63, 300001))
        self.check(SORTS, x=np.full((3, 5000), 255, "u1"))
        self.check(SORTS + "; C = sort(x, 0)", x=np.zeros((3, 0), "f4"))

    def test_a_sort_keeps_the_sign_of_zero(self):
        self.assertEqual(np.signbit(clwire.sort(np.array([0.0, -0.0, 1.0]))).sum(), 1)

    def test_quantiles_of_every_method_and_length(self):
        for dtype, length in [
            ("f4", 1),
            ("f8", 20),
            ("u1", 49),
            ("i2", 1000),
            ("f8", 4096),
            ("f4", 8192),
            ("i4", 9000),
        ]:
            x = noise(random, dtype, 5, length)
            self.check("A = median(x, 1); B = quantile(x, q, -1); C = median(x)", 1e-6, x=x, q=np.array([0, 0.31, 1]))
        x = noise(random, "f8", 4, 6, 35)
        for method in ("lower", "higher", "midpoint", "nearest"):
            self.check(f"A = percentile(x, arange(0, 101, 5), (0, 2), method='{method}', keepdims=True)", 1e-15, x=x)
        self.check(
            "A = median(x, -1)", 1e-6, x=np.array([[np.inf, np.inf, 1], [-np.inf, 2, 3], [3e38, 3e38, 3e38]], "f4")
        )
        self.check("A = median(x, -1)", 1e-6, x=np.zeros((2, 0), "f4"))

    def test_wide_integers_keep_their_digits(self):
        stamps = np.sort(1_700_000_000_000_000_000 + random.integers(10**6, size=101))
        self.check("A = searchsorted(t, t[::7] + 1); B = searchsorted(t, t[50])", t=stamps)
        self.check(
            "A = searchsorted(t, 1700000002); B = searchsorted(t, 1700000001.5)",
            t=np.arange(1700000000, 1700000009, dtype="i4"),
        )
        self.check(
            "A = median(t) - 1700000000; B = uniform_filter(t, 3) - 1700000000",
            1e-6,
            t=np.arange(1700000000, 1700000010, dtype="i4"),
        )

    def test_every_border(self):
        """The windows are longer than the short axis, which is then mirrored many times."""
        for mode in MODES:
            how = f"mode='{mode}', cval=3"
            x = noise(random, "i2", 3, 45)
            self.check(
                f"A = median_filter(x, (4, 2), {how}, origin=(1, 0)); B = minimum_filter1d(x, 11, 0, {how})", x=x
            )
            self.check(
                f"A = gaussian_filter(x, (2, 1), (0, 1), {how}); B = uniform_filter(x, (8, 3), {how})", 1e-6, x=x
            )
        for mode in ("full", "same", "valid"):
            for boundary in ("fill", "wrap", "symm"):
                self.check(
                    f"A = convolve2d(x, h, '{mode}', '{boundary}', 2)",
                    1e-6,
                    x=noise(random, "i2", 9, 14),
                    h=noise(random, "f4", 2, 5),
                )

    def test_every_size_of_window(self):
        x = noise(random, "f4", 12, 90, 150)
        for size in [(1, 1, 31), (5, 1, 1), (3, 5, 1), (1, 7, 7), (3, 3, 3), (1, 1, 101), (1, 10, 10)]:
            self.check(f"A = median_filter(x, {size})", x=x[:, :30])
        self.check(
            "A = signal.medfilt(x[0], 3); B = maximum_filter1d(x, 100); C = ndimage.median_filter(x[0, 0], 4)",
            x=x.astype("f8"),
        )
        for sigma in [(1, 1, 1), (0, 8, 8), (0, 12, 1), (0, 0, 3), (2, 0, 0)]:
            self.check(f"A = gaussian_filter(x, {sigma})", 1e-6, x=x)
        self.check(
            "A = gaussian_filter(x, 1.5, (2, 1), truncate=3, axes=(2, 1)); B = gaussian_filter(x, 9, radius=2)",
            1e-14,
            x=x.astype("f8"),
        )
        for dtype, shape in [("f4", (1, 1)), ("c8", (3, 3)), ("f8", (15, 15)), ("f4", (70, 2)), ("f4", (3, 80))]:
            self.check("A = convolve2d(x, h)", 2e-6, x=noise(random, dtype, 50, 61), h=noise(random, dtype, *shape))
        self.check("A = convolve2d(h, x, 'valid'); B = gaussian_filter(x * 1j, 1)", 2e-6, x=x[0], h=x[1, :3, :4])

    def test_a_nan_spoils_only_its_own_windows(self):
        x = np.zeros((60, 300), "f4")
        x[30, 200] = np.nan
        for context in CONTEXTS.values():
            self.assertEqual(np.isnan(clwire.uniform_filter(x, (3, 5), device=context)).sum(), 15)
            self.assertEqual(np.isnan(clwire.maximum_filter1d(x, 7, device=context)).sum(), 7)


class Streams(StreamCase):
    def test_running_filters(self):
        x = noise(random, "f4", 2, 150)
        text = "a = medfilt(x, 5); b = maximum_filter1d(x, 4, mode='mirror')"
        self.check_joined(text, x, 16, [random_cuts(random, 150, 16)], names=["a", "b"])


class FullStreams(StreamCase):
    def test_every_border_also_of_signals_that_are_shorter_than_the_window(self):
        for mode in MODES[:-1]:
            for text in [
                "median_filter(x, (1, 8), mode=M, origin=(0, 2))",
                "minimum_filter1d(x, 21, mode=M)",
                "gaussian_filter(x, 1, mode=M)",
            ]:
                for length in (1, 3, 200):
                    cuts = [random_cuts(random, length, 7) for _ in range(2)]
                    self.check_joined(text.replace("M", repr(mode)), noise(random, "f4", 3, length), 7, cuts)
        self.check_refused("medfilt(pad(x, 2, 'wrap'))", np.zeros(9), 7)

    def test_time_along_any_axis(self):
        x = noise(random, "i2", 40, 20, 30)
        for axis in range(3):
            cuts = [random_cuts(random, x.shape[axis], 9)]
            for text in [
                "median_filter(x, (3, 3, 1))",
                "median_filter(x, (1, 11, 9))",
                "convolve2d(x, [[1, 2], [3, 4], [5, 6]])",
            ]:
                self.check_joined(text, x, 9, cuts, axis=axis)
