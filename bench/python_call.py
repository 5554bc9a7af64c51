"""What a repeated small Formula call costs beyond its calls of the C API.

usage: python bench/python_call.py [DEVICE]
"""

import statistics
import sys
import time
from collections.abc import Callable
from ctypes import byref, c_double, c_int64, c_uint32, c_void_p

import numpy as np

import clwire
from clwire._native import create, library

TEXT = "gain * abs(rfft(x))"


def microseconds(call: Callable[[], object], count: int = 500) -> float:
    start = time.perf_counter()
    for _ in range(count):
        call()
    return 1e6 * (time.perf_counter() - start) / count


def main(device: str = "") -> None:
    context = clwire.Context(device)
    x, y = np.random.default_rng(0).normal(size=256).astype("f4"), np.empty(129, "f4")
    formula = clwire.Formula(TEXT, device=context)

    array, bare, result = clwire.to_device(x, context), create("formula_create", context.handle, TEXT), c_uint32()
    library.clw_set_array(bare, b"x", array.handle)
    source, target = ((c_void_p(each.ctypes.data), c_int64(each.nbytes)) for each in (x, y))
    gain, results = c_double(2), byref(result)

    def by_c() -> None:
        library.clw_array_write(array.handle, *source)
        library.clw_set_number(bare, b"gain", gain)
        library.clw_formula_run(bare, b"", results, 1)
        library.clw_array_read(result, *target)

    expected = formula(x=x, gain=2.0)  # which also compiles
    by_c()
    np.testing.assert_array_equal(y, expected)
    rounds = [(microseconds(by_c), microseconds(lambda: formula(x=x, gain=2.0))) for _ in range(21)]
    own, whole = map(statistics.median, zip(*rounds))
    print(f"four C calls {own:.1f} µs, a Formula call {whole:.1f} µs: {whole - own:.1f} µs more")


if __name__ == "__main__":
    main(*sys.argv[1:])
