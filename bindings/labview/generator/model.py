"""The terms in which description.py is written: nodes, and the kinds of their parameters."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

import c_api

Direction = Literal["in", "out", "in and out", "none"]
CONSTANTS = c_api.constants()


@dataclass(frozen=True)
class Element:
    """An element type of LabVIEW's arrays."""

    suffix: str
    constant: str
    data_type: str | None  # in the node's dialog; None where only Adapt to Type passes it
    flat: str | None  # the C type of its numbers, if the wizard can read it


I8 = Element("i8", "CLW_I8", "Signed 8-bit Integer", "signed char")
I16 = Element("i16", "CLW_I16", "Signed 16-bit Integer", "short")
I32 = Element("i32", "CLW_I32", "Signed 32-bit Integer", "int")
I64 = Element("i64", "CLW_I64", "Signed 64-bit Integer", None)
U8 = Element("u8", "CLW_U8", "Unsigned 8-bit Integer", "unsigned char")
U16 = Element("u16", "CLW_U16", "Unsigned 16-bit Integer", "unsigned short")
U32 = Element("u32", "CLW_U32", "Unsigned 32-bit Integer", "unsigned int")
U64 = Element("u64", "CLW_U64", "Unsigned 64-bit Integer", None)
SGL = Element("sgl", "CLW_F32", "4-byte Single", "float")
DBL = Element("dbl", "CLW_F64", "8-byte Double", "double")
CSG = Element("csg", "CLW_C64", None, "float")
CDB = Element("cdb", "CLW_C128", None, "double")
ELEMENTS = (I8, I16, I32, I64, U8, U16, U32, U64, SGL, DBL, CSG, CDB)


@dataclass(frozen=True)
class Form:
    """A parameter in one entry point: its C declarations, and the C++ expression that a body gets."""

    declarations: str
    value: str


@dataclass(frozen=True)
class Parameter:
    name: str
    direction: Direction
    wire: str  # the LabVIEW type of its wire
    settings: dict[str, str]  # the node's Parameters page, field by field
    native: Form
    flat: Form | None  # None leaves the whole node out of the wizard's header
    help: str = ""
    default: float = 0
    choices: dict[str, int] = field(default_factory=dict)
    c_arguments: tuple[str, ...] = ("{}",)  # what a C function gets, with {} for the value
    is_handle: bool = False


@dataclass(frozen=True)
class Node:
    """The entry point clw_lv_NAME, and its twin clw_flat_NAME."""

    name: str
    help: str
    parameters: tuple[Parameter, ...]
    body: str | None  # a function of src/bodies.hpp; None passes the parameters straight to clw_NAME
    covers: tuple[str, ...]  # the C functions that it makes available
    runs_on_error: bool
    keeps_state: bool  # its twin, which has no instance data, then ends with a number that stands for those

    @property
    def symbol(self) -> str:
        return f"clw_lv_{self.name}"

    @property
    def flat_symbol(self) -> str | None:
        return f"clw_flat_{self.name}" if all(parameter.flat for parameter in self.parameters) else None

    @property
    def all_parameters(self) -> tuple[Parameter, ...]:
        return (*self.parameters, ERROR, INSTANCE)


def node(
    name: str,
    help: str,
    *parameters: Parameter,
    body: str | None = None,
    covers: str | None = None,
    runs_on_error: bool = False,
    keeps_state: bool = False,
) -> Node:
    """`covers` lists C functions, with spaces between; it is clw_NAME unless given."""
    functions = f"clw_{name}" if covers is None else covers
    return Node(name, help, parameters, body, tuple(functions.split()), runs_on_error, keeps_state)


def named(prefix: str) -> dict[str, int]:
    """The C API's constants with this prefix, as the items of a ring."""
    found = {name: value for name, value in CONSTANTS.items() if name.startswith(prefix)}
    if not found:
        raise ValueError(f"no constant starts with {prefix}")
    return {name.removeprefix(prefix).lower().replace("_", " "): value for name, value in found.items()}


def _numeric(element: Element, passing: str) -> dict[str, str]:
    return {"Type": "Numeric", "Data type": str(element.data_type), "Pass": passing}


def _c_type(element: Element) -> str:
    return {I32: "int32_t", I64: "int64_t", U32: "uint32_t", DBL: "double"}[element]


def _by_value(
    element: Element, name: str, help: str, default: float, choices: dict[str, int] | None, is_handle: bool = False
) -> Parameter:
    native = Form(f"{_c_type(element)} {name}", name)
    flat = Form(f"{element.flat or 'int'} {name}", name)
    wire, settings = element.suffix.upper(), _numeric(element, "Value")
    return Parameter(name, "in", wire, settings, native, flat, help, default, choices or {}, is_handle=is_handle)


def _by_pointer(element: Element, name: str, help: str, direction: Direction, check: str = "required") -> Parameter:
    value = f'{check}({name}, "{name}")'
    native = Form(f"{_c_type(element)}* {name}", value)
    flat = Form(f"{element.flat}* {name}", value) if element.flat else None
    return Parameter(name, direction, element.suffix.upper(), _numeric(element, "Pointer to Value"), native, flat, help)


def handle(name: str, help: str = "") -> Parameter:
    """The first handle of a node tells Abort in which context it waits."""
    return _by_value(U32, name, help, 0, None, is_handle=True)


def refnum(name: str, help: str) -> Parameter:
    """One of LabVIEW's, which the user passes through Type Cast."""
    return _by_value(U32, name, help, 0, None)


def integer(name: str, help: str = "", default: int = 0, choices: dict[str, int] | None = None) -> Parameter:
    return _by_value(I32, name, help, default, choices)


def wide_integer(name: str, help: str = "") -> Parameter:
    """32 bits wide for the wizard."""
    return _by_value(I64, name, help, 0, None)


def number(name: str, help: str = "", default: float = 0) -> Parameter:
    return _by_value(DBL, name, help, default, None)


def result(name: str) -> Parameter:
    help = "Wire 0 for a new array, or an array to write into. A handle from an earlier run counts as 0."
    return _by_pointer(U32, name, help, "in and out", "result_handle")


def created(name: str, help: str = "A new handle.") -> Parameter:
    return _by_pointer(U32, name, help, "out")


def scalar_out(element: Element, name: str, help: str = "") -> Parameter:
    return _by_pointer(element, name, help, "out")


def number_in_and_out(name: str, help: str) -> Parameter:
    return _by_pointer(DBL, name, help, "in and out")


def pointer_out(name: str, help: str) -> Parameter:
    settings = {"Type": "Numeric", "Data type": "Unsigned Pointer-sized Integer", "Pass": "Pointer to Value"}
    return Parameter(name, "out", "U64", settings, Form(f"void** {name}", f'required({name}, "{name}")'), None, help)


def text(name: str, help: str = "") -> Parameter:
    native = Form(f"Handle {name}", f'text_input({name}, "{name}")')
    flat = Form(f"const char* {name}", f"flat_text_input({name})")
    settings = {"Type": "String", "String format": "String Handle"}
    return Parameter(name, "in", "string", settings, native, flat, help, c_arguments=("{}.c_str()",))


def text_out(name: str, help: str = "") -> Parameter:
    native = Form(f"Handle* {name}", f'text_output({name}, "{name}")')
    flat = Form(f"char* {name}, int {name}_size", f'flat_text_output({name}, {name}_size, "{name}")')
    settings = {"Type": "String", "String format": "String Handle Pointer"}
    return Parameter(name, "out", "string", settings, native, flat, help)


def _array_settings(element: Element, rank: int, by_pointer: bool) -> dict[str, str]:
    if element.data_type is None:
        return {"Type": "Adapt to Type", "Data format": "Pointers to Handles" if by_pointer else "Handles by Value"}
    array_format = "Array Handle Pointer" if by_pointer else "Array Handle"
    return {"Type": "Array", "Data type": element.data_type, "Dimensions": str(rank), "Array format": array_format}


def array(element: Element, rank: int, name: str, help: str = "") -> Parameter:
    """Passed straight to a C function, it is a list of integers: a pointer and a count."""
    native = Form(f"Handle {name}", f'array_input({name}, {element.constant}, {rank}, "{name}")')
    flat = Form(
        f"const {element.flat} {name}[], int {name}_count",
        f'flat_array_input({name}, {name}_count, {element.constant}, "{name}")',
    )
    return Parameter(
        name,
        "in",
        f"{rank}D array of {element.suffix.upper()}",
        _array_settings(element, rank, by_pointer=False),
        native,
        flat if rank == 1 and element.flat else None,
        help,
        c_arguments=("{}.integers()", "{}.length()"),
    )


def array_out(element: Element, rank: int, name: str, help: str = "") -> Parameter:
    native = Form(f"Handle* {name}", f'array_output({name}, {element.constant}, {rank}, "{name}")')
    flat = Form(
        f"{element.flat} {name}[], int {name}_count, int* {name}_length",
        f'flat_array_output({name}, {name}_count, {name}_length, {element.constant}, "{name}")',
    )
    wire = f"{rank}D array of {element.suffix.upper()}"
    settings = _array_settings(element, rank, by_pointer=True)
    return Parameter(name, "out", wire, settings, native, flat if rank == 1 and element.flat else None, help)


def rows(element: Element, name: str, help: str) -> Parameter:
    """A 2D array, which the wizard gets as a 1D one with its number of rows."""
    flat = Form(
        f"const {element.flat} {name}[], int {name}_count, int {name}_rows",
        f'flat_rows_input({name}, {name}_count, {name}_rows, {element.constant}, "{name}")',
    )
    return replace(array(element, 2, name, help), flat=flat)


def rows_out(element: Element, name: str, help: str) -> Parameter:
    flat = Form(
        f"{element.flat} {name}[], int {name}_count, int* {name}_length, int* {name}_rows",
        f'flat_rows_output({name}, {name}_count, {name}_length, {name}_rows, {element.constant}, "{name}")',
    )
    return replace(array_out(element, 2, name, help), flat=flat)


def results(name: str, help: str) -> Parameter:
    """An array of result handles."""
    read, written = array(U32, 1, name), array_out(U32, 1, name)
    handles = f'array_input(*required({name}, "{name}"), CLW_U32, 1, "{name}")'
    native = Form(written.native.declarations, f"Results{{{handles}, {written.native.value}}}")
    arguments = f'{name}, {name}_count, nullptr, CLW_U32, "{name}"'
    flat = Form(
        f"unsigned int {name}[], int {name}_count",
        f'Results{{flat_array_input({name}, {name}_count, CLW_U32, "{name}"), flat_array_output({arguments})}}',
    )
    return Parameter(name, "in and out", read.wire, written.settings, native, flat, help)


# Every node ends with these two, and has these callbacks.
ERROR = Parameter(
    "error",
    "in and out",
    "error cluster",
    {"Type": "Adapt to Type", "Data format": "Handles by Value"},
    Form("ErrorCluster* error", "error"),
    None,
)
INSTANCE = Parameter("instance", "none", "", {"Type": "Instance Data Pointer"}, Form("void** instance", ""), None)
CALLBACKS = {"Reserve": "clw_lv_on_reserve", "Unreserve": "clw_lv_on_unreserve", "Abort": "clw_lv_on_abort"}
RETURN_SETTINGS = {"Type": "Numeric", "Data type": "Signed 32-bit Integer"}
