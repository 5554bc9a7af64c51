"""Compares a stream with the same formula on whole arrays, which the other tests here compare with NumPy."""

import unittest

import numpy as np

from clwire import Context, Error, Formula, Stream

REFUSAL = r"line \d+, column \d+: .*(per_block|records|len\(\))"


def random_cuts(random, total, longest):
    """Lengths that add up to the total. Empty, one-sample and full blocks are all common."""
    cuts = []
    while sum(cuts) < total:
        length = random.choice([0, 1, longest, random.integers(longest + 1)], p=[0.15, 0.15, 0.3, 0.4])
        cuts.append(min(int(length), total - sum(cuts)))
    return cuts


def cut(signal, cuts, axis=-1):
    return np.split(signal, np.cumsum(cuts)[:-1], axis)


def taken_by(context, text, inputs):
    """Those of the inputs that the formula has."""
    return {name: inputs[name] for name in Formula(text, device=context).inputs if name in inputs}


def whole(context, text, inputs, names=("",)):
    return [
        np.asarray(each) for each in Formula(text, results=names, device=context)(**taken_by(context, text, inputs))
    ]


def open_stream(
    context, text, signal, longest, inputs=None, axis=-1, names=("",), records=False, input_name="x", list_room=0
):
    shape = list(signal.shape)
    shape[axis] = longest
    settings = {"results": names, "device": context, "axis": axis, "block_name": input_name, "records": records}
    others = taken_by(context, text, inputs or {})
    others.pop(input_name, None)
    return Stream(text, signal.dtype, shape, **settings, **others, list_room=list_room)


def results_of(stream, block):
    stream.push(block)
    return [np.asarray(each) for each in stream.pop()]


def programs_of(stream):
    return stream.get_property("programs_built") + stream.get_property("programs_loaded")


def joined(parts, like, story=""):
    """Along the one axis on which the parts can make up an array of that shape."""
    for axis in range(like.ndim):
        if all(np.delete(part.shape, axis).tolist() == np.delete(like.shape, axis).tolist() for part in parts):
            result = np.concatenate(parts, axis)
            if result.shape == like.shape:
                return result
    raise AssertionError(
        f"the shapes {[part.shape for part in parts[:9]]} and so on do not join to {like.shape}{story}"
    )


class StreamCase(unittest.TestCase):
    def setUp(self):
        self.context = Context()
        self.addCleanup(self.context.close)

    def assert_close(self, actual, expected, story="", tolerance=2e-5):
        """Relative to the greatest value, as a long filter's rounding is."""
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape), story)
        if expected.dtype.kind in "biu":
            np.testing.assert_array_equal(actual, expected, story)
        else:
            scale = np.max(np.abs(expected[np.isfinite(expected)]), initial=0)
            np.testing.assert_allclose(actual, expected, 0, tolerance * scale, err_msg=story)

    def run_signal(self, stream, signal, cuts, axis=-1, may_compile=False):
        """Gives each name's results, block by block."""
        programs = programs_of(stream)
        blocks = [results_of(stream, block) for block in cut(signal, cuts, axis)]
        stream.flush()
        left = [[np.asarray(each) for each in results] for results in iter(stream.pop, None)]
        self.assertLessEqual(len(left), 1)
        self.assertTrue(all(any(result.size for result in results) for results in left), "the flush left nothing")
        self.assertTrue(may_compile or programs_of(stream) == programs, "a block compiled")
        return list(zip(*blocks, *left))

    def check_joined(self, text, signal, longest, all_cuts, inputs=None, axis=-1, names=("",)):
        """One signal for each list of cuts, so the later ones show that a flush leaves nothing behind."""
        expected = whole(self.context, text, {"x": signal, **(inputs or {})}, names)
        stream = open_stream(self.context, text, signal, longest, inputs, axis, names, list_room=4096)
        for cuts in all_cuts:
            plan = stream.get_property("plan")
            story = f"\n{text}\non {signal.dtype} {signal.shape}, in blocks of {longest}: {cuts}\n{plan}"
            for parts, wanted in zip(self.run_signal(stream, signal, cuts, axis), expected, strict=True):
                self.assert_close(joined(parts, wanted, story), wanted, story)

    def check_each_block(self, text, signal, longest, cuts, inputs=None, records=False, may_compile=False):
        """Each block's result is that of the block alone; none, if the formula has none on it."""
        stream = open_stream(self.context, text, signal, longest, inputs, records=records)
        (results,) = self.run_signal(stream, signal, cuts, may_compile=may_compile)
        for block, actual in zip(cut(signal, cuts), results, strict=True):
            story = f"\n{text}\non {block.dtype} {block.shape}, of at most {longest}"
            if block.size == 0:
                self.assertEqual(actual.size, 0, story)
            else:
                self.assert_close(actual, whole(self.context, text, {"x": block, **(inputs or {})})[0], story)

    def check_refused(self, text, signal, longest, message=REFUSAL, **how):
        with self.assertRaisesRegex(Error, message, msg=text):
            open_stream(self.context, text, signal, longest, **how)
