"""Compares formulas with what NumPy and SciPy make of the same text, in both schedules."""

import unittest
import warnings

import numpy as np
from scipy import ndimage, signal

import clwire

CONTEXTS = {schedule: clwire.Context(schedule=schedule) for schedule in ("gpu", "cpu")}
ORACLES = vars(signal) | vars(ndimage) | vars(np) | {"np": np, "signal": signal, "ndimage": ndimage}


def noise(random, dtype, *shape):
    """Integers have many ties."""
    values = random.normal(size=(*shape, 2)).view("c16")[..., 0]
    kind = np.dtype(dtype).kind
    return (values if kind == "c" else values.real if kind == "f" else 20 * values.real + 128 * (kind == "u")).astype(
        dtype
    )


class BothSchedules(unittest.TestCase):
    def check(self, text, tolerance=0, oracle=None, **inputs):
        """Its names of one capital letter are the results. With a tolerance the oracle works in double."""
        known = dict(ORACLES)
        for name, x in inputs.items():
            known[name] = (
                x.astype(np.result_type(x, "f8"))
                if tolerance and isinstance(x, np.ndarray) and x.dtype.kind != "b"
                else x
            )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(oracle or text, known)
        names = [name for name in known if len(name) == 1 and name.isupper()]
        for schedule, context in CONTEXTS.items():
            shapes = [(x.dtype.name, x.shape) for x in inputs.values() if isinstance(x, np.ndarray)]
            with self.subTest(text, schedule=schedule, shapes=shapes):
                formula = clwire.Formula(text, results=names, device=context)
                for name, result in zip(names, formula(**inputs), strict=True):
                    wanted = np.asarray(known[name])
                    self.assertEqual(np.shape(result), wanted.shape, name)
                    if tolerance:
                        scale = np.max(np.abs(wanted[np.isfinite(wanted)]), initial=0)
                        np.testing.assert_allclose(result, wanted, 0, tolerance * scale, err_msg=name)
                    else:
                        np.testing.assert_array_equal(result, wanted, name)

    def check_refused(self, text, message, **inputs):
        with self.assertRaisesRegex(clwire.Error, message, msg=text):
            clwire.evaluate(text, **inputs)
