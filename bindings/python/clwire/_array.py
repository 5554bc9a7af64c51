from __future__ import annotations

from ctypes import byref, c_char, c_int32, c_int64, c_uint32, c_void_p
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._context import Context, Device, context_of
from ._native import Object, library

IQ16 = np.dtype([("i", "i2"), ("q", "i2")])
BOOL = np.dtype(bool)
TYPES = {
    **{
        code: np.dtype(name)
        for code, name in enumerate(("i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"), 1)
    },
    12: np.dtype("c8"),
    13: np.dtype("c16"),
    32: IQ16,
}
CODES = {dtype: code for code, dtype in TYPES.items()} | {BOOL: 5}
IN_SINGLE = {np.dtype("f8"): np.dtype("f4"), np.dtype("c16"): np.dtype("c8")}
Shape, Start = c_int32 * _native.MOST_AXES, c_char * 0


def dense(values: ArrayLike, context: Context, name: str) -> NDArray[Any]:
    """Row-major, in this machine's byte order, and of a type that the device is to get."""
    array = np.asarray(values)
    if array is not values and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked elements, which would count as values; use its method filled()")
    dtype = array.dtype
    if dtype not in CODES:
        dtype = np.dtype("f4") if dtype.char == "e" else dtype.newbyteorder("=")
        if dtype not in CODES:
            raise TypeError(f"{name} has the type {array.dtype}; use integers, floating or complex values, or Booleans")
    return np.asarray(array, IN_SINGLE.get(dtype, dtype) if context.narrows_on_host else dtype, "C")


def memory_of(array: NDArray[Any]) -> tuple[Any, c_int64]:
    """Its address and size. The first way to the address is the quicker one."""
    buffer: Any = array  # NumPy's stubs call it a buffer only from Python 3.12 on
    return Start.from_buffer(buffer) if array.flags.writeable else c_void_p(array.ctypes.data), c_int64(array.nbytes)


class Array(Object):
    """An array in a device's memory. `np.asarray` or `get` copies it to the host; slices and `T` are views."""

    def __init__(self, context: Context, handle: int) -> None:
        self.context, self.handle = context, handle
        code, shape, rank = c_int32(), Shape(), c_int32()
        if status := library.clw_array_info(handle, byref(code), shape, byref(rank)):
            raise _native.error_of(status)
        self.dtype: np.dtype[Any] = TYPES[code.value]
        self.shape: tuple[int, ...] = tuple(shape[: rank.value])

    def __repr__(self) -> str:
        return f"clwire.Array({self.dtype}, {self.shape})"

    def __len__(self) -> int:
        return len(np.broadcast_to(0, self.shape))

    def __bool__(self) -> bool:
        return bool(self.get())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an array on a device cannot be seen without a copy")
        return np.asarray(self.get(), dtype)

    def __getitem__(self, index: slice | EllipsisType | tuple[slice | EllipsisType, ...]) -> Array:
        parts = index if isinstance(index, tuple) else (index,)
        if not all(part is ... or isinstance(part, slice) for part in parts):
            raise TypeError("an array on a device takes only slices; write other indices in a formula")
        np.broadcast_to(0, self.shape)[parts]  # NumPy refuses too many
        first_from_end = parts.index(...) if ... in parts else len(parts)
        view = self
        for place, part in enumerate(parts):
            axis = place if place < first_from_end else place - len(parts)
            if isinstance(part, slice):
                taken = range(self.shape[axis])[part]
                step = taken.step if len(taken) > 1 else 1
                view = view._view("array_slice", axis, taken.start if taken else 0, len(taken), step)
        return view

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def T(self) -> Array:
        view = self
        for axis in range(self.ndim // 2):
            view = view.swapaxes(axis, -1 - axis)
        return view

    def swapaxes(self, axis1: int, axis2: int) -> Array:
        return self._view("array_transpose", axis1, axis2)

    def get(self) -> NDArray[Any]:
        """Waits for the work that makes it, and copies it to the host."""
        values = np.empty(self.shape, self.dtype)
        self.context.perform(library.clw_array_read, self.handle, *memory_of(values))
        return values

    def set(self, values: ArrayLike) -> None:
        """Overwrites it with values that its type holds, and that broadcast to its shape."""
        self.write(np.broadcast_to(values, self.shape).astype(self.dtype, "C", "safe", copy=False))

    def write(self, values: NDArray[Any]) -> None:
        """As `set`, for a row-major array of this very type and shape."""
        self.context.perform(library.clw_array_write, self.handle, *memory_of(values))

    def _view(self, function: str, *arguments: int) -> Array:
        view = Array(self.context, _native.create(function, self.handle, *arguments))
        view.dtype = self.dtype
        return view


def upload(context: Context, values: NDArray[Any]) -> Array:
    """Of what `dense` gives."""
    handle = c_uint32()
    context.perform(
        library.clw_array_create, context.handle, CODES[values.dtype], *_native.lengths(values.shape), byref(handle)
    )
    array = Array(context, handle.value)
    array.dtype = values.dtype
    array.write(values)
    return array


def to_device(values: ArrayLike, device: Device = None) -> Array:
    """A copy in the device's memory. A formula that is given such an array leaves its results there too."""
    context = context_of(device)
    return upload(context, dense(values, context, "the array"))
