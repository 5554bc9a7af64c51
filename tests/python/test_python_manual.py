"""Runs the Python samples of the manual, one after the other. A comment after `print` is what that must print."""

import contextlib
import io
import re
import unittest
from pathlib import Path

import matplotlib.pyplot as plt

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")


class Manual(unittest.TestCase):
    def test_samples(self):
        plt.switch_backend("svg")
        names = {}
        for sample in re.findall(r"^```python\n(.*?)^```", PAGE, re.S | re.M):
            with self.subTest(sample), contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(sample, names)
                self.assertEqual(printed.getvalue().splitlines(), re.findall(r"print\(.*\) +# (.*)", sample))
        hertz, decibels = plt.gca().lines[0].get_data()
        self.assertEqual(hertz[decibels.argmax()], 1000)
