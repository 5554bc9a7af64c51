"""The C API through ctypes, which lets other threads run during each call."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Sequence
from ctypes import byref, c_int32, c_uint32
from pathlib import Path
from typing import Any

from ._errors import FORMULA, Error, FormulaError

FOLDER = Path(__file__).parent / "native"
MOST_AXES, LONGEST_AXIS = 8, 2**31 - 1

library = ctypes.CDLL(
    os.environ.get("CLWIRE_LIBRARY") or str(FOLDER / ("clwire.dll" if sys.platform == "win32" else "libclwire.so.1"))
)


class Process:
    """A driver's threads do not survive a fork, and a call in the child would wait for them for ever."""

    has_device = False
    is_forked = False

    @classmethod
    def note_fork(cls) -> None:
        cls.is_forked = cls.has_device

    @classmethod
    def use_device(cls) -> None:
        if cls.is_forked:
            raise RuntimeError("OpenCL does not work after a fork; start processes by the method 'spawn'")
        cls.has_device = True


if sys.platform != "win32":
    os.register_at_fork(after_in_child=Process.note_fork)


def encoded(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"the text has a NUL character at position {text.index(chr(0))}")
    return text.encode()


def error_of(status: int) -> Error:
    return (FormulaError if status == FORMULA else Error)(text_of("error_message", status), status)


def call(name: str, *arguments: Any) -> None:
    """Calls clw_NAME. Handles and 32-bit integers are Python's own, and other numbers those of ctypes."""
    function = getattr(library, "clw_" + name)
    if status := function(*(encoded(each) if isinstance(each, str) else each for each in arguments)):
        raise error_of(status)


def create(name: str, *arguments: Any) -> int:
    handle = c_uint32()
    call(name, *arguments, byref(handle))
    return handle.value


def text_of(name: str, *subject: Any) -> str:
    length = c_int32()
    call(name + "_length", *subject, byref(length))
    # With room to spare, as a counter may gain a digit between the calls.
    text = ctypes.create_string_buffer(length.value + 64)
    call(name, *subject, text, len(text))
    return text.value.decode()


def property_of(kind: str, subject: int, name: str) -> float | str:
    """`kind` is "get" for an object, and "device" for a device."""
    number = ctypes.c_double()
    if getattr(library, f"clw_{kind}_number")(subject, encoded(name), byref(number)) != 0:
        return text_of(f"{kind}_text", subject, name)
    return int(number.value) if number.value.is_integer() else number.value


def lengths(shape: Sequence[int]) -> tuple[Any, int]:
    """A shape and its rank."""
    if max(shape, default=0) > LONGEST_AXIS:
        raise ValueError(f"the shape is {tuple(shape)}, and the limit of an axis is 2^31 - 1")
    return (c_int32 * max(len(shape), MOST_AXES))(*shape), len(shape)


def version() -> str:
    parts = c_int32(), c_int32(), c_int32()
    call("version", *map(byref, parts))
    return ".".join(str(part.value) for part in parts)


class Object:
    """Owns a handle of the C API."""

    handle = 0

    def close(self, release: Any = library.clw_release, process: type[Process] = Process) -> None:
        """Frees it now, and not when its last reference goes."""
        # The defaults keep what this needs alive while the interpreter ends.
        if not process.is_forked:
            release(self.handle)
        self.handle = 0

    __del__ = close

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a clwire.{type(self).__name__} lives on its device, and cannot be copied or pickled")

    def get_property(self, name: str) -> float | str:
        """An option, a property or a counter; "properties" lists them."""
        return property_of("get", self.handle, name)
