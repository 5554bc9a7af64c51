"""LabVIEW's type descriptors, and a VI's table of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from container import longs, padded, short_string, words

ANY_SIZE = longs(0xFFFFFFFF)
HAS_LABEL = 0x4000


class Code(IntEnum):
    VOID = 0x00  # as a parameter of a node: Adapt to Type, with handles by value
    I8, I16, I32, I64, U8, U16, U32, U64, SGL, DBL = range(1, 11)
    CSG = 0x0C
    CDB = 0x0D
    BOOLEAN = 0x21
    STRING = 0x30
    ARRAY = 0x40
    CLUSTER = 0x50
    POINTER = 0x80  # as a parameter of a node: Adapt to Type, with pointers to handles
    POINTER_TO = 0x83
    FUNCTION = 0xF0


NUMBERS = {code.name: code for code in Code if Code.I8 <= code <= Code.CDB}


@dataclass(frozen=True)
class DataType:
    """Stored as its size, its code, `head`, the indices of its members, `tail` and its label."""

    code: Code
    head: bytes = b""
    members: tuple[DataType, ...] = ()
    tail: bytes = b""
    label: str = ""

    def named(self, label: str) -> DataType:
        return replace(self, label=label)

    @property
    def rank(self) -> int:
        return int.from_bytes(self.head[:2], "big") if self.code is Code.ARRAY else 0

    def with_all_members(self) -> Iterator[DataType]:
        yield self
        for member in self.members:
            yield from member.with_all_members()


def number(code: Code, pointer_sized: bool = False) -> DataType:
    return DataType(code, bytes([pointer_sized]))


def array(element: DataType, rank: int) -> DataType:
    return DataType(Code.ARRAY, words(rank) + ANY_SIZE * rank, (element,))


def cluster(*members: DataType) -> DataType:
    return DataType(Code.CLUSTER, words(len(members)), members)


def pointer_to(target: DataType) -> DataType:
    return DataType(Code.POINTER_TO, members=(target,))


VOID = DataType(Code.VOID)
POINTER = DataType(Code.POINTER)
STRING = DataType(Code.STRING, ANY_SIZE)
ERROR = cluster(DataType(Code.BOOLEAN, label="status"), number(Code.I32).named("code"), STRING.named("source"))


def table(used: list[DataType]) -> bytes:
    """Each distinct type once, members first; then the index of each type in `used`, to which all else refers."""
    indices: dict[DataType, int] = {}
    descriptors: list[bytes] = []

    def index(entry: DataType) -> int:
        if entry not in indices:
            body = entry.head + words(*map(index, entry.members)) + entry.tail
            if entry.label:
                body += padded(short_string(entry.label), 2)
            indices[entry] = len(descriptors)
            descriptors.append(words(4 + len(body), entry.code | (HAS_LABEL if entry.label else 0)) + body)
        return indices[entry]

    uses = words(len(used), *map(index, used))
    return longs(len(descriptors)) + b"".join(descriptors) + uses
