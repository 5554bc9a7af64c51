"""Runs every example of the catalogue, and checks what it says of each function in a stream."""

import ast
import re

import numpy as np
from streaming import StreamCase, open_stream, random_cuts, whole

from clwire._catalogue import catalogue

FUNCTIONS = catalogue()
random = np.random.default_rng(14)
SIGNAL = random.uniform(-0.9, 0.9, 120).astype("f4")
CUTS = random_cuts(random, len(SIGNAL), 16)


def on_signal(behaviour):
    """The last lines of the examples that take a plain signal x."""
    examples = (function["example"].splitlines() for function in FUNCTIONS.values() if function["stream"] == behaviour)
    return [lines[-1] for lines in examples if len(lines) > 1 and "[[" not in lines[0]]


def in_groups(items, size):
    return [items[first : first + size] for first in range(0, len(items), size)]


class Everyday(StreamCase):
    def test_every_example_gives_its_result(self):
        """Several share a kernel, each as complex values with its shape after them."""
        for group in in_groups(list(FUNCTIONS.values()), 16):
            text, expected = "", []
            for i, function in enumerate(group):
                *before, last = function["example"].splitlines()
                result = np.array(ast.literal_eval(function["example_result"]))
                text += "\n".join([*before, f"r = array({last})\n"])
                text += f"r{i} = concatenate((reshape(complex64(r), -1), array(r.shape)))\n"
                expected.append(np.concatenate([result.ravel(), result.shape]))
            (actual,) = whole(
                self.context, text + f"concatenate(({', '.join(f'r{i}' for i in range(len(group)))},))", {}
            )
            self.assertEqual(len(actual), sum(map(len, expected)), text)
            for function, wanted, found in zip(group, expected, np.split(actual, np.cumsum(list(map(len, expected))))):
                smallest = 1e-5 if np.any(wanted == 0) else 0
                np.testing.assert_allclose(found, wanted, 5e-4, smallest, err_msg=function["example"])

    def test_what_is_said_to_be_refused_is(self):
        self.assertIn("hilbert(x)", on_signal("refused"))
        for example in on_signal("refused"):
            name = example.split("(")[0]
            cure = re.escape(FUNCTIONS[name]["stream_help"].split(",")[0])
            self.check_refused(f"y = {example}", SIGNAL, 16, rf"line 1, column 5: {name}: .*{cure}.*per_block")


class Full(StreamCase):
    def test_what_is_said_to_run_in_time_does(self):
        for example in on_signal("pointwise") + on_signal("continuous"):
            with self.subTest(example):
                self.check_joined(example, SIGNAL, 16, [CUTS])

    def test_what_is_said_to_be_per_block_is(self):
        areas = self.run_signal(open_stream(self.context, "trapezoid(x)", SIGNAL, 16), SIGNAL[:30], [16, 5, 9])[0]
        self.assertAlmostEqual(sum(map(np.sum, areas)), np.trapezoid(SIGNAL[:30]), 4)
        for example in sorted(set(on_signal("per block")) - {"trapezoid(x)"}):
            with self.subTest(example):
                cuts = [16, 5, 16, 8] if example.startswith(("len", "var", "std")) else [16, 5, 0, 2, 16]
                self.check_each_block(example, SIGNAL[: sum(cuts)], 16, cuts)
