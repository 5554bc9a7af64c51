"""evaluate, Formula, and arrays on the device."""

import copy
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_array_equal

import clwire
from clwire import Formula, evaluate, to_device

X = np.arange(12, dtype="f4").reshape(3, 4)


class Inputs(unittest.TestCase):
    def test_any_array_gives_what_its_plain_copy_does(self):
        double = Formula("x + x")
        unaligned = np.frombuffer(b"." + X.tobytes(), "f4", offset=1)
        for x in (X.T, X[::-1, 1::2], X.astype(">f4"), np.broadcast_to(X[0], (2, 4)), unaligned, X.astype("f2"), X[:0]):
            assert_array_equal(double(x=x), np.float32(x) * 2, strict=True)
        assert_array_equal(double(x=[[1.5], [2]]), [[3.0], [4.0]], strict=True)
        assert_array_equal(double(x=np.array(2, "f4")), np.float32(4), strict=True)

    def test_numbers(self):
        for number in (2, 2.0, np.int8(2), np.float32(2)):
            assert_array_equal(evaluate("x * g", x=X, g=number), X * 2, strict=True)
        assert_array_equal(evaluate("x * g", x=X, g=2j), X * 2j, strict=True)
        start = 1700000000123456789
        self.assertEqual(evaluate("t - start", t=[start + 21], start=start).tolist(), [21])

    def test_booleans_go_in_and_come_out(self):
        inverse, count = evaluate("a = ~m; n = sum(m)", m=X > 4, results="a, n")
        assert_array_equal(inverse, X <= 4, strict=True)
        self.assertEqual(count, 7)
        on_device = evaluate("x > 4", x=to_device(X))
        assert_array_equal(evaluate("~m", m=on_device).get(), X <= 4, strict=True)
        self.assertEqual(evaluate("~m", m=np.uint8([1])).tolist(), [254])

    def test_what_would_be_misread_is_refused(self):
        for x, error, part in [
            (np.ma.masked_greater(X, 4), ValueError, "x has masked"),
            (["1"], TypeError, "x has the type <U1"),
            (None, TypeError, "x has the type object"),
            (np.zeros(2, "M8[s]"), TypeError, "datetime64"),
            (np.zeros((2**32 + 1, 0), "u1"), ValueError, "limit of an axis"),
            (np.zeros((1,) * 9), clwire.Error, "rank"),
        ]:
            with self.subTest(part), self.assertRaisesRegex(error, part):
                evaluate("x", x=x)
        with self.assertRaisesRegex(ValueError, "NUL"):
            evaluate("x\0 * 2", x=X)

    def test_an_earlier_call_does_not_stand_in_for_a_missing_input(self):
        formula = Formula("x * g + offset", g=2)
        with self.assertRaisesRegex(clwire.Error, "did you mean `offset`"):
            formula(x=X, ofset=1)
        assert_array_equal(formula(x=X, g=3, offset=1), X * 3 + 1)
        assert_array_equal(formula(x=X, offset=1), X * 2 + 1)
        with self.assertRaisesRegex(TypeError, "lacks offset"):
            formula(x=X)


class Results(unittest.TestCase):
    def test_names(self):
        text = "def both(v):\n    low = min(v)\n    high = max(v)\n    return low, high\nends = both(x)\nx.size"
        self.assertEqual(evaluate(text, x=X), 12)
        self.assertEqual(evaluate(text, x=X, results="ends.high"), 11)
        self.assertEqual(evaluate(text, x=X, results=["ends.high"]), (11,))

    def test_a_last_statement_with_several_results_gives_a_tuple(self):
        own = "def both(v):\n    low = max(v); row = v[0]\n    return low, row\n"
        chosen = "def both(v):\n    a = max(v); b = v[0]\n    if v.ndim > 1: return a, b\n    return b, a\n"
        for text, fields in [
            ("top = max(x); row = x[0]\ntop, row", ("top", "row")),
            ("top, row = max(x), x[0]", ("top", "row")),
            (own + "found = both(x)\nfound", ("low", "row")),
            (chosen + "both(x)", None),
            ("_, _ = max(x), x[0]", None),
            ("max(x), x[0]", None),
        ]:
            with self.subTest(text):
                results = pickle.loads(pickle.dumps(evaluate(text, x=X)))
                self.assertEqual((results[0], results[1].tolist()), (11, [0, 1, 2, 3]))
                self.assertEqual(getattr(results, "_fields", None), fields)
        self.assertEqual(evaluate("first, second, third = x", x=X).third.tolist(), [8, 9, 10, 11])
        spectra = evaluate("welch(x)", x=X)
        self.assertEqual((spectra.f.shape, spectra.Pxx.shape), ((3,), (3, 3)))

    def test_a_state_lasts_in_a_formula_and_not_in_evaluate(self):
        text = "state total = 0.0; total += sum(x)"
        formula = Formula(text)
        self.assertEqual([formula(x=X), formula(x=X), evaluate(text, x=X), evaluate(text, x=X)], [66, 132, 66, 66])

    def test_arrays_stay_on_the_device(self):
        with clwire.Context() as context:
            x = to_device(X, context)
            y = evaluate("x + x", x=evaluate("x + x", x=x))
            self.assertIsInstance(y, clwire.Array)
            for index in (np.s_[1:], np.s_[..., ::-2], np.s_[5:, :], np.s_[2::-1, ..., 1:3], np.s_[:: 2**40]):
                assert_array_equal(np.asarray(y[index].T), (X * 4)[index].T, strict=True)
            x[:1].set(np.float32(7))
            self.assertEqual(x.get()[:2, 0].tolist(), [7, 4])

    def test_threads_share_a_formula(self):
        formula = Formula("x + x")
        with ThreadPoolExecutor(4) as pool:
            for i, result in enumerate(pool.map(lambda i: formula(x=X + i) + evaluate("x + x", x=X * i), range(400))):
                assert_array_equal(result, 2 * (X + i + X * i))


class Errors(unittest.TestCase):
    def caught(self, text, **inputs):
        with self.assertRaises(clwire.FormulaError) as caught:
            evaluate(text, **inputs)
        return pickle.loads(pickle.dumps(caught.exception))

    def test_the_place_is_shown(self):
        error = self.caught("µ = 1\r\ny = µ + sqtr(x)", x=X)
        self.assertEqual((error.status, error.line, error.column), (-8608, 2, 9))
        self.assertEqual(str(error), f"{error.message}\n    y = µ + sqtr(x)\n            ^")
        self.assertIn("did you mean `sqrt`", error.message)

    def test_the_advice_is_in_terms_of_python(self):
        self.assertIn("`gain` has no value: give it as a keyword argument", self.caught("x * gain", x=X).message)

    def test_also_beside_booleans_and_from_the_device(self):
        self.assertEqual(self.caught("y = m\ny + x", m=np.ones(5, bool), x=X).line, 2)
        self.assertIn("\n    y = x[i]\n", str(self.caught("y = x[i]", x=X, i=[7])))


class Pickling(unittest.TestCase):
    def test_a_formula_takes_its_inputs_and_options_along(self):
        formula = Formula("y = x * w * g", results=["y"], device=clwire.Context(precision="double"), w=X[1], g=2)
        for twin in (pickle.loads(pickle.dumps(formula)), copy.deepcopy(formula)):
            assert_array_equal(twin(x=X)[0], np.float64(X * X[1] * 2), strict=True)

    def test_an_array_says_that_it_cannot(self):
        with self.assertRaisesRegex(TypeError, "lives on its device"):
            copy.copy(to_device(X))
