"""The type of every result."""

import itertools

import numpy as np
from reference import FormulaCase, noise
from test_manual import COMPLEX, INPUTS, REAL, listed
from values import is_integer

from clwire import IQ16, Formula
from clwire._array import TYPES

DOUBLES = {"a": "f8", "b": "f8", "z": "c16"}

ANY_TYPES = listed("""
    p + q; p - q; p * q; p / q; p ** q; p == q; where(p != 0, p, q); concatenate((p, q)); p + 1; p * 2; p * 0.5; p * 1j
    p * gain; abs(p); abs2(p); square(p); sqrt(p); real(p); angle(p); p * linspace(0, 1, 3); sum(p, 1); mean(p, 1)
    var(p, 1); cumsum(p, 1); diff(p); fft(p); irfft(p); complex64(p) + q; spectrum(p); resample(p, [0.5])
    fir(p, [1, 2])
""")
REAL_TYPES = listed("""
    p // q; p % q; p < q; minimum(p, q); clip(p, 0, 1); hypot(p, q); floor(p); sign(p); max(p, 1); argmax(p, 1); rfft(p)
    hilbert(p); histogram(p, 4, 0, 1); float32(p) + q; float64(p) + q
""")
INTEGER_TYPES = listed("p << 1; p >> 1; p & 1; p | p; p ^ p; ~p; -p")


class Everyday(FormulaCase):
    def check_types(self, first, second, options=None):
        """Arrays without rows have a type and a shape, and need no kernel."""
        real = all(dtype.kind != "c" and dtype != IQ16 for dtype in (first, second))
        expressions = ANY_TYPES + REAL_TYPES * real + INTEGER_TYPES * is_integer(first)
        names = [f"r{i}" for i in range(len(expressions))]
        text = "\n".join(f"{name} = {expression}" for name, expression in zip(names, expressions))
        with self.subTest(f"{first}, {second}"):
            self.check(text, {"p": np.zeros((0, 3), first), "q": np.zeros((0, 3), second), "gain": 2}, names, options)

    def test_types_of_results(self):
        for first, second in itertools.product(TYPES.values(), repeat=2):
            self.check_types(first, second)

    def test_types_under_the_option_precision(self):
        for first, choice in itertools.product(TYPES.values(), ("single", "double")):
            self.check_types(first, np.dtype("f8" if choice == "single" else "f4"), {"precision": choice})

    def test_integers_are_compared_exactly_with_numbers(self):
        """Against Python's own comparison of an int with a float, which is exact."""
        pairs = ("p {} c", "c {} p", "p {} 16777217.0", "-1 {} p")
        rows = [pair.format(op) for pair in pairs for op in ("<", "<=", ">", ">=", "==", "!=")]
        edges = [0, 2**24 + 1, 2**31 - 1, 2**53, 2**63, 2**64]
        numbers = [sign * (edge + part) for edge in edges for part in (0.0, 0.5) for sign in (1, -1)]
        near = {sign * edge + step for edge in edges for step in (-1, 0, 1) for sign in (1, -1)}
        for dtype in ("i4", "i8", "u8"):
            values = sorted(p for p in near if np.iinfo(dtype).min <= p <= np.iinfo(dtype).max)
            formula = Formula(f"stack(({', '.join(rows)}))", p=np.array(values, dtype))
            for c in [*numbers, float("inf"), float("-inf"), float("nan")]:
                expected = [[eval(row, {"p": p, "c": c}) for p in values] for row in rows]
                self.assertEqual(formula(c=c).tolist(), expected, f"{dtype} against {c}")


class Full(FormulaCase):
    def test_functions_in_double(self):
        random = np.random.default_rng(4)
        inputs = INPUTS | {name: noise(random, dtype, INPUTS[name].shape) for name, dtype in DOUBLES.items()}
        for rows in (REAL, COMPLEX):
            with self.subTest(rows[0]):
                self.check_rows(rows, inputs, options={"precision": "double"})
