from __future__ import annotations

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from ctypes import byref, c_double, c_int32
from typing import Any

from . import _native
from ._errors import TIMEOUT, Error
from ._native import Object, Process, call, library

# Python sees Ctrl-C only between calls, so no wait in C lasts longer than this.
SLICE_MS = 50.0


def devices() -> list[dict[str, float | str]]:
    """The properties of each OpenCL device, in the order of their indices."""
    Process.use_device()
    count = c_int32()
    call("device_count", byref(count))
    return [
        {
            name: _native.property_of("device", device, name)
            for name in _native.text_of("device_text", device, "properties").split(",")
        }
        for device in range(count.value)
    ]


class Context(Object):
    """A queue on one device, with its options: `Context("gpu", precision="single", fft_backend="native")`.

    `device` is "" for the best, "gpu", "cpu", an index, or part of a name.
    """

    def __init__(self, device: str | int = "", **options: str | float) -> None:
        Process.use_device()
        self.handle = _native.create("open", str(device))
        self._made_with = device, options
        for name, value in options.items():
            call("set_text", self.handle, name.replace("_backend", ".backend"), str(value))
        has_fp64 = _native.property_of("device", int(self.get_property("device")), "fp64")
        self.narrows_on_host = self.get_property("precision") == "single" and not has_fp64
        self._timeout_ms = float(self.get_property("timeout_ms"))
        self.kept_formulas: dict[object, Any] = {}  # the latest of `evaluate`, with their plans
        self._patience = threading.Lock()
        self._set_timeout(SLICE_MS)

    def __enter__(self) -> Context:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        device, options = self._made_with
        return shared_context, (device, tuple(options.items()))

    def finish(self) -> None:
        """Waits until all queued work has ended."""
        self.in_slices(lambda: library.clw_finish(self.handle))

    def in_slices(self, wait: Callable[[], int]) -> None:
        """Repeats a wait of one slice, up to the option timeout_ms."""
        start = time.monotonic()
        while (status := wait()) == TIMEOUT:
            if 0 <= self._timeout_ms <= 1000 * (time.monotonic() - start):
                raise Error(f"the device was still busy after {self._timeout_ms:g} ms (the option timeout_ms)", status)
        if status != 0:
            raise _native.error_of(status)

    def perform(self, function: Callable[..., int], *arguments: Any, is_slow: bool = False) -> bool:
        """Calls a function that may wait for the device, and tells whether that took more than a slice.

        One that timed out has changed nothing. One that `is_slow` waits for work of its own, so no slice would do.
        """
        if Process.is_forked:
            Process.use_device()
        status = TIMEOUT if is_slow else function(*arguments)
        if status == 0:
            return False
        if status != TIMEOUT:
            raise _native.error_of(status)
        self.finish()
        start = time.monotonic()
        self._perform_aside(function, arguments)
        return 1000 * (time.monotonic() - start) > SLICE_MS / 2

    def _perform_aside(self, function: Callable[..., int], arguments: tuple[Any, ...]) -> None:
        """In a thread of its own, so that Ctrl-C can cancel it."""

        def work() -> None:
            with self.patient():
                if status := function(*arguments):
                    raise _native.error_of(status)

        with futures.ThreadPoolExecutor(1) as pool:
            done = pool.submit(work)
            try:
                while not futures.wait([done], SLICE_MS / 1000).done:
                    pass
            finally:
                if not done.done():
                    call("cancel", self.handle)
            done.result()

    @contextlib.contextmanager
    def patient(self) -> Iterator[None]:
        """Within this, waits are not cut into slices."""
        with self._patience:
            try:
                self._set_timeout(self._timeout_ms)
                yield
            finally:
                self._set_timeout(SLICE_MS)

    def _set_timeout(self, milliseconds: float) -> None:
        call("set_number", self.handle, "timeout_ms", c_double(milliseconds))


Device = Context | str | int | None


@functools.cache
def shared_context(device: str | int, options: tuple[tuple[str, str | float], ...] = ()) -> Context:
    return Context(device, **dict(options))


def context_of(device: Device) -> Context:
    """All that name a device in the same way share a context."""
    return device if isinstance(device, Context) else shared_context("" if device is None else device, ())
