from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from ctypes import byref, c_double, c_int32, c_int64, c_uint32
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._array import BOOL, CODES, TYPES, Shape, dense, memory_of
from ._context import SLICE_MS, Device
from ._errors import FormulaError
from ._formula import context_for
from ._native import call, library
from ._results import Names, Wanted
from ._script import Input, Script, booleans_among, compiled, prepared


class Stream(Script):
    """A formula on block after block of a signal, for a loop that pushes and pops by itself. `stream` does both.

    `dtype` and `shape` are those of the longest block, which is the formula's input `block_name` and has time along
    `axis`. With `records`, each block stands alone. The stream holds `depth` blocks. The rest is as for `Formula`.
    """

    def __init__(
        self,
        text: str,
        dtype: DTypeLike,
        shape: Sequence[int],
        /,
        *,
        results: Names = None,
        device: Device = None,
        axis: int = -1,
        block_name: str = "x",
        records: bool = False,
        depth: int = 4,
        **inputs: Input,
    ) -> None:
        context = context_for(device, inputs.values())
        ready = prepared(inputs, context)
        self.dtype = dense(np.empty(0, dtype), context, "the block").dtype
        self.shape, self.axis, self.depth = tuple(shape), axis, depth
        self._wanted = Wanted(results, compiled(context, text))
        super().__init__(context, text, booleans_among(ready) | ({block_name} if self.dtype is BOOL else set()))
        block = block_name, CODES[self.dtype], *_native.lengths(self.shape), axis
        with self._placing_errors():
            # A stream takes over its context's options, and must not have the short timeout.
            with context.patient():
                self.handle = _native.create(
                    "stream_create",
                    byref(c_uint32(context.handle)),
                    1,
                    self.full_text,
                    *block,
                    ",".join(self._wanted.names),
                    depth,
                )
            call("set_text", self.handle, "blocks", "records" if records else "signal")
            self.set(**ready)
            call("stream_prepare", self.handle)

    def set(self, /, **inputs: Input) -> None:
        """Changes other inputs, from the next block on."""
        try:
            self.bind(prepared(inputs, self.context))
        finally:
            self.forget_arrays()  # the stream has copied them

    def push(self, block: ArrayLike) -> None:
        """Waits for room, and copies a block in."""
        values = self.conformed(block)
        memory = memory_of(values)
        with self._placing_errors():
            self.context.in_slices(lambda: library.clw_stream_push(self.handle, *memory, c_double(SLICE_MS)))

    def flush(self) -> None:
        """Ends the signal. What waited for later samples is one more result, and then `pop` gives None."""
        with self._placing_errors():
            call("stream_flush", self.handle)

    def pop(self) -> Any:
        """Waits for the next block's results, and takes them. At the end of a signal it gives None."""
        results, errors = [], []
        for index in range(len(self._wanted.names)):
            try:
                results.append(self._pop(index))
            except FormulaError as error:  # the block's other results go too, or the next would be out of step
                self.place(error)
                errors.append(error)
        if errors:
            raise errors[0]
        return None if results[0] is None else self._wanted.packed(results)

    def is_ready(self) -> bool:
        """Whether `pop` would return at once."""
        name = self._wanted.names[0].encode()
        return bool(library.clw_stream_peek(self.handle, name, c_double(0), None, None, None, None) == 0)

    def conformed(self, block: ArrayLike) -> NDArray[Any]:
        """The library sees only a block's bytes, so its type and its channels are checked here."""
        values = dense(block, self.context, "the block")
        channels = np.delete(self.shape, self.axis).tolist()
        if values.ndim != len(self.shape) or np.delete(values.shape, self.axis).tolist() != channels:
            raise ValueError(f"a block has the shape {values.shape}, but may differ from {self.shape} only in time")
        if values.size > 0 and not np.can_cast(values.dtype, self.dtype):
            raise TypeError(f"a block has the type {values.dtype}, which the stream's {self.dtype} does not hold")
        return values.astype(self.dtype, copy=False)

    def _pop(self, index: int) -> Any:
        name = self._wanted.names[index].encode()
        code, shape, rank, block = c_int32(), Shape(), c_int32(), c_int64()
        described = byref(code), shape, byref(rank), byref(block)
        self.context.in_slices(lambda: library.clw_stream_peek(self.handle, name, c_double(SLICE_MS), *described))
        values = np.empty(shape[: rank.value], self.dtype_of(index, TYPES[code.value]))
        call("stream_pop", self.handle, name, *memory_of(values), c_double(0), None, None, None, None)
        return None if block.value < 0 else values[()]

    @contextlib.contextmanager
    def _placing_errors(self) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            self.place(error)
            raise


def pieces_of(running: Stream, block: ArrayLike) -> list[NDArray[Any]]:
    """A block that is too long is cut, unless the results would show it."""
    values = running.conformed(block)
    length, longest = values.shape[running.axis], running.shape[running.axis]
    if length > longest and running.get_property("by_block"):
        raise ValueError(f"a block has {length} samples, and the stream has room for {longest}; give longest={length}")
    return np.split(values, range(longest, length, longest), running.axis) if length > longest else [values]


def stream(
    text: str, blocks: Iterable[ArrayLike], /, *, longest: int | None = None, axis: int = -1, **arguments: Any
) -> Iterator[Any]:
    """Yields each block's results, and at the end any that waited: `for y in stream("fir(x, taps)", blocks, taps=h)`.

    A block may have up to `longest` samples: by default, as many as the longest of a list, or else as the first.
    Later blocks are read while earlier ones are computed. The other arguments are those of `Stream`.
    """
    if longest is None and isinstance(blocks, Sequence):
        longest = max((np.shape(block)[axis] for block in blocks if np.ndim(block) > 0), default=None)
    running, held = None, 0
    try:
        for block in blocks:
            if running is None:
                first = np.asarray(block)
                if first.ndim == 0:
                    raise ValueError("a block is a single number; for one array, give a list that holds it")
                shape = list(first.shape)
                shape[axis] = max(longest or shape[axis], 1)
                running = Stream(text, first.dtype, shape, axis=axis, **arguments)
            for piece in pieces_of(running, block):
                running.push(piece)
                held += 1
                while held == running.depth or running.is_ready():
                    later, held = held - 1, 0  # nothing is to follow a result that fails
                    results, held = running.pop(), later
                    yield results
    except Exception:
        # What was computed before the mistake is not lost.
        for _ in range(held):
            assert running is not None
            yield running.pop()
        raise
    if running is not None:
        running.flush()
        while (results := running.pop()) is not None:
            yield results
