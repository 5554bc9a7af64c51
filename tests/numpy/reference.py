"""Evaluates a formula's text with Python's own parser and NumPy, and compares the library's results with that."""

import ast
import os
import re
import unittest

import numpy as np
from functions import FUNCTIONS
from signals import CONSTANTS
from values import (
    DOUBLE,
    SAMPLES,
    SINGLE,
    WIDE,
    WIDEST,
    Value,
    complex_type,
    is_integer,
    precision,
    real_type,
    value,
)

from clwire import IQ16, Context, Error, Formula, to_device


class Power(int):
    """The name is both a scale and a function."""

    __call__ = staticmethod(FUNCTIONS["power"])


BUILT_IN = FUNCTIONS | CONSTANTS | {"pi": np.pi, "e": np.e, "inf": np.inf, "nan": np.nan, "newaxis": None}
BUILT_IN["power"] = Power(CONSTANTS["power"])

np.seterr(all="ignore")


def noise(random, dtype, shape):
    """Floats within -2 and 2, and integers within -100 and 100."""
    dtype = np.dtype(dtype)
    if dtype == IQ16:
        return noise(random, "i2", (*shape, 2)).view(IQ16)[..., 0]
    if is_integer(dtype):
        return np.asarray(random.integers(0 if dtype.kind == "u" else -100, 101, shape)).astype(dtype)
    parts = random.uniform(-2, 2, (2, *shape))
    return np.asarray(parts[0] + 1j * parts[1] if dtype.kind == "c" else parts[0]).astype(dtype)


def input_value(values, forced):
    if not isinstance(values, np.ndarray):
        return float(values)
    if values.dtype == IQ16:
        values = (values["i"] + 1j * values["q"]).astype("c8")
    made_of = {4: WIDE, 8: WIDEST}.get(values.itemsize, SAMPLES) if is_integer(values.dtype) else SAMPLES
    given = Value(values, values.dtype, weak=made_of)
    if forced is None or is_integer(values.dtype):
        return given
    return given.converted(complex_type(forced) if given.is_complex else forced)


def evaluate(text, inputs, options=None):
    """Gives every name that the text assigns or reads."""
    forced = {"single": SINGLE, "double": DOUBLE}.get((options or {}).get("precision"))
    names = {name: input_value(values, forced) for name, values in inputs.items()}
    floats = {real_type(x.dtype) for x in names.values() if isinstance(x, Value) and not is_integer(x.dtype)}
    precision.default = forced if forced is not None else DOUBLE if DOUBLE in floats else SINGLE
    precision.longest = DOUBLE if forced is None else forced
    precision.coarsest = SINGLE if SINGLE in floats or "32(" in text or "complex64(" in text else precision.default
    exec(text, BUILT_IN | {"__builtins__": {}}, names)
    return names


def used_by(text, inputs):
    names = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    return {name: values for name, values in inputs.items() if name in names}


def tightness(expected):
    """The share of the elements whose bound is below a thousandth of the typical element."""
    finite = np.isfinite(expected.exact)
    typical = np.mean(np.abs(expected.exact[finite] * 1.0)) if finite.any() else 0
    return np.mean((expected.bound <= 1e-3 * typical) | ~finite) if expected.size else 1


def disagreement(actual, expected):
    """What is wrong with a result, or None."""
    dtype = expected.dtype
    if (actual.dtype, actual.shape) != (dtype, expected.shape):
        return f"is {actual.dtype} {actual.shape}, and should be {dtype} {expected.shape}"
    same = (actual == expected.exact) | (np.isnan(actual) & np.isnan(expected.exact))
    # The reference rounds in double as well.
    bound = expected.bound * (2 if real_type(dtype) == DOUBLE else 1)
    close = (bound > 0) & (np.abs(actual * 1.0 - expected.exact) <= bound) & np.isfinite(expected.exact)
    wrong = np.argwhere(~(same | close | (np.isinf(bound) & np.isfinite(expected.exact))))
    if len(wrong) == 0:
        return None
    at = tuple(map(int, wrong[0]))
    rows = f", in rows {np.unique(wrong[:, 0]).tolist()}" if actual.ndim > 1 else ""
    return f"has {actual[at]} at {at} for {expected.exact[at]} ± {bound[at]:.2g}; {len(wrong)} are wrong{rows}"


def describe(inputs):
    return ", ".join(
        f"{n}: {x.dtype} {x.shape}" if isinstance(x, np.ndarray) else f"{n} = {x}" for n, x in inputs.items()
    )


def is_refusal_of_broken_clfft(error, options):
    """scripts/test-runtime sets the variable for the runtimes on which a forced clFFT may be an error."""
    forced = (options or {}).get("fft.backend") == "clfft"
    return forced and "CLWIRE_BROKEN_CLFFT" in os.environ and re.search("does not compile|known-answer", str(error))


def as_view(values, context, random):
    """Puts the values within a larger array of junk, at random offsets and steps, with two axes swapped."""
    if values.ndim == 0 or values.size == 0:
        return to_device(values, context)
    a, b = (int(axis) for axis in random.integers(values.ndim, size=2))
    shape = values.swapaxes(a, b).shape
    steps = [int(random.choice([1, 1, 2, -1])) for _ in shape]
    whole = np.empty([length * abs(step) + 3 for length, step in zip(shape, steps)], values.dtype)
    whole.view(np.uint8)[...] = 0x7F
    starts = [int(random.integers(3)) + (length - 1 if step < 0 else 0) for length, step in zip(shape, steps)]
    view = to_device(whole, context)[tuple(slice(start, None, step) for start, step in zip(starts, steps))]
    view = view[tuple(map(slice, shape))].swapaxes(a, b)
    view.set(values)
    return view


class FormulaCase(unittest.TestCase):
    def check(self, text, inputs, names=("y",), options=None, views=None, again=None):
        """`views` is a source of randomness that turns the inputs into views. `again` are a second run's inputs."""
        inputs = used_by(text, inputs)
        story = f"\n{text}\nwith {describe(inputs)}; options {options}; {'views' if views else 'dense'}"
        with Context(**options or {}) as context:
            arrays = {
                name: as_view(values, context, views) if views else to_device(values, context)
                for name, values in inputs.items()
                if isinstance(values, np.ndarray)
            }
            try:
                formula = Formula(text, results=names, device=context)
                self.compare(formula, inputs | arrays, evaluate(text, inputs, options), names, story, 0.5)
                for name, array in arrays.items():
                    self.assertEqual(array.get().tobytes(), inputs[name].tobytes(), f"{name} was changed{story}")
                if again:
                    again = used_by(text, again)
                    for name, array in arrays.items():
                        array.set(again[name])
                    self.compare(formula, again | arrays, evaluate(text, again, options), names, story + "; again", 0)
            except Error as error:
                if is_refusal_of_broken_clfft(error, options):
                    return
                raise self.failureException(f"{error}{story}") from None

    def compare(self, formula, inputs, expected, names, story, least_tightness):
        faults = []
        for name, actual in zip(names, map(np.asarray, formula(**inputs))):
            wanted = value(expected[name])
            if wanted.is_literal and not is_integer(wanted.dtype):
                wanted = wanted.floating()
            self.assertGreaterEqual(tightness(wanted), least_tightness, f"the bounds of {name} say little{story}")
            if fault := disagreement(actual, wanted):
                faults.append(f"{name} {fault}")
        if faults:
            self.fail("\n".join(faults) + f"{story}\n{formula.plan}")

    def check_each(self, expressions, inputs, **how):
        """Each is a result of its own, and so costs at least one kernel."""
        for expression in expressions:
            with self.subTest(expression):
                self.check(f"y = {expression}", inputs, **how)

    def check_rows(self, expressions, inputs, **how):
        """Expressions of one shape, stacked so that they share a kernel."""
        rows = "".join(f"r{row} = {expression}\n" for row, expression in enumerate(expressions))
        self.check(rows + f"y = stack(({''.join(f'r{row}, ' for row in range(len(expressions)))}))", inputs, **how)

    def check_joined(self, expressions, inputs, **how):
        """Expressions of any shapes in one kernel. Each brings its shape along as numbers."""
        text = "".join(f"r{i} = {expression}\n" for i, expression in enumerate(expressions))
        ranks = evaluate(text, used_by(text, inputs), how.get("options"))
        sizes = [f"r{i}.ndim" for i in range(len(expressions))]
        sizes += [f"r{i}.shape[{axis}]" for i in range(len(expressions)) for axis in range(ranks[f"r{i}"].ndim)]
        parts = "".join(f"reshape(r{i}, -1), " for i in range(len(expressions)))
        text += f"y = concatenate(({parts}))\nsizes = array([{', '.join(sizes)}])"
        self.check(text, inputs, ("y", "sizes"), **how)
