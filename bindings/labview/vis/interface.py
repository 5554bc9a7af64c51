"""What the VI of a node has: the node's parameters in LabVIEW's terms, its controls, and its connector pane."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

import datatypes
from datatypes import NUMBERS, Code, DataType
from model import ELEMENTS, ERROR, Node, Parameter

RETURNED = datatypes.number(Code.I32).named("return type")
DIALOG_NUMBERS = {element.data_type: datatypes.number(NUMBERS[element.suffix.upper()]) for element in ELEMENTS}
DIALOG_NUMBERS["Unsigned Pointer-sized Integer"] = datatypes.number(Code.U64, pointer_sized=True)


@dataclass(frozen=True)
class Terminal:
    """A control or an indicator, which its type labels."""

    data: DataType
    is_indicator: bool
    default: float = 0
    on_pane: bool = True


class Row(NamedTuple):
    """A row of the node: its type in the prototype and on the diagram, and what is wired to its two sides."""

    declared: DataType
    wired: DataType
    source: Terminal | None = None
    sink: Terminal | None = None

    @property
    def is_instance(self) -> bool:
        return self.wired.code is Code.VOID


class Pattern(NamedTuple):
    number: int
    error_in: int
    error_out: int
    slots: tuple[int, ...]  # the others: inputs take them from the start, and outputs from the end

    @property
    def size(self) -> int:
        return len(self.slots) + 2


PATTERNS = (
    Pattern(4815, 8, 0, (11, 10, 9, 7, 6, 5, 4, 1, 2, 3)),  # 4-2-2-4
    Pattern(4833, 11, 15, (0, 5, 7, 9, 1, 12, 2, 13, 3, 14, 10, 8, 6, 4)),  # 5-2-2-2-5, for what does not fit that
)


def wire_type(parameter: Parameter) -> DataType:
    wire = parameter.wire
    if wire in NUMBERS:
        return datatypes.number(NUMBERS[wire])
    if (match := re.fullmatch(r"([123])D array of (\w+)", wire)) and match[2] in NUMBERS:
        return datatypes.array(datatypes.number(NUMBERS[match[2]]).named("element"), int(match[1]))
    others = {"string": datatypes.STRING, "error cluster": datatypes.ERROR, "": datatypes.VOID}
    if wire not in others:
        raise ValueError(f'{parameter.name}: no control is known for the wire "{wire}"')
    return others[wire]


def declared_type(parameter: Parameter) -> DataType:
    """The type in which the prototype stores the settings of the node's dialog."""
    name, settings = parameter.name, list(parameter.settings.values())
    known = {
        ("String", "String Handle"): datatypes.STRING.named(name),
        ("String", "String Handle Pointer"): datatypes.pointer_to(datatypes.STRING.named(name)),
        ("Adapt to Type", "Handles by Value"): datatypes.VOID.named(name),
        ("Adapt to Type", "Pointers to Handles"): datatypes.POINTER.named(name),
        ("Instance Data Pointer",): datatypes.pointer_to(datatypes.VOID.named(name)).named(name),
    }
    for data_type, number in DIALOG_NUMBERS.items():
        if data_type in settings[1:2]:
            known["Numeric", data_type, "Value"] = number.named(name)
            known["Numeric", data_type, "Pointer to Value"] = datatypes.pointer_to(number.named(name))
            for rank in (1, 2, 3):
                array = datatypes.array(number, rank).named(name)
                known["Array", data_type, str(rank), "Array Handle"] = array
                known["Array", data_type, str(rank), "Array Handle Pointer"] = datatypes.pointer_to(array)
    if tuple(settings) not in known:
        raise ValueError(f"{name}: it is not known how a VI stores the settings {settings}")
    return known[tuple(settings)]


def shown(value: float) -> str:
    return f"{value:g}".replace("nan", "NaN")


def row(parameter: Parameter) -> Row:
    name, data, declared = parameter.name, wire_type(parameter), declared_type(parameter)
    adapts = declared.code in (Code.VOID, Code.POINTER)
    source = sink = None
    if parameter.direction == "in":
        label = f"{name} ({shown(parameter.default)})" if parameter.default else name
        source = Terminal(data.named(label), False, parameter.default)
    elif parameter.direction == "in and out":
        source = Terminal(data.named("error in (no error)" if parameter is ERROR else f"{name} in"), False)
        sink = Terminal(data.named(f"{name} out"), True)
    elif parameter.direction == "out":
        # Adapt to Type learns the type from the left side.
        source = Terminal(data.named(f"type of {name}"), False, on_pane=False) if adapts else None
        sink = Terminal(data.named(name), True)
    if adapts and source:
        return Row(declared, source.data, source, sink)
    plain = datatypes.array(data.members[0].named(""), data.rank) if data.rank else data
    return Row(declared, plain.named(name), source, sink)


class Interface:
    def __init__(self, node: Node) -> None:
        self.symbol = node.symbol
        self.rows = [Row(RETURNED, RETURNED), *map(row, node.all_parameters)]
        self.controls = [entry.source for entry in self.rows if entry.source]
        self.indicators = [entry.sink for entry in self.rows if entry.sink]
        labels = [terminal.data.label for terminal in self.terminals]
        if len(set(labels)) < len(labels):
            raise ValueError(f"two of the labels {labels} are the same")

        *inputs, error_in = (terminal for terminal in self.controls if terminal.on_pane)
        *outputs, error_out = self.indicators
        fitting = [pattern for pattern in PATTERNS if len(inputs + outputs) <= len(pattern.slots)]
        if not fitting:
            raise ValueError(f"no connector pane holds {len(inputs + outputs)} terminals and the errors")
        self.pattern = fitting[0]
        self.slots = {error_in: self.pattern.error_in, error_out: self.pattern.error_out}
        self.slots |= zip(inputs, self.pattern.slots)
        self.slots |= zip(outputs, reversed(self.pattern.slots))

    @property
    def terminals(self) -> list[Terminal]:
        return self.controls + self.indicators

    @property
    def prototype(self) -> DataType:
        return datatypes.cluster(*(entry.declared for entry in self.rows)).named(self.symbol)
