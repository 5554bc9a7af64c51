"""Makes a Python function of each function in the library's catalogue."""

from __future__ import annotations

import ast
import collections
import inspect
import math
import textwrap
from collections.abc import Callable
from inspect import Parameter
from typing import Any

import numpy as np

from ._context import Device
from ._formula import evaluate
from ._native import text_of
from ._script import Input

LONGEST_LITERAL = 64  # a longer list is an array
DEVICE = Parameter("device", Parameter.KEYWORD_ONLY, default=None)
# The argument and its value with which a function of several results gives one array, as NumPy's does.
ONE_RESULT = {"svd": ("compute_uv", False), "qr": ("mode", "r")}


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
    """From an argument that has no default, though one before it has, all take keywords only."""
    parameters: list[Parameter] = []
    by_keyword = False
    for line in entry["arguments"].splitlines():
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


def function_of(name: str, entry: dict[str, str]) -> Callable[..., Any]:
    signature = signature_of(entry)
    fields = entry["results"].split(",") if entry["results"] else []
    named: Any = collections.namedtuple(name, fields) if fields else None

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
        has_one = not fields or ONE_RESULT.get(name) in [item for item in given.items() if np.isscalar(item[1])]
        results = None if has_one else [f"result.{field}" for field in fields]
        values = evaluate(f"result = {name}({call})", results=results, device=device, **inputs)
        return values if has_one else named(*values)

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
