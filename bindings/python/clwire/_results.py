"""Which of a formula's results a call asks for, and the tuples in which it gets them."""

from __future__ import annotations

import collections
import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ._script import Script

Names = str | Sequence[str] | None


def names_of(results: Names) -> tuple[list[str], bool]:
    """The names, and whether the caller is to get a tuple."""
    names = (results or "").split(",") if results is None or isinstance(results, str) else list(results)
    if not names:
        raise ValueError("results has no name; use None for the value of the last statement")
    return names, len(names) > 1 or not isinstance(results, str | None)


@functools.lru_cache(256)
def named_tuple(fields: tuple[str, ...]) -> Any:
    """Its instances can be unpickled by a process that has not made this type."""
    make: Any = collections.namedtuple
    made = make("results", fields, rename=True)
    made.__reduce__ = lambda values: (tuple_of, (fields, tuple(values)))
    return made


def tuple_of(fields: tuple[str, ...], values: Iterable[Any]) -> Any:
    """Fields that are numbers make a plain tuple."""
    return tuple(values) if fields[0].isdigit() else named_tuple(fields)(*values)


class Wanted:
    """The results that are named, or else those of the formula's last statement."""

    def __init__(self, results: Names, formula: Script) -> None:
        parts = str(formula.get_property("parts")) if results is None else ""
        self.names, self._is_tuple = names_of(parts or results)
        self._fields = tuple(name.removeprefix(".") for name in self.names) if parts else ()

    def packed(self, values: list[Any]) -> Any:
        if self._fields:
            return tuple_of(self._fields, values)
        return tuple(values) if self._is_tuple else values[0]
