"""The catalogue's functions as Python's."""

import ast
import inspect
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import clwire
from clwire import _catalogue

PACKAGE = Path(clwire.__file__).parent
X = np.int16([[3, -1, 4, 1], [5, 9, -2, 6]])


class Functions(unittest.TestCase):
    def test_each_has_its_signature_and_help(self):
        for name, entry in _catalogue.catalogue().items():
            function = getattr(clwire, name)
            arguments = [line.split("=")[0] for line in entry["arguments"].splitlines() if line != "*"]
            self.assertEqual(list(inspect.signature(function).parameters), [*arguments, "device"])
            self.assertIn(entry["example_result"], function.__doc__)
        self.assertEqual(str(inspect.signature(clwire.uniform)), "(low=0, high=1, *, size, seed=0, device=None)")
        self.assertEqual(str(inspect.signature(clwire.gradient)), "(f, spacing=1.0, *, axis=None, device=None)")

    def test_the_stub_is_the_catalogue(self):
        stub = subprocess.check_output([sys.executable, "-B", PACKAGE.parent / "write_stub.py"], text=True)
        ast.parse(stub)
        self.assertTrue(stub == (PACKAGE / "functions.pyi").read_text(), "build the target `generated`")

    def test_arguments_of_every_kind(self):
        assert_array_equal(clwire.maximum(X, 2), np.maximum(X, 2), strict=True)
        assert_array_equal(clwire.sum(X, axis=(0, np.int64(1)), keepdims=True), [[25]])
        assert_array_equal(clwire.concatenate((X, X[:1])), np.concatenate((X, X[:1])), strict=True)
        assert_array_equal(clwire.astype(X, np.float32), np.float32(X), strict=True)
        assert_array_equal(clwire.pad(X[0], 1, mode="edge"), np.pad(X[0], 1, mode="edge"))
        assert_allclose(clwire.fir(X, [0.5, 0.25])[:, 1:], X[:, 1:] / 2 + X[:, :-1] / 4)
        assert_allclose(clwire.spectrum(X, window="rectangle")[:, 0, 0], X.mean(1) ** 2)
        self.assertIsInstance(clwire.maximum(clwire.to_device(X), 2), clwire.Array)

    def test_a_text_stays_a_text(self):
        with self.assertRaisesRegex(ValueError, "not the name of any choice"):
            clwire.pad(X, 1, mode='edge") * pad(1, 1, "edge')

    def test_a_missing_argument_is_named(self):
        with self.assertRaisesRegex(TypeError, r"fir\(x, taps.*'taps'"):
            clwire.fir(X)

    def test_several_results_have_names(self):
        definition = "def ends(x):\n    low = min(x)\n    high = max(x)\n    return low, high\n"
        entry = _catalogue.catalogue()["abs"] | {"results": "low,high"}
        with mock.patch.object(_catalogue, "evaluate", lambda text, **rest: clwire.evaluate(definition + text, **rest)):
            self.assertEqual(_catalogue.function_of("ends", entry)(X)._asdict(), {"low": -2, "high": 9})
