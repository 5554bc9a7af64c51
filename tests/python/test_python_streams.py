"""clwire.stream. tests/numpy has what a stream computes."""

import unittest

import numpy as np
from numpy.testing import assert_array_equal

import clwire
from clwire import stream

X = np.arange(200, dtype="i2").reshape(2, 100)
TEXT = "x[:, 1:] + x[:, :-1]"
JOINED = X[:, 1:] + X[:, :-1]


class Streams(unittest.TestCase):
    def test_any_iterable_in_any_cuts(self):
        blocks = np.split(X, [8, 8, 9, 60, 68], 1)
        for given in (blocks, iter(blocks), (block.astype(">i2") for block in blocks)):
            assert_array_equal(np.hstack(list(stream(TEXT, given))), JOINED)
        self.assertEqual(list(stream(TEXT, [])), [])

    def test_several_results_and_what_waited(self):
        text = 'y = convolve(x, taps, "same"); high = x > 50; y, high'
        for results in ("y, high", None):
            blocks = stream(text, np.split(X[0], 10), taps=np.ones(5, "f4"), results=results)
            y, high = map(np.concatenate, zip(*blocks))
            assert_array_equal(y, np.convolve(X[0], np.ones(5), "same"))
            assert_array_equal(high, X[0] > 50, strict=True)

    def test_a_longer_block_is_not_cut_where_that_would_show(self):
        blocks = np.split(X[0], [10])
        self.assertEqual(list(stream("max(x)", blocks)), [9, 99])
        self.assertEqual(list(stream("max(x)", iter(blocks), longest=90)), [9, 99])
        with self.assertRaisesRegex(ValueError, "give longest=90"):
            list(stream("max(x)", iter(blocks)))

    def test_a_bad_block_comes_after_the_results_before_it(self):
        for bad, error in ((X[:1, :8], ValueError), (X[:, :8] / 2, TypeError)):
            results = []
            with self.assertRaisesRegex(error, "a block has the"):
                results.extend(stream(TEXT, [X[:, :8], X[:, 8:16], bad]))
            assert_array_equal(np.hstack(results), JOINED[:, :15])

    def test_a_refusal_shows_its_place(self):
        with self.assertRaisesRegex(clwire.FormulaError, r"per_block.*\n    x - mean\(x\)\n {8}\^"):
            next(stream("x - mean(x)", [X[0]]))
        self.assertEqual(next(stream("x - mean(x)", [X[0, :2]], records=True)).tolist(), [-0.5, 0.5])

    def test_an_input_changes_while_it_runs(self):
        running = clwire.Stream("x * gain", "f4", [2], gain=1)
        for gain in (2, 3):
            running.set(gain=gain)
            running.push(np.float32([1, 2]))
        self.assertEqual([running.pop().tolist() for _ in range(2)], [[2, 4], [3, 6]])
