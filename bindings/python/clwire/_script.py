"""What formulas and streams share: a text, and binding its inputs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from ctypes import c_double
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._array import BOOL, Array, dense, upload
from ._context import Context
from ._errors import FormulaError
from ._native import Object, library

Input = ArrayLike | Array
# A number is bound as such, and all else is an array.
Prepared = float | NDArray[Any] | Array

BYTES = np.dtype("u1")
READY, NUMBERS = (float, Array), (int, np.integer, np.floating, np.bool_)


def prepared(inputs: Mapping[str, Input], context: Context) -> dict[str, Prepared]:
    """A complex number has the precision of the other inputs, and an integer that a double would round is I64."""
    ready: dict[str, Prepared] = {}
    complex_numbers = []
    for name, value in inputs.items():
        if isinstance(value, READY):
            ready[name] = value
        elif isinstance(value, NUMBERS) and abs(float(value)) < 2**53:
            ready[name] = float(value)
        elif type(value) is complex:
            complex_numbers.append(name)
        else:
            ready[name] = dense(value, context, name)
    for name in complex_numbers:
        in_double = any(not isinstance(each, float) and each.dtype.char in "dD" for each in ready.values())
        ready[name] = np.asarray(inputs[name], "c16" if in_double else "c8")
    return ready


def booleans_among(inputs: Mapping[str, Prepared]) -> set[str]:
    return {name for name, value in inputs.items() if not isinstance(value, float) and value.dtype is BOOL}


class Script(Object):
    """The library takes Booleans as bytes, so a line before the text makes truth values of them."""

    def __init__(self, context: Context, text: str, booleans: Iterable[str]) -> None:
        self.context, self.text, self.booleans = context, text, set(booleans)
        heading = "; ".join(f"{name} = {name} != 0" for name in self.booleans if name.isidentifier())
        self.full_text = f"{heading}\n{text.removeprefix(chr(0xFEFF))}" if heading else text
        self._bound: dict[str, Array] = {}
        self._uploaded: dict[str, Array] = {}

    def bind(self, inputs: Mapping[str, Prepared]) -> None:
        """The device's copy of a NumPy array is kept, and takes the next one of that type and shape."""
        for name, value in inputs.items():
            if isinstance(value, float):
                self.context.perform(library.clw_set_number, self.handle, name.encode(), c_double(value))
                self._bound.pop(name, None)
                continue
            if (value.dtype is BOOL) != (name in self.booleans):
                raise TypeError(f"{name} is {value.dtype}, but must be Boolean in every call or in none")
            array = value if isinstance(value, Array) else self._copy_of(name, value)
            if self._bound.get(name) is not array:
                self.context.perform(library.clw_set_array, self.handle, name.encode(), array.handle)
                self._bound[name] = array

    def forget_arrays(self) -> None:
        self._bound.clear()
        self._uploaded.clear()

    def dtype_of(self, result: int, stored: np.dtype[Any]) -> np.dtype[Any]:
        is_truth = stored is BYTES and _native.text_of("get_text", self.handle, "truths")[result : result + 1] == "1"
        return BOOL if is_truth else stored

    def place(self, error: FormulaError) -> None:
        """Makes the error one of the caller's own text."""
        if self.full_text is not self.text:
            error.message = re.sub(r"(?<=line )\d+(?=, column)", lambda line: str(int(line[0]) - 1), error.message)
        error.text = self.text

    def _copy_of(self, name: str, values: NDArray[Any]) -> Array:
        array = self._uploaded.get(name)
        if array is not None and array.shape == values.shape and array.dtype is values.dtype:
            array.write(values)
            return array
        self._uploaded[name] = upload(self.context, values)
        return self._uploaded[name]


def compiled(context: Context, text: str, booleans: Iterable[str] = ()) -> Script:
    script = Script(context, text, booleans)
    try:
        script.handle = _native.create("formula_create", context.handle, script.full_text)
    except FormulaError as error:
        script.place(error)
        raise
    return script
