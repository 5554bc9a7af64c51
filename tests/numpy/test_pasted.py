"""Text as users paste it: NumPy's runs as it is, and that of other languages gets advice that works."""

import re
import unittest
from pathlib import Path

import numpy as np
import scipy.integrate
from reference import noise
from streaming import whole
from test_manual import listed

from clwire import Context, Error

random = np.random.default_rng(3)
INPUTS = {
    "x": noise(random, "f4", (2, 4)),
    "y": noise(random, "f4", (4,)),
    "i": np.int16([3, -1, 0, -4]),
    "holes": np.float32([[1, np.nan, 3], [np.nan, np.nan, np.nan]]),
}

PREFIXES_AND_METHODS = listed("""
    np.sqrt(np.abs(x)) * np.pi; numpy.fft.rfft(y).real; x.sum(axis=1); x.mean(); x.reshape(4, 2); x.reshape((-1, 2)).T
    x.max(0); (x * 9).astype(np.int16); i.astype("float32") / 2; np.astype(i, bool); x.flatten(); x.transpose(1, 0)
    np.zeros(3, dtype=np.int32); np.arange(4, dtype=float) / 3; np.array([1.5, 2.5], dtype=int); y[: int(len(y) * 0.6)]
    float(y[0]) / 2; x[:, np.newaxis]; x.clip(0, 1).std(ddof=1); np.sum(i, dtype=np.float32); np.zeros_like(i)
    np.ones_like(x)
""")
INDICES = listed("""
    y[i]; y[[0, -1]]; x[:, i]; x[[1, 0], [2, -1]]; x[1, [2, 0]]; x[..., np.array([[0], [3]])]; y[np.argmax(y)]
    x[np.arange(2), np.argmax(x, 1)]; np.take(y, -1); np.take(y, [9, -9], mode="clip"); x[None][0, :, [1, 2, 3]]
    np.take_along_axis(x, np.argmin(x, 0, keepdims=True), 0)
""")
SHAPES = listed("""
    np.pad(x, 1); np.pad(y, (2, 1), constant_values=7); np.pad(x, ((0, 1), (2, 0)), mode="edge")
    np.pad(y, 9, "reflect")
    np.pad(y, (5, 2), "symmetric"); np.pad(y, 6, "wrap"); np.tile(y, (2, 2)); np.tile(x, 2); np.repeat(x, 2, axis=0)
    np.repeat(x, 3); np.flip(x); np.flip(x, 1); np.ravel(x.T); np.squeeze(x[:1, None]); np.expand_dims(x, (0, 2))
    np.moveaxis(x[None], 0, -1); np.eye(3, k=-1); np.diag(y, 1); np.diag(y, -2); np.diag(x, 1); np.outer(y, i)
    np.concatenate((x, x.T, 3), axis=None); np.take_along_axis(x, np.array([6, 1]), None)
""")
REDUCTIONS = listed("""
    np.any(x > 1, 0); np.all(i); np.prod(x, 1); np.prod(i[:2]); np.ptp(x, 0); np.count_nonzero(i); np.nanmean(holes, 1)
    np.nanmin(holes, 1); np.nanmax(holes, 0); np.dot(x, y); i.dot(i); np.dot(x, x.T); np.trace(x, 1)
    np.gradient(y, 0.5); np.gradient(y, [0, 1, 3, 7]); np.gradient(x, axis=0); np.trapezoid(x, dx=2); np.trapezoid(y, i)
    scipy.integrate.cumulative_trapezoid(x, initial=0); np.bitwise_xor(i, 2); np.diff(y > 0)
""")

# The mistake, what the message must say, and the text that follows that advice.
MISTAKES = [
    ("sqrt(mean(i^2))", r"\*\*", "sqrt(mean(i**2)) + (uint16(i) ^ 0x8000) + (i ^ 0x2)"),
    ("z = x * 2\n+ 1", "brackets", "z = (x * 2\n+ 1)"),
    ("x * 1,000", "write it as 1000", "x * 1000"),
    ("x * 0,5", r"0\.5", "x * 0.5"),
    ("np.gradient(x, 1, 1)", "needs its name, as in axis=", "np.gradient(y, 1, axis=0)"),
    ("np.arange(0, 2, 0.5, dtype=np.int32)", r"step is 0\.5.*\.astype\(int32\)", "np.arange(0, 2, 0.5).astype(int32)"),
    ("np.arange(-1.5, 2, dtype=int)", r"start is -1\.5.*\.astype\(int", "np.arange(-1.0, 2.5, 1.0, dtype=int)"),
    ("signal.freqz(x[:, None], worN=1).h", "leave out the prefix", "freqz(x[:, None], worN=1).h"),
    ("signal.fftconvolve(y[None], x, 'same', 1)", "leave out the prefix", "fftconvolve(y[None], x, 'same', 1)"),
    ("welch(stack((y, y)))", r"name one: f, Pxx; write \.f after", "welch(stack((y, y))).f"),
    ("x .* y", r"x \* y", "x * y"),
    ("x ./ y", "x / y", "x / y"),
    ("x .^ y", r"x \*\* y", "x ** y"),
    ("% the gain\nx * 2", "write #", "# the gain\nx * 2"),
    ("x * 2 // the gain", "write #", "x * 2 # the gain"),
    ("x > 0 && y > 0", r"\(x > 0\) & \(y > 0\)", "(x > 0) & (y > 0)"),
    ("x > 0 || y > 0", r"\(x > 0\) \| \(y > 0\)", "(x > 0) | (y > 0)"),
    ("x ~= y", "x != y", "x != y"),
    ("x > 0 ? x : y", r"where\(x > 0, x, y\)", "where(x > 0, x, y)"),
    ("float64 z = x", r"y = float64\(x\)", "y = float64(x)"),
    ("~((x > 0) + (y > 0))", r"join them with \|", "~((x > 0) | (y > 0))"),
]


class Pasted(unittest.TestCase):
    def setUp(self):
        self.context = Context()
        self.addCleanup(self.context.close)

    def run_text(self, text, rows=slice(None)):
        return whole(self.context, text, INPUTS | {"x": INPUTS["x"][rows]})[0]

    def message_of(self, text):
        with self.assertRaises(Error, msg=text) as caught:
            self.run_text(text)
        return caught.exception.message

    def check_like_numpy(self, expressions):
        """They share a kernel, each with its shape after its values."""
        text = "import numpy as np\n" + "".join(f"r{n} = np.array({each})\n" for n, each in enumerate(expressions))
        parts = "".join(f"np.float32(r{n}).ravel(), np.array(r{n}.shape), " for n in range(len(expressions)))
        actual = self.run_text(text + f"np.concatenate(({parts}))")
        for expression in expressions:
            value = np.array(eval(expression, {"np": np, "numpy": np, "scipy": scipy}, INPUTS))
            expected = np.concatenate([value.ravel(), value.shape])
            found, actual = np.split(actual, [len(expected)])
            np.testing.assert_allclose(found, expected, 1e-5, 1e-6, err_msg=expression)
        self.assertEqual(len(actual), 0)

    def test_prefixes_and_methods(self):
        self.check_like_numpy(PREFIXES_AND_METHODS)

    def test_arrays_as_indices(self):
        self.check_like_numpy(INDICES)

    def test_shapes(self):
        self.check_like_numpy(SHAPES)

    def test_reductions(self):
        with self.assertWarnsRegex(RuntimeWarning, "slice"):
            self.check_like_numpy(REDUCTIONS)

    def test_an_index_out_of_range_is_named(self):
        for text, index in [("take(y, i - 1)", "-5"), ("y[i + 2]", "5"), ("x[:, [0, 7]]", "7"), ("take(y, 4)", "4")]:
            self.assertRegex(self.message_of(text), f"index {index} ")

    def test_what_a_message_advises_is_accepted(self):
        for mistake, advice, cure in MISTAKES:
            with self.subTest(mistake):
                self.assertRegex(self.message_of(mistake), advice)
                self.run_text(cure, slice(0))

    def test_the_functions_of_other_languages_get_one_that_runs(self):
        source = (Path(__file__).parents[2] / "src/formula/language/advice.cpp").read_text(encoding="utf-8")
        names = re.findall(r'\{"([\w.]+)', source.split("unbuilt_functions")[0])
        self.assertLessEqual({"pow", "mod", "ln", "avg", "hann"}, set(names))
        cures = [re.search(r"; write (.*?)( for |$)", self.message_of(f"{name}(x)"), re.M)[1] for name in names]
        cures.append(re.search(r", or (.*?) for ", self.message_of("np.hanning(4)"))[1])
        text = "x = x[0][None]\n" + "".join(f"r{n} = {cure}\n" for n, cure in enumerate(cures) if "concat" not in cure)
        self.run_text(text + "x = y\n" + "".join(f"s = {cure}\n" for cure in cures if "concat" in cure) + "y[:0]")

    def test_no_hint_is_given_where_none_is_right(self):
        for name in ("cot", "det", "foo"):
            self.assertNotRegex(self.message_of(f"{name}(x)"), "did you mean|write")
