"""The .lvlib that owns the VIs, with a folder for each area."""

import itertools
from xml.sax.saxutils import escape, quoteattr

import datatypes
import icon
from container import VERSION, compressed, counted, longs, words
from model import Node
from vi_file import file_name

DESCRIPTION = (
    "clwire: GPU computing on any OpenCL device. A preview, written by a program and not yet tried in LabVIEW."
)


def palette() -> list[int]:
    """LabVIEW's 256 colours: a cube of six levels, ramps of red, green, blue and grey, and last the cube's black."""
    *cube, black = (r << 16 | g << 8 | b for r, g, b in itertools.product(range(0xFF, -1, -0x33), repeat=3))
    ramp = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    return [*cube, *(level * hue for hue in (0x10000, 0x100, 1, 0x10101) for level in ramp), black]


def picture(depth: int, data: bytes, colours: list[int]) -> bytes:
    opaque = icon.one_bit([True] * icon.SIZE**2)
    size = words(0, 0, icon.SIZE, icon.SIZE)
    return longs(0, depth) + counted(data) + counted(opaque) + longs(len(colours), *colours) + size


def icon_property() -> str:
    """Two pictures, compressed, in a variant of bytes, as text of six bits a character."""
    image = icon.pixels("")
    pictures = picture(8, icon.eight_bit(image), palette()) + picture(1, icon.one_bit(image), [0xFFFFFF, 0])
    types = datatypes.table([datatypes.array(datatypes.number(datatypes.Code.U8), 1)])
    bits = "".join(f"{byte:08b}" for byte in longs(VERSION) + types + counted(compressed(pictures)) + longs(0))
    return "".join(chr(33 + int(bits[start : start + 6].ljust(6, "0"), 2)) for start in range(0, len(bits), 6))


def library(areas: dict[str, list[Node]], version: str) -> bytes:
    properties = (
        ("NI.Lib.Description", "Str", DESCRIPTION),
        ("NI.Lib.Icon", "Bin", icon_property()),
        ("NI.Lib.SourceVersion", "Int", str(VERSION)),
        ("NI.Lib.Version", "Str", f"{version}.0"),
        ("NI.LV.All.SourceOnly", "Bool", "true"),
    )
    lines = ["<?xml version='1.0' encoding='UTF-8'?>", f'<Library LVVersion="{VERSION:x}">']
    lines += [f'\t<Property Name="{name}" Type="{kind}">{escape(text)}</Property>' for name, kind, text in properties]
    for area, nodes in areas.items():
        lines.append(f'\t<Item Name={quoteattr(area)} Type="Folder">')
        lines += [f'\t\t<Item Name="{name}" Type="VI" URL="../{name}"/>' for name in map(file_name, nodes)]
        lines.append("\t</Item>")
    return "\r\n".join([*lines, "</Library>", ""]).encode("utf-8-sig")
