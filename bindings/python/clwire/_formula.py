from __future__ import annotations

import threading
from collections.abc import Iterable
from ctypes import c_uint32
from typing import Any

from . import _native
from ._array import Array, upload
from ._context import Context, Device, context_of
from ._errors import FormulaError
from ._native import library
from ._results import Names, Wanted, names_of
from ._script import Input, booleans_among, compiled, prepared

MOST_KEPT = 64


class Formula:
    """A formula to run again and again: `chain = Formula("gain * abs(rfft(x))", gain=2)`, then `chain(x=samples)`.

    `results` names what a call returns: a name, or several for a tuple. By default it is the last statement's value,
    which is a tuple if it has several results.
    Inputs that are given here serve every call that does not give them. A `state` lasts until `reset`.
    A pickled formula opens the same device where it is loaded, and its states start afresh.
    """

    def __init__(self, text: str, /, *, results: Names = None, device: Device = None, **inputs: Input) -> None:
        self.text, self.context = text, context_for(device, inputs.values())
        self._made_with = results, device if isinstance(device, str | int) else self.context
        self._script = compiled(self.context, text)
        self._wanted = Wanted(results, self._script)
        self._encoded_names = _native.encoded(",".join(self._wanted.names))
        self._results = c_uint32 * len(self._wanted.names)
        self._usual = {
            name: value if isinstance(value, float | Array) else upload(self.context, value)
            for name, value in prepared(inputs, self.context).items()
        }
        self._lock = threading.Lock()
        self._given: set[str] | None = None
        self._is_slow = False  # as a run is that waits for the length of a list

    def __call__(self, /, **inputs: Input) -> Any:
        """Gives NumPy arrays, or arrays on the device if this call is given one."""
        ready = prepared(inputs, self.context)
        stays = Array in map(type, ready.values())
        ready = self._usual | ready
        with self._lock:
            if ready.keys() != self._given:
                self._expect(ready)
            script, handles = self._script, self._results()
            try:
                script.bind(ready)
                arguments = script.handle, self._encoded_names, handles, len(handles)
                self._is_slow = self.context.perform(library.clw_formula_run, *arguments, is_slow=self._is_slow)
                arrays = [Array(self.context, handle) for handle in handles]
                for index, array in enumerate(arrays):
                    array.dtype = script.dtype_of(index, array.dtype)
                results = arrays if stays else [array.get()[()] for array in arrays]
            except FormulaError as error:
                script.place(error)
                raise
        return self._wanted.packed(results)

    def __repr__(self) -> str:
        return f"clwire.Formula({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        usual = {name: value if isinstance(value, float) else value.get() for name, value in self._usual.items()}
        return restored, (self.text, *self._made_with, usual)

    @property
    def inputs(self) -> list[str]:
        return [name for name in str(self._script.get_property("inputs")).split(",") if name]

    @property
    def members(self) -> list[str]:
        """What `results` can name within the latest call's tuples, such as "found.peaks" or "places.0"."""
        return [name for name in str(self._script.get_property("members")).split(",") if name]

    @property
    def plan(self) -> str:
        """The latest call's kernels, a line each."""
        return str(self._script.get_property("plan"))

    def reset(self) -> None:
        """Gives every `state` its first value again, and frees the device's copies of the latest call's inputs."""
        with self._lock:
            self.context.perform(library.clw_formula_reset, self._script.handle)
            self._script.forget_arrays()

    def _expect(self, inputs: dict[str, Any]) -> None:
        """The library keeps a binding, and would take it in the place of an input that is left out."""
        if missing := (self._given or set()) - inputs.keys():
            raise TypeError(f"this call lacks {', '.join(sorted(missing))}, which an earlier one gave")
        booleans = booleans_among(inputs).intersection(self.inputs)
        script = self._script if booleans <= self._script.booleans else compiled(self.context, self.text, booleans)
        script.bind(dict.fromkeys(inputs, 0.0))  # which refuses a wrong name
        self._script, self._given = script, set(inputs)


def restored(text: str, results: Names, device: Device, inputs: dict[str, Input]) -> Formula:
    return Formula(text, results=results, device=device, **inputs)


def context_for(device: Device, inputs: Iterable[Input]) -> Context:
    """Unless a device is named, that of an input which is on one."""
    return context_of(device if device is not None else next((x.context for x in inputs if isinstance(x, Array)), None))


def evaluate(text: str, /, *, results: Names = None, device: Device = None, **inputs: Input) -> Any:
    """Runs a formula once: `evaluate("gain * abs(rfft(x))", x=samples, gain=2)`. The arguments are as for `Formula`."""
    context = context_for(device, inputs.values())
    ready = prepared(inputs, context)
    names, gives_tuple = names_of(results)
    key = text, results is None, tuple(names), gives_tuple, frozenset(ready), frozenset(booleans_among(ready))
    # Taken out while it runs, so that another thread gets one of its own.
    formula = context.kept_formulas.pop(key, None) or Formula(text, results=results, device=context)
    try:
        return formula(**ready)
    finally:
        formula.reset()
        context.kept_formulas[key] = formula
        for oldest in list(context.kept_formulas)[:-MOST_KEPT]:
            context.kept_formulas.pop(oldest, None)
