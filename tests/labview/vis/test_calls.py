"""Calls of the library as the VIs' prototypes say, with the defaults that the VIs hold."""

import cmath
import math
import os
import random
import re
import unittest

from wrapper import Array, Error, manager, names, wrapper

POINTS, CHANNELS = 16, 3
JOB = re.compile(r"(spectrum|matrix_product|(?:inverse_)?(?:real_)?fft)_(\w+)_([12])d")
# One of each job. The others cost a compile each.
EVERYDAY_JOBS = (
    "spectrum_sgl_1d", "spectrum_sgl_2d", "fft_dbl_1d", "fft_csg_1d", "inverse_fft_cdb_1d", "real_fft_u16_2d",
    "inverse_real_fft_csg_2d", "matrix_product_sgl_2d",
)  # fmt: skip


def run(name, /, **inputs):
    outputs = wrapper(name)(**inputs)
    assert outputs["error_out"] == Error(), outputs["error_out"]
    return outputs


def noise(element, *shape):
    draw = random.Random(1).randrange
    is_complex = element in ("csg", "cdb")
    return Array(shape, [complex(draw(100), draw(100)) if is_complex else draw(100) for _ in range(math.prod(shape))])


def rows_of(array):
    width = array.shape[-1]
    return [array.values[start : start + width] for start in range(0, len(array.values), width)]


def dft(row, sign=-1):
    turns = sign * 2j * math.pi / len(row)
    return [sum(x * cmath.exp(turns * (k * n % len(row))) for n, x in enumerate(row)) for k in range(len(row))]


def inverse(row):
    return [x / len(row) for x in dft(row, 1)]


def hanning_power(row):
    window = [0.5 - 0.5 * math.cos(2 * math.pi * n / len(row)) for n in range(len(row))]
    power = [abs(x / sum(window)) ** 2 for x in dft([w * x for w, x in zip(window, row)])]
    if isinstance(row[0], complex):
        return power
    return [power[0], *(2 * x for x in power[1 : POINTS // 2]), power[POINTS // 2]]


def real_signal(bins):
    return [x.real for x in inverse(bins + [x.conjugate() for x in bins[-2:0:-1]])]


TRANSFORMS = {
    "spectrum": hanning_power,
    "fft": dft,
    "inverse_fft": inverse,
    "real_fft": lambda row: dft(row)[: POINTS // 2 + 1],
    "inverse_real_fft": real_signal,
}


class Calls(unittest.TestCase):
    def tearDown(self):
        manager().manager_run_cleanups(None)  # as when the VI stops

    def check_job(self, name):
        job, element, rank = JOB.fullmatch(name).groups()
        channels = (CHANNELS,) * (int(rank) - 1)
        data = noise(element, *channels, POINTS // 2 + 1 if job == "inverse_real_fft" else POINTS)
        if job == "matrix_product":
            b = noise(element, POINTS, 2)
            result = run(name, a=data, b=b)["product"]
            rows = [[sum(x * y for x, y in zip(row, column)) for column in zip(*rows_of(b))] for row in rows_of(data)]
        else:
            outputs = run(name, samples=data) if job == "spectrum" else run(name, input=data)
            result = outputs["spectrum" if job == "spectrum" else "output"]
            rows = list(map(TRANSFORMS[job], rows_of(data)))
            if job == "spectrum":
                self.assertEqual(outputs["df"], 1 / POINTS)
        self.assertEqual(result.shape, (*channels, len(rows[0])))
        expected = [x for row in rows for x in row]
        error = math.hypot(*(abs(x - y) for x, y in zip(result.values, expected))) / math.hypot(*map(abs, expected))
        # 2 eps log2 N, twice that for a power, and as much again for the reference
        self.assertLess(error, 32 * (2**-52 if element in ("dbl", "cdb") else 2**-23))

    def test_the_one_node_jobs(self):
        for name in filter(JOB.fullmatch, names()) if "CLWIRE_EVERY_JOB" in os.environ else EVERYDAY_JOBS:
            with self.subTest(name):
                self.check_job(name)

    def test_arrays_of_each_type_and_rank_come_back(self):
        context = run("open")["context"]
        writers = [name for name in names() if name.startswith("array_write_")]
        self.assertEqual(len(writers), 36)
        for name in writers:
            element, rank = name.split("_")[2:]
            data = noise(element, *(2, 3, 4)[: int(rank[0])])
            array = run(name, context=context, data=data)["array_out"]
            self.assertEqual(run(name.replace("write", "read"), array=array)["data"], data, name)

    def test_strings_go_both_ways(self):
        context = run("open")["context"]
        run("set_text", object=context, name="precision", value="double")
        self.assertEqual(run("get_text", object=context, name="precision")["text"], "double")

    def test_a_failure_reaches_error_out(self):
        error = wrapper("finish")(context=12345)["error_out"]
        self.assertEqual((error.status, error.code), (True, -8601))
        self.assertIn("12345", error.source)

    def test_every_vi_passes_an_incoming_error_on(self):
        error = Error(True, 42, "upstream")
        for name in names():
            self.assertEqual(wrapper(name)(error_in=error)["error_out"], error, name)
