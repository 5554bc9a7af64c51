"""The spectra that have SciPy's names, against SciPy in double, and in streams."""

import warnings

import numpy as np
import scipy.signal
from streaming import StreamCase, cut, open_stream, random_cuts, whole

from clwire import Error

random = np.random.default_rng(21)
X = random.normal(size=(3, 700)) + 5
INPUTS = {
    "x": X,
    "y": scipy.signal.lfilter([1, 0.5], [1, -0.3], X) + random.normal(size=X.shape),
    "z": X[0] + 1j * X[1],
    "counts": np.int16(X * 1000),
    "single": np.float32(X),
    "w": scipy.signal.windows.tukey(64),
    "Z": scipy.signal.stft(X, nperseg=64)[2] * random.uniform(size=(33, 23)),
}


class Case(StreamCase):
    def check(self, *calls):
        """Each call is as SciPy takes it."""
        for call in calls:
            with self.subTest(call), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                exact = {name: array.astype(np.result_type(array, "f8")) for name, array in INPUTS.items()}
                expected = eval(call, vars(scipy.signal) | exact)
                expected = expected if isinstance(expected, tuple) else (expected,)
                if call.startswith("istft"):  # SciPy counts its times along the first axis, wherever they run
                    samples = max(expected[1].shape)
                    expected = np.arange(samples) * expected[0][1], expected[1]
                names = [f"r{i}" for i in range(len(expected))]
                actual = whole(self.context, f"{', '.join(names)} = signal.{call}", INPUTS, names)
                for ours, theirs in zip(actual, expected, strict=True):
                    self.assertEqual(ours.shape, theirs.shape)
                    tolerance = 1e4 if ours.real.dtype == "f8" else 50
                    np.testing.assert_allclose(
                        ours, theirs, 0, tolerance * np.finfo(ours.dtype).eps * abs(theirs).max()
                    )


class Everyday(Case):
    def test_the_defaults(self):
        self.check("welch(x, 1000)", "csd(x, y, 1000)", "coherence(x, y, 1000)", "stft(x, 1000)", "istft(Z, 1000)")

    def test_a_window_with_a_name_of_scipy_is_that_window_or_is_refused(self):
        built = "boxcar hann hamming blackman blackmanharris nuttall flattop bartlett barthann bohman"
        for name in built.split():
            self.check(f"welch(single[0], window='{name}', nperseg=21)")
            taps = whole(self.context, f"float64(firwin(8, 0.3, window='{name}'))", {})[0]
            np.testing.assert_allclose(taps, scipy.signal.firwin(8, 0.3, window=name), atol=1e-8, err_msg=name)
        for name in ("parzen", "triang", "triangle", "tukey"):
            with self.assertRaisesRegex(Error, f"{name} is not built"):
                whole(self.context, f"welch(x, window='{name}').Pxx", INPUTS)

    def test_a_zoom(self):
        self.check("zoom_fft(x, [100, 150], 33, fs=1000)")

    def test_mistakes_are_named(self):
        for text, message in [
            ("welch(x, average='mode').f", "average is .*mode"),
            ("welch(x, noverlap=256).f", "noverlap is 256"),
            ("welch(x, nfft=100).f", "nfft is 100"),
            ("welch(x, window=w, nperseg=32).f", "a frame has 32"),
            ("welch(x, window='hanz').f", "no window `hanz`"),
            ("welch(x, detrend='cubic').f", "detrend is .*cubic"),
            ("welch(x, 0).f", "fs is 0"),
            ("stft(x, boundary='wrap').f", "boundary is .*wrap"),
            ("zoom_fft(x, [1, 2, 3])", "fn is"),
            ("overlap_add(x, 701)", "hop is 701"),
            ("frequency_response(x, y).h1", "frame is 1024"),
            ("frequency_response(x, y[:, 1:], 64).h1", "the same number of samples"),
            ("_taper('hann', 4)", "there is no function `_taper`"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(Error, message):
                whole(self.context, text, INPUTS)


class Full(Case):
    def test_welch(self):
        self.check(
            "welch(single, 8, ('kaiser', 7), 100, 30, 128, 'linear', scaling='spectrum')",
            "welch(counts, window='flattop', nperseg=101, detrend=False)",
            "welch(x.T, window=w, axis=0, return_onesided=False)",
            "welch(z, window='blackmanharris')",
            "welch(x[0, :100])",
            "welch(x, nperseg=64, average='median')",
            "welch(x[0], window=[1, 2, 2, 1])",
        )

    def test_two_signals(self):
        self.check(
            "csd(x[0], y, nperseg=64)",
            "csd(z[:300], x[0])",
            "csd(x, y, nperseg=100, average='median')",
            "csd(x.T, y.T, axis=0, scaling='spectrum')",
            "coherence(z, z * y[0], 2, 'hamming', 50, 10, 64)",
            "coherence(x, y, nperseg=64, detrend=False)",
        )

    def test_stft(self):
        self.check(
            "stft(single, 5, nperseg=33, noverlap=20, nfft=40, detrend='constant', scaling='psd')",
            "stft(x.T, nperseg=64, boundary=None, padded=False, axis=0)",
            "stft(z, nperseg=64, boundary='even')",
            "stft(counts, nperseg=64, boundary='odd')",
            "stft(x, nperseg=64, boundary='constant', return_onesided=False)",
        )

    def test_istft(self):
        self.check(
            "istft(Z, 3, 'hamming', noverlap=45, boundary=False, scaling='psd')",
            "istft(Z, nperseg=65)",
            "istft(Z, nperseg=50, nfft=64, window='boxcar', noverlap=0)",
            "istft(Z[0], input_onesided=False)",
            "istft(Z.T, time_axis=0, freq_axis=1)",
        )

    def test_zoom_fft(self):
        self.check("zoom_fft(z, 0.3)", "zoom_fft(single.T, [-0.2, 0.7], 1000, endpoint=True, axis=0)")

    def test_frequency_response(self):
        x, y = INPUTS["x"][0], INPUTS["y"]
        names = ["r.h1", "r.h2", "r.coherence"]
        h1, h2, coherence = whole(self.context, "r = frequency_response(x[0], y, 64, 16, hamming)", INPUTS, names)
        settings = {"window": "hamming", "nperseg": 64, "noverlap": 48, "detrend": False}
        xx, xy, yx, yy = (scipy.signal.csd(a, b, **settings)[1] for a in (x, y) for b in (x, y))
        np.testing.assert_allclose(h1, xy / xx, 1e-9)
        np.testing.assert_allclose(h2, yy / yx, 1e-9)
        np.testing.assert_allclose(coherence, scipy.signal.coherence(x, y, **settings)[1], 1e-9)

    def test_what_runs_in_time(self):
        for text in [
            "stft(x, nperseg=32, noverlap=20).Zxx",
            "stft(x, 10, nperseg=32).t",
            "overlap_add(frames(x, 10, 4), 3)",
            "Z = stft(x, nperseg=32, noverlap=20).Zxx; istft(where(abs(Z) > 0.2, Z, 0), noverlap=20).x",
        ]:
            with self.subTest(text):
                self.check_joined(text, X, 100, [random_cuts(random, 700, 100) for _ in range(2)])
        self.check_refused("stft(x, boundary='even').Zxx", X, 100, "needs the whole signal")

    def test_welch_counts_its_frames_across_blocks(self):
        stream = open_stream(self.context, "welch(x, nperseg=64).Pxx", X, 300)
        ((short, first, second),) = self.run_signal(stream, X[:, :500], [50, 150, 300])
        self.assertEqual(short.size, 0)
        np.testing.assert_allclose(first, scipy.signal.welch(X[:, :200], nperseg=64)[1], 1e-9)
        np.testing.assert_allclose(second, scipy.signal.welch(X[:, 160:500], nperseg=64)[1], 1e-9)

    def test_a_blocks_value_of_an_stft_has_no_padding_of_its_own(self):
        stream = open_stream(self.context, "sum(abs(stft(x, nperseg=32).Zxx), -1)", X, 300)
        (sums,) = self.run_signal(stream, X, [300, 130, 270])
        np.testing.assert_allclose(sum(sums), abs(scipy.signal.stft(X, nperseg=32)[2]).sum(-1), 1e-9)

    def test_a_zoom_does_not_hide_that_its_frames_depend_on_the_blocks(self):
        self.check_refused("zoom_fft(frames(x - mean(x), 16), 0.5, 4)", X, 300)

    def test_a_zoom_is_of_each_block(self):
        stream = open_stream(self.context, "zoom_fft(x, [0.1, 0.3], 20)", X, 300)
        (results,) = self.run_signal(stream, X, [300, 130, 270])
        for block, actual in zip(cut(X, [300, 130, 270]), results, strict=True):
            np.testing.assert_allclose(actual, scipy.signal.zoom_fft(block, [0.1, 0.3], 20), 1e-8)
