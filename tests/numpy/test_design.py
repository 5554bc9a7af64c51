"""The designs of filters against SciPy's, on seeded random settings."""

import unittest

import numpy as np
from scipy import signal

import clwire

CONTEXT = clwire.Context(precision="double")
BANDS = ["lowpass", "highpass", "bandpass", "bandstop"]
FAMILIES = ["butter(N, Wn", "cheby1(N, rp, Wn", "cheby2(N, rs, Wn", "ellip(N, rp, rs, Wn", "bessel(N, Wn"]
random = np.random.default_rng(19)


def both(call, **numbers):
    """Our results and SciPy's, each as one flat array."""
    expected = eval("signal." + call, {"signal": signal}, numbers)
    parts = expected if isinstance(expected, tuple) else [expected]
    names = [f"r{i}" for i in range(len(parts))]
    results = clwire.evaluate(f"{', '.join(names)} = signal.{call}", results=names, device=CONTEXT, **numbers)
    assert list(map(np.shape, results)) == list(map(np.shape, parts)), call
    return results, parts


def drawn_call(family, order, band, rest):
    edges = np.sort(random.uniform(20, 480, 2)).round(3).tolist()
    settings = {"N": order, "rp": round(random.uniform(0.01, 3), 3), "rs": round(random.uniform(20, 110), 2)}
    settings["Wn"] = edges if band.startswith("band") else edges[random.integers(2)]
    name, names = family.split("(")
    return f"{name}({', '.join(str(settings[each]) for each in names.split(', '))}, '{band}', fs=1000, {rest})"


class Design(unittest.TestCase):
    def check(self, call, tolerance=1e-11, **numbers):
        for ours, theirs in zip(*both(call, **numbers), strict=True):
            np.testing.assert_allclose(ours, theirs, tolerance, tolerance * np.abs(theirs).max(), err_msg=call)

    def test_every_family_band_and_form(self):
        for family in FAMILIES:
            for band in BANDS:
                for order in (1, 2, 3, 5, 8, 11):
                    norm = f", norm='{random.choice(['phase', 'delay', 'mag'])}'" if "bessel" in family else ""
                    self.check(drawn_call(family, order, band, "output='sos'" + norm), 1e-8)
                self.check(drawn_call(family, 4, band, "output='ba'"), 1e-9)
                ours, theirs = both(drawn_call(family, 5, band, "output='zpk'"))
                np.testing.assert_allclose(ours[2], theirs[2], 1e-9)
                for found, wanted in zip(ours[:2], theirs[:2], strict=True):
                    self.assertLess(np.abs(found[:, None] - wanted).min(0).max(), 1e-9)

    def test_the_highest_orders(self):
        self.check("butter(32, [0.001, 0.002], 'bandpass', output='sos')", 1e-9)
        self.check("bessel(20, 0.01, output='sos')", 1e-8)

    def test_notches(self):
        self.check("iirnotch(f, 30, fs=8000)", f=50)
        self.check("iirnotch(0.9, 2)")

    def test_windowed_filters(self):
        for arguments in [
            "1, 0.3",
            "30, 0.3, window='hann'",
            "31, 100, pass_zero=False, fs=1000, window='nuttall'",
            "64, [0.2, 0.5], pass_zero='bandpass', window=('kaiser', 8.6)",
            "101, [0.1, 0.2, 0.6, 0.8], scale=False, window='blackmanharris'",
            "55, 200, width=30, fs=1000",
            "9, 0.5, window='bartlett'",
        ]:
            self.check(f"firwin({arguments})")
        self.check("kaiserord(65, 0.05)")
        self.check("kaiser_beta(35)")

    def test_responses(self):
        b, a = signal.ellip(5, 1, 40, 0.3)
        for arguments in ("worN=7", "worN=8, whole=True, fs=100", "worN=5, include_nyquist=True", "worN=[1, 2.5]"):
            self.check(f"freqz(b, a, {arguments})", b=b, a=a)
        self.check("sosfreqz(sos, 9, fs=48000)", sos=signal.tf2sos(b, a))
        self.check("tf2sos(b, a)", 1e-9, b=b, a=a)

    def test_figures_from_scipys_own_tests(self):
        """From scipy/signal/tests, where the notch is MATLAB's. Analogue designs take the bilinear transform."""
        notch = clwire.iirnotch(0.06, 30)
        np.testing.assert_allclose(notch, [[0.99686824, -1.9584219, 0.99686824], [1, -1.9584219, 0.99373647]], 1e-8)
        for design, edges, of_s in [
            ("butter(4, w, 'bandpass')", [100, 300], [522.6251859505511, 2.565685424949238e5, 6.794127417357160e7]),
            ("cheby1(5, 0.9, w, 'stop')", [210, 310], [463.0555945694342, 4.039266454794788e5, 1.338060988610237e8]),
            ("cheby2(5, 20, w, 'stop')", [2010, 2100], [184.9550755473371, 2.113222918998538e7, 3.125114149732283e9]),
            ("ellip(5, 1, 40, w, 'stop')", [201, 240], [133.7266601804649, 2.486725353510667e5, 2.628059713728125e7]),
        ]:
            w = 2 / np.pi * np.arctan(np.divide(edges, 1000))
            poles = clwire.evaluate(design.replace(")", ", output='zpk').p"), w=w, device=CONTEXT)
            analogue = np.poly(1000 * (poles - 1) / (poles + 1)).real
            np.testing.assert_allclose(analogue[1:4], of_s, 1e-4 if "ellip" in design else 1e-12)
        np.testing.assert_allclose(clwire.savgol_filter([1.0, 2, 1], 3, 1, mode="mirror"), np.divide([5, 4, 5], 3))
        np.testing.assert_allclose(clwire.lfilter([1, -1], [0.5, -0.5], np.arange(6.0)), 2 * np.arange(6), atol=1e-14)

    def test_a_result_keeps_its_digits(self):
        np.testing.assert_allclose(clwire.butter(8, 1e-4, output="sos"), signal.butter(8, 1e-4, output="sos"), 1e-12)

    def test_mistakes_name_the_values_and_the_cure(self):
        for call, message in [
            ("butter(4, 600, fs=1000)", "600.*Nyquist, which is 500.*lower it"),
            ("butter(4, 600)", "600.*fs="),
            ("butter(4, [0.3, 0.2], 'bandpass')", "0.3 and 0.2.*lower first"),
            ("butter(4, [0.2, 0.3])", 'one cut-off.*btype="bandpass"'),
            ("butter(12, 0.001)", '0.001.*unstable.*output="sos"'),
            ("butter(33, 0.1)", "33.*limit is 32"),
            ("butter(2, 0.1, analog=True)", "analog"),
            ("ellip(4, 40, 1, 0.1)", "rp is 40 and rs 1"),
            ("cheby1(4, -1, 0.1)", "-1 dB"),
            ("butter(2, nan)", "nan"),
            ("firwin(30, 0.2, pass_zero=False)", "30.*odd"),
            ("iirnotch(0.5, 0)", "Q is 0"),
        ]:
            with (
                self.subTest(call),
                self.assertRaisesRegex(clwire.FormulaError if "33" not in call else clwire.Error, "line 1.*" + message),
            ):
                clwire.evaluate(f"r = {call}\n0", device=CONTEXT)
