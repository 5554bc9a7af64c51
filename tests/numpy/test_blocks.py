"""clw_formula_run_block, whose blocks may outgrow all before them, and the steps of results."""

from ctypes import byref, c_double, c_int32, c_uint32

import numpy as np
from streaming import StreamCase, cut, joined, whole
from test_cuts import SAMPLES, Chain

from clwire import Array, Context, Error, _native, to_device

SIGNAL = np.random.default_rng(3).normal(size=(2, 600))


class Blocks(_native.Object):
    def __init__(self, context, text, inputs=None):
        self.context, self.handle = context, _native.create("formula_create", context.handle, text)
        self.arrays = {}
        for name, array in (inputs or {}).items():
            if name in self.get_property("inputs").split(","):
                self.bind(name, array)

    def bind(self, name, array):
        self.arrays[name] = to_device(array, self.context)
        _native.call("set_array", self.handle, name, self.arrays[name].handle)

    def result_of(self, function, *texts):
        result, arguments = c_uint32(), map(_native.encoded, texts)
        self.context.perform(getattr(_native.library, "clw_" + function), self.handle, *arguments, byref(result), 1)
        return Array(self.context, result.value).get() if result.value else None

    def run(self, block):
        self.bind("x", block)
        return self.result_of("formula_run_block", "", "")

    def signal(self, samples, cuts):
        results = [self.run(block) for block in cut(samples, cuts)]
        tail = self.result_of("formula_flush")
        return results if tail is None else [*results, tail]

    def info(self, dt):
        step, axis, is_regular = c_double(), c_int32(), c_int32()
        _native.call("formula_result_info", self.handle, 0, c_double(dt), byref(step), byref(axis), byref(is_regular))
        return step.value, axis.value, is_regular.value


class Case(StreamCase):
    def check_steps(self, steps):
        """With a dt of 1 / 1000."""
        for text, expected in steps.items():
            with self.subTest(text):
                # Only the step is wanted, and an empty result has no kernels.
                formula = Blocks(self.context, f"array({text})[None][:0]", {"x": SIGNAL})
                formula.result_of("formula_run", "")
                self.assertAlmostEqual(formula.info(1e-3)[0], expected, 12)


class Everyday(Case):
    def test_the_step_of_a_signal(self):
        same = ["x", "x[0] - x[1, :1]", "x.T.T[:, 5:]", "cumsum(x, -1)", "diff(x)", "delay(x, 3)", "frames(x, 8, 2)"]
        same += ["sosfiltfilt(butter(2, 0.1, output='sos'), x)", "filtfilt([1, 1], 1, x)", "savgol_filter(x, 5, 2)"]
        same += ["irfft(rfft(x))", "abs(hilbert(x))", "convolve([1, 2], x)", "reshape(x, (2, -1, 10))", "ravel(x)"]
        same += ["istft(stft(x, nperseg=32, noverlap=20).Zxx, noverlap=20).x"]
        self.check_steps(dict.fromkeys(same, 1e-3))
        self.check_steps(
            {
                "x[:, ::3]": 3e-3,
                "fir(x, [1, 1], 4)": 4e-3,
                "decimate(x, 5)": 5e-3,
                "resample_poly(x, 4, 3)": 0.75e-3,
                "repeat(x, 2, -1)": 0.5e-3,
                "rms(frames(x, 20, 10))": 1e-2,
                "mean(reshape(x, (2, -1, 10)), -1)": 1e-2,
                "stft(x, nperseg=32, boundary='even').Zxx": 16e-3,
                "down_convert(x, 1000, 100, 8)": 8e-3,
                "channelize(x, 4)": 4e-3,
            }
        )

    def test_the_step_of_a_spectrum(self):
        self.check_steps(
            {
                "fftshift(fft(x, 1000), axes=-1)": 1,
                "abs(rfft(x[:, ::2]))[:, :20]": 1000 / 600,
                "spectrum(x, 100, 50, scale=power_db)": 10,
                "welch(x, nperseg=100, nfft=200).Pxx": 5,
                "frequency_response(x[0], x[1], 50).h1": 20,
                "zoom_fft(x, [100, 110], 20, 1000)": 0.5,
                "envelope_spectrum(x, 1000, 200, 300, 250).rms": 4,
            }
        )

    def test_what_has_no_step(self):
        self.check_steps(dict.fromkeys(["rms(x)", "x.T", "histogram(x, 9, 0, 1)", "resample(x, [0.5, 9])"], 0))

    def test_a_state_outlasts_a_longer_block(self):
        formula = Blocks(self.context, "max(cumsum(abs(x), -1), -1)")
        results = formula.signal(SIGNAL, [3, 2, 95, 500])
        np.testing.assert_allclose(np.transpose(results), np.cumsum(abs(SIGNAL), 1)[:, [2, 4, 99, 599]])
        self.assertEqual(formula.info(1), (0, -1, 0))

    def test_a_repeated_block_compiles_and_allocates_nothing(self):
        formula = Blocks(self.context, "sosfilt(butter(2, 0.1, output='sos'), x)")
        counts = []
        for _ in range(2):
            for length in (100, 100, 100, 37, 0, 100):
                formula.run(SIGNAL[:, :length])
            counts.append(
                [self.context.get_property(name) for name in ("programs_built", "programs_loaded", "allocations")]
            )
        self.assertEqual(counts[0], counts[1])
        self.assertEqual(formula.info(0.5), (0.5, 1, 1))

    def test_mistakes_are_named(self):
        formula = Blocks(self.context, "y = x * 2; z = y + 1")
        with self.assertRaisesRegex(Error, "`x` is the block"):
            formula.result_of("formula_run_block", "", "")
        with self.assertRaisesRegex(Error, "the latest run had 0 results"):
            formula.info(1)
        formula.run(SIGNAL)
        with self.assertRaisesRegex(Error, "end it before a change"):
            formula.result_of("formula_run_block", "", "y")
        with self.assertRaisesRegex(Error, r"signal's are CLW_F64 \[2, n\]"):
            formula.run(np.float32(SIGNAL))
        _native.call("formula_reset", formula.handle)
        self.assertEqual(formula.run(np.float32(SIGNAL[0])).shape, (600,))


class Full(Case):
    def test_a_blocks_spectrum_has_the_blocks_step(self):
        formula = Blocks(self.context, "state held = 0.0\nheld = maximum(held, abs(rfft(x, 100))[0])\nabs(rfft(x))")
        for length in (100, 250, 40):
            self.assert_close(formula.run(SIGNAL[:, :length]), abs(np.fft.rfft(SIGNAL[:, :length])))
            self.assertAlmostEqual(formula.info(1e-3)[0], 1000 / length)

    def test_an_average_goes_on_while_the_room_grows(self):
        text = "spectrum(x, 16, 8, 20)"
        (expected,) = whole(self.context, text, {"x": SIGNAL})
        self.assert_close(joined(Blocks(self.context, text).signal(SIGNAL, [50, 60, 490]), expected), expected)

    def test_random_formulas_in_growing_blocks(self):
        checked = 0
        for seed in range(12):
            random = np.random.default_rng(seed)
            with self.subTest(seed=seed), Context(schedule=("cpu", "gpu")[seed % 2]) as context:
                chain = Chain(random, context, False)
                if chain.axis == 0:
                    continue
                cuts = [int(random.integers(most)) for most in (3, 3, 12, 12, 50, 50, 200)]
                text = (
                    f"{chain.text}\n1.0 * t{len(chain.lines) - 1}"  # no truths, and no integers that outgrow their type
                )
                (expected,) = whole(context, text, {"x": chain.signal, **chain.inputs})
                parts = Blocks(context, text, chain.inputs).signal(chain.signal, [*cuts, SAMPLES - sum(cuts)])
                self.assert_close(joined(parts, expected, chain.text), expected, chain.text)
                checked += 1
        self.assertGreater(checked, 5)
