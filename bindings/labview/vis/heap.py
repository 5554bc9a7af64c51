"""The trees of objects in which LabVIEW stores a front panel and a diagram, and their binary form."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple, Union, cast

from container import encoded, words
from datatypes import DataType

# fmt: off
CLASSES = {
    "text": 1, "picture": 9, "label": 10, "pictures": 11, "labels": 13, "states": 12, "panel_item": 18, "terminal": 21,
    "panel_terminal": 22, "wire": 23, "diagram": 27, "terminals": 29, "panel": 76, "boolean": 79, "numeric": 80,
    "string": 81, "array": 82, "cluster": 83, "annex": 104, "library_node": 106, "argument": 107,
    "window": 126, "connector_pane": 127, "fixed_argument": 142, "digits": 224, "keys": 257, "pane": 284,
    "connection": 500, "complex": 550, "image": 600, "argument_options": 740, "state": 800,
}

# The tags of fields, in the order of their numbers.
FIELDS = {
    "background": 9, "blinking": 11, "bounds": 14, "texts": 15, "c_convention": 17, "clump": 27, "pattern": 36,
    "slot": 37, "connector_pane": 38, "connections": 42, "extent": 45, "data": 48, "rows": 51, "control": 52,
    "tab_order": 54, "scroll_extent": 64, "foreground": 80, "first_node": 83, "format": 85, "prototype": 88,
    "growth": 106, "image": 110, "style": 123, "keys": 126, "label": 127, "wire_style": 128, "library": 133,
    "follows": 144, "least_size": 152, "nodes": 164, "function": 165, "flags": 172, "origin": 177, "visible": 183,
    "pane_flags": 187, "pane": 188, "role": 192, "order": 193, "parts": 194, "fixed_rows": 197, "root": 214,
    "stock": 217, "schedule": 231, "wires": 233, "state": 246, "table": 256, "place": 266, "terminals": 268,
    "text": 270, "any_thread": 271, "type": 283, "front_to_back": 303, "terminal_count": 313, "references": 314,
    "property_nodes": 315, "reserve": 385, "unreserve": 386, "abort": 387, "options": 388, "route": 456,
    "indices": 502, "selection_start": 503, "selection_end": 504, "minimum": 513, "maximum": 514, "increment": 515,
    "default": 571, "least_button": 575, "saved_size": 598, "fpga_memory": 609, "mouse_wheel": 615, "fpga_bounds": 626,
}

# Classes that number their fields for themselves.
OWN_FIELDS = {
    "text": {"flags": 1, "mode": 2, "string": 3, "background": 5},
    "image": {"resource": 0},
    "state": {"bounds": 0, "foreground": 1, "background": 2, "image": 3},
    "complex": {"real": 0, "imaginary": 1},
    "connection": {"item": 0},
    "argument_options": {"passing": 0, "minimum_size": 1},
}
# fmt: on

ELEMENT, ROOT = -6, -7  # tags
CLASS, IDENTITY, LENGTH, INDEX = -2, -3, -5, -6  # attributes
OPENING, LEAF, CLOSING = range(3)
COUNTED_CONTENT, TRUE_CONTENT = 6, 7  # in place of a size of 0 to 4 bytes


class Rect(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    def moved(self, down: int, right: int) -> Rect:
        return Rect(self.top + down, self.left + right, self.bottom + down, self.right + right)

    def inset(self, margin: int) -> Rect:
        return Rect(self.top + margin, self.left + margin, self.bottom - margin, self.right - margin)


def box(top: int, left: int, height: int, width: int) -> Rect:
    return Rect(top, left, top + height, left + width)


def point(vertical: int, horizontal: int) -> bytes:
    return struct.pack(">2h", vertical, horizontal)


class Object:
    """Its fields are stored in the order given, except those that are None."""

    def __init__(self, kind: str, **fields: Value | None) -> None:
        self.kind = kind
        self.fields = fields

    def member(self, name: str) -> Object:
        return cast(Object, self.fields[name])

    @property
    def has_identity(self) -> bool:
        return self.kind not in OWN_FIELDS


class Link(NamedTuple):
    """An object that is stored elsewhere, in this heap or the VI's other."""

    target: Object


class Slots(NamedTuple):
    """A list of which only some places are taken."""

    length: int
    taken: dict[int, Object]


Value = Union[bool, int, bytes, str, Rect, DataType, Object, Link, Slots, Sequence[Union[Object, Link, int]]]


def shortest(value: int) -> bytes:
    bits = (~value if value < 0 else value).bit_length()
    return value.to_bytes(bits // 8 + 1, "big", signed=True)


def record(tag: int, scope: int, content: bytes | bool = b"", attributes: dict[int, int] | None = None) -> bytes:
    body = b""
    if attributes:
        body = bytes([len(attributes)]) + b"".join(struct.pack(">bh", *pair) for pair in attributes.items())
    if isinstance(content, bool):
        size = TRUE_CONTENT if content else 0
    else:
        size = len(content) if len(content) <= 4 else COUNTED_CONTENT
        if size == COUNTED_CONTENT:
            body += bytes([len(content)]) if len(content) < 0xFE else b"\xff" + words(len(content))
        body += content
    return words(size << 13 | bool(attributes) << 12 | scope << 10 | tag + 31) + body


class Writer:
    """Writes the two heaps of one VI, which share their objects' identities and their list of types."""

    def __init__(self) -> None:
        self.identities: dict[Object, int] = {}
        self.types: list[DataType] = []

    def identity(self, target: Object) -> int:
        return self.identities.setdefault(target, len(self.identities) + 1)

    def heap(self, window: Object) -> bytes:
        return self._object(ROOT, window)

    def _object(self, tag: int, item: Object, index: int | None = None) -> bytes:
        attributes = {CLASS: CLASSES[item.kind]}
        if item.has_identity:
            attributes[IDENTITY] = self.identity(item)
        if index is not None:
            attributes[INDEX] = index
        tags = OWN_FIELDS.get(item.kind, FIELDS)
        fields = [self._field(tags[name], value) for name, value in item.fields.items() if value is not None]
        return self._group(tag, attributes, fields)

    @staticmethod
    def _group(tag: int, attributes: dict[int, int], members: list[bytes]) -> bytes:
        return record(tag, OPENING, attributes=attributes) + b"".join(members) + record(tag, CLOSING)

    def _slots(self, tag: int, slots: Slots) -> bytes:
        """In the order of the places. Only one that does not follow the one before states its index."""
        members = [
            self._object(ELEMENT, item, None if index == 0 or index - 1 in slots.taken else index)
            for index, item in sorted(slots.taken.items())
        ]
        return self._group(tag, {LENGTH: slots.length}, members)

    def _field(self, tag: int, value: Value) -> bytes:
        if isinstance(value, Object):
            return self._object(tag, value)
        if isinstance(value, Link):
            return record(tag, LEAF, attributes={IDENTITY: self.identity(value.target)})
        if isinstance(value, Slots):
            return self._slots(tag, value)
        if isinstance(value, (int, bytes, str, Rect, DataType)):
            return record(tag, LEAF, self._content(value))
        return self._group(tag, {LENGTH: len(value)}, [self._field(ELEMENT, member) for member in value])

    def _content(self, value: bool | int | bytes | str | Rect | DataType) -> bytes | bool:
        if isinstance(value, DataType):
            self.types.append(value)
            return shortest(len(self.types))
        if isinstance(value, Rect):
            return struct.pack(">4h", *value)
        if isinstance(value, str):
            return encoded(value)
        return value if isinstance(value, (bool, bytes)) else shortest(value)


def window(root: Object, size: Rect, **more: Value) -> Object:
    return Object("window", root=root, visible=size, extent=size, origin=point(100, 100), style=0x1F, **more)
