"""Every formula of docs/recipes.md, on several channels and as a stream."""

import re
from pathlib import Path

import numpy as np
from reference import noise
from streaming import StreamCase, joined, open_stream, random_cuts, whole

from clwire import IQ16

PAGE = (Path(__file__).parents[2] / "docs/recipes.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## (.*)\n\n```\n([^`]*)```", PAGE, re.MULTILINE))
random = np.random.default_rng(8)


class Recipes(StreamCase):
    def results(self, title, name, signal, inputs, names, longest, axis=-1, channels=None):
        """Of the whole signal, and of its blocks. `channels` picks the signal of the result's last channel."""
        text = RECIPES[title]
        expected = whole(self.context, text, {name: signal, **inputs}, names)
        alone = whole(self.context, text, {name: signal[channels or -1], **inputs}, names)
        for all_channels, one in zip(expected, alone, strict=True):
            self.assert_close(all_channels[-1], one.reshape(all_channels[-1].shape), title, 1e-4)
        stream = open_stream(self.context, text, signal, longest, inputs, axis, names, input_name=name)
        return expected, self.run_signal(stream, signal, random_cuts(random, signal.shape[axis], longest), axis)

    def test_each_has_a_test(self):
        self.assertEqual(len(RECIPES), len([name for name in dir(self) if name.startswith("test_")]) - 1)

    def test_tomography(self):
        inputs = {name: noise(random, "f4", (1024,)) for name in ("background", "phase")}
        inputs |= {"positions": np.linspace(0, 1023, 1024, dtype="f4") ** 0.99, "black_db": -20, "levels_per_db": 5}
        raw = noise(random, "u2", (2, 20, 1024))
        (depth,), (parts,) = self.results("Optical coherence tomography", "raw", raw, inputs, ["depth"], 8, axis=1)
        self.assert_close(joined(parts, depth), depth)

    def test_analyser(self):
        iq = noise(random, IQ16, (2, 6000))
        names = ["held", "persistence"]
        expected, parts = self.results("Real-time spectrum analyser", "iq", iq, {}, names, 1500)
        self.assert_close(parts[0][-1], expected[0])
        # A level at the edge of a bin may round either way.
        np.testing.assert_array_equal(parts[1][-1].sum(-1), expected[1].sum(-1))
        self.assertLess(np.abs(parts[1][-1] - expected[1]).sum(), 1e-3 * expected[1].sum())

    def test_transfer_function(self):
        x = noise(random, "f4", (3, 6000))
        expected, parts = self.results("Transfer function and coherence", "x", x, {}, ["H"], 1500, channels=[0, 2])
        self.assert_close(parts[0][-1], expected[0])

    def test_bearing(self):
        x = noise(random, "f4", (2, 45000))
        inputs = {"rate": 25600, "centre": 4200, "width": 3000, "averages": 2}
        expected, parts = self.results("Envelope spectrum of a bearing", "x", x, inputs, ["envelope", "lines"], 6000)
        self.assertEqual(expected[1].shape, (2, 2, 8193))
        for wanted, blocks in zip(expected, parts, strict=True):
            self.assert_close(joined(blocks, wanted), wanted, tolerance=1e-4)

    def test_pulse_heights(self):
        """The last pulse's record reaches past the signal's end, so only the flush counts it."""
        x = np.zeros((2, 900), "i2")
        x[0, 50::120], x[1, 95::100] = 700, 1200
        text, inputs = RECIPES["Pulse heights"], {"level": 100}
        (counts,) = whole(self.context, text, {"x": x, **inputs})
        self.assertEqual((counts[700 // 8], counts[1200 // 8], counts.sum()), (8, 9, 17))
        stream = open_stream(self.context, text, x, 64, inputs)
        self.assert_close(self.run_signal(stream, x, random_cuts(random, 900, 64))[0][-1], counts)

    def test_range_doppler(self):
        x, chirp = noise(random, "c8", (5, 16, 64)), np.exp(0.4j * np.arange(8) ** 2).astype("c8")
        x[1:4, :, 20:28] += 2 * chirp
        text, inputs = RECIPES["Range-Doppler detections"], {"chirp": chirp, "margin_db": 13}
        names = ["speeds", "ranges", "levels_db"]
        self.assertEqual(
            [each.tolist() for each in whole(self.context, text, {"x": x, **inputs}, names[:2])], [[8] * 3, [20] * 3]
        )
        self.check_joined(text, x, 2, [[2, 0, 1, 2]], inputs, 0, names)

    def test_down_conversion(self):
        x = (
            2000 * np.cos(0.4 * np.pi * np.arange(9000) + np.sin(np.arange(2)[:, None] + np.arange(9000) / 300))
        ).astype("i2")
        inputs = {"rate": 100e6, "carrier": 20e6, "cutoff": 500e3}
        expected, parts = self.results("Digital down-conversion", "x", x, inputs, ["baseband", "hertz"], 1000)
        for wanted, blocks in zip(expected, parts, strict=True):
            # While the filter fills, the phase is that of almost nothing.
            self.assert_close(joined(blocks, wanted)[:, 8:], wanted[:, 8:], tolerance=1e-4)

    def test_music(self):
        true = np.array([[-20, 31], [5, 14]])
        steering = np.exp(1j * np.pi * np.arange(6)[:, None] * np.sin(np.deg2rad(true))[:, None])
        x = (steering @ noise(random, "c8", (2, 2, 1400)) + 0.03 * noise(random, "c8", (2, 6, 1400))).astype("c8")
        inputs = {"spacing": 0.5, "sources": 2, "degrees": np.arange(-60, 61, dtype="f4")}
        expected, parts = self.results("Directions of arrival by MUSIC", "x", x, inputs, ["powers", "directions"], 600)
        np.testing.assert_array_equal(expected[1], np.repeat(true[:, None], 5, 1))
        for wanted, blocks in zip(expected, parts, strict=True):
            self.assert_close(joined(blocks, wanted), wanted)
