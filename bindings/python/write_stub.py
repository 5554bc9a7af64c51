"""Prints clwire/functions.pyi, from the library's catalogue."""

from clwire._catalogue import catalogue, fields_of, signature_of

HEADING = """\
# Written from the library's catalogue by the build's target `generated`.
from collections.abc import Sequence as _Sequence
from typing import Any as _Any, NamedTuple as _NamedTuple, TypeAlias as _TypeAlias
from numpy.typing import DTypeLike as _DTypeLike
from ._context import Device as _Device
from ._script import Input as _Input
_Argument: _TypeAlias = _Input | _Sequence[_Input] | _DTypeLike | None
"""


def stub_of(name: str, entry: dict[str, str]) -> str:
    parameters = []
    for each in signature_of(entry).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        annotation = "_Device" if each.name == "device" else "_Argument"
        parameters.append(f"{each.name}: {annotation}{'' if each.default is each.empty else ' = ...'}")
    fields = "".join(f"    {field}: _Any\n" for field in fields_of(entry))
    result = f"_{name.title()}" if fields else "_Any"
    declaration = f"class {result}(_NamedTuple):\n{fields}" if fields else ""
    return f"{declaration}def {name}({', '.join(parameters)}) -> {result}:\n    {entry['help']!r}\n"


if __name__ == "__main__":
    print(HEADING + "".join(stub_of(name, entry) for name, entry in catalogue().items()), end="")
