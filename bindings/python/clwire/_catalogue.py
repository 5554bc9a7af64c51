"""Makes a Python function of each function in the library's catalogue."""

from __future__ import annotations

import ast
import inspect
import math
import textwrap
from collections.abc import Callable
from inspect import Parameter
from typing import Any

import numpy as np

from ._array import Array
from ._context import Device
from ._formula import MOST_KEPT, Formula, context_for, evaluate
from ._native import text_of
from ._results import tuple_of
from ._script import Input

LONGEST_LITERAL = 64  # a longer list is an array
VARYING_RESULTS = "..."  # the arguments decide them
DEVICE = Parameter("device", Parameter.KEYWORD_ONLY, default=None)

known_members: dict[tuple[str, tuple[int, ...]], list[str]] = {}


def catalogue() -> dict[str, dict[str, str]]:
    """Each function's properties, by its name."""
    names = text_of("function_text", "", "names").split(",")
    properties = text_of("function_text", names[0], "properties").split(",")
    return {name: {each: text_of("function_text", name, each) for each in properties} for name in names}


def default_of(written: str) -> Any:
    """The name of a window or a scale is a text."""
    try:
        return ast.literal_eval(written)
    except ValueError:
        return math.nan if written == "nan" else written


def signature_of(entry: dict[str, str]) -> inspect.Signature:
    """After a *, and from an argument that has no default though one before it has, all take keywords only."""
    parameters: list[Parameter] = []
    by_keyword = False
    for line in entry["arguments"].splitlines():
        if line == "*":
            by_keyword = True
            continue
        name, _, default = line.partition("=")
        by_keyword = by_keyword or (not default and any(each.default is not each.empty for each in parameters))
        kind = Parameter.KEYWORD_ONLY if by_keyword else Parameter.POSITIONAL_OR_KEYWORD
        parameters.append(Parameter(name, kind, default=default_of(default) if default else Parameter.empty))
    return inspect.Signature([*parameters, DEVICE])


def spelled(value: Any, name: str, inputs: dict[str, Input]) -> str:
    """An argument in the formula's text. Arrays and floating numbers are added to the inputs."""
    if isinstance(value, np.integer | np.bool_):
        value = value.item()
    if value is None or (isinstance(value, int) and abs(value) <= 2**53):
        return repr(value)
    if isinstance(value, type | np.dtype):
        value = np.dtype(value).name
    if isinstance(value, str):
        if not value.isidentifier():
            raise ValueError(f"{name} is {value!r}, which is not the name of any choice")
        return f'"{value}"'
    if isinstance(value, tuple | list) and (
        len(value) <= LONGEST_LITERAL or np.ndim(value[0]) > 0 and name == "arrays"
    ):
        items = [literal_of(item) or spelled(item, f"{name}_{i}", inputs) for i, item in enumerate(value)]
        return f"[{', '.join(items)}]"
    inputs[name] = value
    return name


def literal_of(item: Any) -> str:
    """Floating numbers in a list make one table if they are written out."""
    return repr(float(item)) if isinstance(item, float) else ""


def fields_of(entry: dict[str, str]) -> list[str]:
    return [] if entry["results"] in ("", VARYING_RESULTS) else entry["results"].split(",")


def nested(paths: list[list[str]], values: list[Any], is_outermost: bool = True) -> Any:
    """Numbered parts make a tuple. Named ones make a named tuple, and within that a dictionary, as SciPy's do."""
    if not paths[0]:
        return values[0]
    parts = {}
    for name in dict.fromkeys(path[0] for path in paths):
        own = [i for i, path in enumerate(paths) if path[0] == name]
        parts[name] = nested([paths[i][1:] for i in own], [values[i] for i in own], False)
    return tuple_of(tuple(parts), parts.values()) if is_outermost or paths[0][0].isdigit() else parts


def all_members(text: str, device: Device, inputs: dict[str, Input]) -> Any:
    """A first run, which computes nothing, tells the names of the members."""
    key = text, tuple(each.ndim if isinstance(each, Array) else np.ndim(each) for each in inputs.values())
    names = known_members.get(key)
    if names is None:
        formula = Formula(text + "\n0", device=context_for(device, inputs.values()))
        formula(**inputs)
        if len(known_members) >= MOST_KEPT:
            known_members.clear()
        names = known_members[key] = formula.members or ["result"]
    values = evaluate(text, results=names, device=device, **inputs)
    return nested([name.split(".")[1:] for name in names], list(values))


def function_of(name: str, entry: dict[str, str]) -> Callable[..., Any]:
    signature = signature_of(entry)
    fields = fields_of(entry)

    def function(*positional: Any, device: Device = None, **keywords: Any) -> Any:
        try:
            given = signature.bind(*positional, **keywords).arguments
        except TypeError as error:
            raise TypeError(f"{name}{signature}: {error}") from None
        inputs: dict[str, Any] = {}
        # An input's name hides a function's, so none may be that of the function called.
        call = ", ".join(
            f"{each}={spelled(value, each + '_' * (each == name), inputs)}" for each, value in given.items()
        )
        if entry["results"] == VARYING_RESULTS:
            return all_members(f"result = {name}({call})", device, inputs)
        return evaluate(f"{name}({call})", device=device, **inputs)

    function.__name__ = function.__qualname__ = name
    function.__module__ = "clwire.functions"
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__doc__ = "\n\n".join(
        [
            textwrap.fill(entry["help"] + (f" Its results: {', '.join(fields)}." if fields else "")),
            textwrap.fill(f"In a stream: {entry['stream']}. {entry['stream_help']}"),
            "In a formula:\n\n" + textwrap.indent(f"{entry['example']}  # {entry['example_result']}", "    "),
        ]
    )
    return function
