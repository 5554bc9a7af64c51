"""Runs a wrapper VI as LabVIEW would, knowing only what the file says: its controls, its wires and its prototype."""

import ctypes
import math
import os
import re
import struct
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reader import read

BUILD = Path(os.environ["CLWIRE_BUILD"])
FOLDER = BUILD / "labview" / "vis-preview"
INSTANCE_DATA = 2
Handle = ctypes.POINTER(ctypes.c_void_p)

# For LabVIEW's type codes: the struct module's letter for a number or each half of it, its C type and clwire's name.
NUMBERS = {
    1: ("b", "int8_t", "I8"), 2: ("h", "int16_t", "I16"), 3: ("i", "int32_t", "I32"), 4: ("q", "int64_t", "I64"),
    5: ("B", "uint8_t", "U8"), 6: ("H", "uint16_t", "U16"), 7: ("I", "uint32_t", "U32"), 8: ("Q", "uint64_t", "U64"),
    9: ("f", "float", "F32"), 10: ("d", "double", "F64"), 12: ("f", None, "C64"), 13: ("d", None, "C128"),
}  # fmt: skip
SCALARS = {3: ctypes.c_int32, 4: ctypes.c_int64, 7: ctypes.c_uint32, 8: ctypes.c_uint64, 10: ctypes.c_double}


class Array(NamedTuple):
    shape: tuple
    values: list


class Error(NamedTuple):
    status: bool = False
    code: int = 0
    source: str = ""


class ErrorCluster(ctypes.Structure):
    _fields_ = (("status", ctypes.c_uint8), ("code", ctypes.c_int32), ("source", Handle))


@cache
def manager():
    """The stand-in for LabVIEW's memory manager, where the library finds it."""
    loaded = ctypes.CDLL(str(BUILD / "tests" / "labview" / "lvrt.so"), ctypes.RTLD_GLOBAL)
    loaded.manager_allocate.restype = Handle
    return loaded


@cache
def library():
    manager()
    return ctypes.CDLL(str(BUILD / "libclwire.so"))


def new_handle(data):
    handle = manager().manager_allocate(ctypes.c_size_t(len(data)))
    ctypes.memmove(handle[0], data, len(data))
    return handle


def halves(data):
    return 2 if data.members[0].code >= 12 else 1


def offset(data):
    return manager().manager_data_offset(data.members[0].code, data.rank)


def stored(data, value):
    """The value in LabVIEW's memory."""
    if data.kind == "String":
        return new_handle(struct.pack("i", len(value)) + value.encode())
    if data.kind == "Cluster":
        return ErrorCluster(value.status, value.code, stored(data.members[2], value.source))
    if data.rank:
        numbers = [half for x in value.values for half in (x.real, x.imag)[: halves(data)]]
        sizes = struct.pack(f"{data.rank}i", *value.shape).ljust(offset(data), b"\0")
        return new_handle(sizes + struct.pack(f"{len(numbers)}{NUMBERS[data.members[0].code][0]}", *numbers))
    return SCALARS[data.code](value)


def loaded(data, memory):
    if data.kind == "Cluster":
        return Error(bool(memory.status), memory.code, loaded(data.members[2], memory.source))
    if data.kind != "String" and not data.rank:
        return memory.value
    block = ctypes.string_at(memory[0], manager().DSGetHandleSize(memory))
    if data.kind == "String":
        return block[4 : 4 + struct.unpack_from("i", block)[0]].decode()
    shape = struct.unpack_from(f"{data.rank}i", block)
    layout = f"{math.prod(shape) * halves(data)}{NUMBERS[data.members[0].code][0]}"
    numbers = list(struct.unpack_from(layout, block, offset(data)))
    return Array(shape, numbers if halves(data) == 1 else list(map(complex, numbers[::2], numbers[1::2])))


def empty(data):
    return Array((0,) * data.rank, []) if data.rank else {"String": "", "Cluster": Error()}.get(data.kind, 0)


class Parameter(NamedTuple):
    name: str
    declared: object  # as the prototype has it; for Adapt to Type, the wire's type
    by_pointer: bool
    control: object  # the items of the panel that are wired to it, or None
    indicator: object


class Wrapper:
    def __init__(self, vi):
        self.vi = vi
        (self.node,) = vi.all("extFunc")
        self.wires = vi.wires_by_terminal()
        self.prototype = vi.type_of(self.node, "funcTD")
        self.returned, *self.parameters = (self.parameter(*row) for row in vi.rows(self.node))

    def wired_item(self, terminal, end):
        wire = self.wires.get(terminal)
        return wire and self.vi.on_panel(self.vi.ends(wire)[end].get("dco"))

    def parameter(self, declared, options, _, left, right):
        control, indicator = self.wired_item(left, 0), self.wired_item(right, 1)
        if options.number("Tag0000") == INSTANCE_DATA:
            return Parameter(declared.label, None, True, control, indicator)
        if declared.kind == "PtrTo":
            return Parameter(declared.members[0].label, declared.members[0], True, control, indicator)
        if declared.kind in ("Void", "Ptr"):  # what is no handle goes by pointer either way
            data = self.vi.type_of(control)
            is_handle = data.rank or data.kind == "String"
            return Parameter(declared.label, data, declared.kind == "Ptr" or not is_handle, control, indicator)
        return Parameter(declared.label, declared, False, control, indicator)

    def label(self, item):
        """Without the default in brackets, and with underscores for spaces."""
        return re.sub(r" \(.*\)", "", self.vi.type_of(item).label).replace(" ", "_")

    def default(self, control):
        data, saved = self.vi.type_of(control), control.get("DefaultData")
        return struct.unpack(f">{NUMBERS[data.code][0]}", saved.value)[0] if saved else empty(data)

    def callback(self, name, instance):
        assert getattr(library(), self.node.text(name))(ctypes.byref(instance)) == 0

    def __call__(self, **inputs):
        """Sets controls by their labels, runs, and gives the indicators by theirs."""
        instance, memory = ctypes.c_void_p(), []
        for _, data, _, control, _ in self.parameters:
            if control:
                memory.append(stored(data, inputs.pop(self.label(control), self.default(control))))
            else:
                memory.append(stored(data, empty(data)) if data else instance)
        assert not inputs, f"{self.vi.name} has no controls {list(inputs)}"
        pairs = list(zip(self.parameters, memory))
        self.callback("reserveCB", instance)
        function = getattr(library(), self.prototype.label)
        function(*(ctypes.byref(value) if parameter.by_pointer else value for parameter, value in pairs))
        self.callback("unreserveCB", instance)
        assert manager().manager_faults() == 0
        return {self.label(one.indicator): loaded(one.declared, value) for one, value in pairs if one.indicator}


@cache
def wrapper(name):
    return Wrapper(read(FOLDER / f"clw_lv_{name}.vi"))


def names():
    return sorted(path.stem.removeprefix("clw_lv_") for path in FOLDER.glob("*.vi"))
