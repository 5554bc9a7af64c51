"""The built library and command, which CLWIRE_LIBRARY and CLWIRE_COMMAND name."""

import ctypes
import os
import re
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KERNEL_HEADER_NAMES = set(re.findall(r"(?i)\bclw_\w+", (ROOT / "cl/clwire.cl").read_text(encoding="utf-8")))
LIBRARY = ctypes.CDLL(os.environ["CLWIRE_LIBRARY"])


def text(function, *arguments):
    buffer = ctypes.create_string_buffer(1 << 16)
    assert function(*arguments, buffer, len(buffer)) == 0
    return buffer.value.decode()


def attempt(name, *arguments):
    """The handle that clw_NAME makes, and the message if it fails."""
    handle = ctypes.c_uint32()
    encoded = (argument.encode() if isinstance(argument, str) else argument for argument in arguments)
    status = getattr(LIBRARY, "clw_" + name)(*encoded, ctypes.byref(handle))
    return handle, text(LIBRARY.clw_error_message, status) if status else ""


def create(name, *arguments):
    handle, message = attempt(name, *arguments)
    assert not message, message
    return handle


@cache
def context():
    return create("open", "")


@cache
def flags():
    """Of each subcommand."""

    def names(pattern, *subcommand):
        printed = subprocess.check_output([os.environ["CLWIRE_COMMAND"], *subcommand, "--help"], text=True)
        return re.findall(pattern, printed, re.MULTILINE)

    return {name: names(r"^  (?:-\w,)?(--[\w-]+)", name) for name in names(r"^  ([a-z]\w+) ")}
