"""LabVIEW's resource file, and the strings and paths inside it. All numbers are big-endian."""

import struct
import zlib
from typing import NamedTuple

VERSION = 0x20008000  # LabVIEW 2020. An older LabVIEW refuses the file, and a newer one converts it.
HEADER_BYTES = 32
NO_NAME = -1


class Block(NamedTuple):
    kind: str
    data: bytes
    number: int = 0


def words(*values: int) -> bytes:
    return struct.pack(f">{len(values)}H", *values)


def longs(*values: int) -> bytes:
    return struct.pack(f">{len(values)}I", *values)


def padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)


def encoded(text: str) -> bytes:
    """ASCII, as LabVIEW reads anything else in the user's code page."""
    return text.encode("ascii")


def short_string(text: str) -> bytes:
    return bytes([len(text)]) + encoded(text)


def counted(data: bytes) -> bytes:
    return longs(len(data)) + data


def compressed(data: bytes) -> bytes:
    return longs(len(data)) + zlib.compress(data)


def relative_path(*names: str) -> bytes:
    """An empty name goes up one level, and the first level is the file that holds the path."""
    return b"PTH0" + counted(words(1, len(names)) + b"".join(map(short_string, names)))


def resource_file(name: str, blocks: list[Block]) -> bytes:
    """A header and the blocks' data; then the header again, a list of kinds, where each block is, and the name."""
    kinds = longs(len(blocks) - 1)
    places = data = b""
    for block in blocks:
        kinds += encoded(block.kind) + longs(0, 4 + 12 * len(blocks) + len(places))
        places += struct.pack(">2i3I", block.number, 0 if block.kind == "LVSR" else NO_NAME, 0, len(data), 0)
        data += padded(counted(block.data), 4)
    kinds_start = HEADER_BYTES + 20
    index = longs(0, 0, HEADER_BYTES, kinds_start, kinds_start + len(kinds + places))
    index += kinds + places + short_string(name)
    extents = longs(HEADER_BYTES + len(data), HEADER_BYTES + len(index), HEADER_BYTES, len(data))
    header = b"RSRC\r\n" + words(3) + b"LVINLBVW" + extents
    return header + data + header + index
