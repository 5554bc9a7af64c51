"""The C API through ctypes, with NumPy arrays in and out."""

import ctypes
import os
from ctypes import byref, c_double, c_int32, c_int64, c_uint32, c_void_p

import numpy as np

IQ16 = np.dtype([("i", "i2"), ("q", "i2")])
CODES = {"i1": 1, "i2": 2, "i4": 3, "i8": 4, "u1": 5, "u2": 6, "u4": 7, "u8": 8, "f4": 9, "f8": 10, "c8": 12, "c16": 13}
TYPES = {code: np.dtype(name) for name, code in CODES.items()} | {32: IQ16}
TEXT_SIZE = 1 << 16

_library = ctypes.CDLL(os.environ["CLWIRE_LIBRARY"])


class LibraryError(Exception):
    pass


def call(name, *arguments):
    status = getattr(_library, "clw_" + name)(*(a.encode() if isinstance(a, str) else a for a in arguments))
    if status != 0:
        text = ctypes.create_string_buffer(TEXT_SIZE)
        _library.clw_error_message(status, text, TEXT_SIZE)
        raise LibraryError(text.value.decode())


def create(name, *arguments):
    handle = c_uint32()
    call(name, *arguments, byref(handle))
    return handle


def write(array, values):
    dense = np.array(values, order="C")
    call("array_write", array, c_void_p(dense.ctypes.data), c_int64(dense.nbytes))


def read(array):
    code, shape, rank = c_int32(), (c_int32 * 8)(), c_int32()
    call("array_info", array, byref(code), shape, byref(rank))
    values = np.empty(shape[: rank.value], TYPES[code.value])
    call("array_read", array, c_void_p(values.ctypes.data), c_int64(values.nbytes))
    return values


def text_of(name, *subject):
    text = ctypes.create_string_buffer(TEXT_SIZE)
    call(name, *subject, text, TEXT_SIZE)
    return text.value.decode()


def catalogue():
    """Each function's properties, by its name."""
    properties = text_of("function_text", "sum", "properties").split(",")
    names = text_of("function_text", "", "names").split(",")
    return {name: {each: text_of("function_text", name, each) for each in properties} for name in names}


def code_of(dtype):
    return next(code for code, known in TYPES.items() if known == dtype)


class Context:
    def __init__(self, options=None):
        self.options = options or {}
        self.handle = create("open", "")
        for name, value in self.options.items():
            call("set_text", self.handle, name, value)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        call("release", self.handle)

    def upload(self, values):
        array = create("array_create", self.handle, code_of(values.dtype), (c_int32 * 8)(*values.shape), values.ndim)
        write(array, values)
        return array

    def upload_as_view(self, values, random):
        """Puts the values within a larger array of junk, at random offsets and steps, with two axes swapped."""
        if values.ndim == 0 or values.size == 0:
            return self.upload(values)
        a, b = (int(axis) for axis in random.integers(values.ndim, size=2))
        shape = values.swapaxes(a, b).shape
        steps = [int(random.choice([1, 1, 2, -1])) for _ in shape]
        whole = np.empty([length * abs(step) + 3 for length, step in zip(shape, steps)], values.dtype)
        whole.view(np.uint8)[...] = 0x7F
        view = self.upload(whole)
        for axis, (length, step) in enumerate(zip(shape, steps)):
            start = int(random.integers(3)) + (length - 1 if step < 0 else 0)
            view = create("array_slice", view, axis, start, length, step)
        view = create("array_transpose", view, a, b)
        write(view, values)
        return view


class Bindable:
    def text(self, name):
        return text_of("get_text", self.handle, name)

    def bind(self, name, value):
        if isinstance(value, c_uint32):
            call("set_array", self.handle, name, value)
        else:
            call("set_number", self.handle, name, c_double(value))


class Formula(Bindable):
    def __init__(self, context, text):
        self.handle = create("formula_create", context.handle, text)
        self.results = None

    def run(self, names):
        """Later runs write into the first run's arrays."""
        self.results = self.results or (c_uint32 * len(names))()
        call("formula_run", self.handle, ",".join(names), self.results, len(names))
        return [read(c_uint32(handle)) for handle in self.results]


class Stream(Bindable):
    def __init__(self, context, text, dtype, shape, axis=-1, names=("",), input_name="x"):
        self.names = names
        block = (code_of(dtype), (c_int32 * 8)(*shape), len(shape), axis)
        self.handle = create("stream_create", byref(context.handle), 1, text, input_name, *block, ",".join(names), 0)

    def programs(self):
        return int(self.text("programs_built")) + int(self.text("programs_loaded"))

    def pop(self, name):
        """None at the end of the signal."""
        code, shape, rank, block = c_int32(), (c_int32 * 8)(), c_int32(), c_int64()
        call("stream_peek", self.handle, name, c_double(-1), byref(code), shape, byref(rank), byref(block))
        values = np.empty(shape[: rank.value], TYPES[code.value])
        room = (c_void_p(values.ctypes.data), c_int64(values.nbytes))
        call("stream_pop", self.handle, name, *room, c_double(0), None, None, None, None)
        return None if block.value < 0 else values

    def push(self, block):
        """Gives the block's results."""
        dense = np.ascontiguousarray(block)
        call("stream_push", self.handle, c_void_p(dense.ctypes.data), c_int64(dense.nbytes), c_double(-1))
        return [self.pop(name) for name in self.names]

    def flush(self):
        """Gives a list of what was left: no results, or those of one more block."""
        call("stream_flush", self.handle)
        left = []
        while (results := [self.pop(name) for name in self.names])[0] is not None:
            left.append(results)
        return left
