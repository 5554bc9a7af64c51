"""The control or indicator for each type of data. A part's bounds count from its control's top left corner."""

from __future__ import annotations

import math
import struct
from typing import Callable, cast

from datatypes import Code, DataType, number
from heap import Link, Object, Rect, Value, box, point
from parts import (
    BAR,
    BLACK,
    FRAME_GREY,
    HIDDEN,
    INDICATOR,
    LINE,
    NUMBER_RADICES,
    STEEL_BLUE,
    STRING_STYLES,
    TRANSPARENT,
    WHITE,
    Growth,
    Image,
    Role,
    annex,
    arrow,
    entry_field,
    frame,
    grey,
    hidden_label,
    hidden_radix,
    image,
    name_label,
    pane_parts,
    part,
    picture,
    state,
)

BORDER = 4
FIELD_HEIGHT = LINE + 2 * BORDER
ARROW = 12
INDEX_HEIGHT, INDEX_WIDTH = 28, 41

STOCK_NUMERIC, STOCK_STRING, STOCK_CLUSTER, STOCK_ARRAY, STOCK_INDEX = 21003, 21701, 21607, 21608, 21609

PACKING = {
    Code.I8: ">b", Code.I16: ">h", Code.I32: ">i", Code.I64: ">q",
    Code.U8: ">B", Code.U16: ">H", Code.U32: ">I", Code.U64: ">Q",
    Code.SGL: ">f", Code.DBL: ">d",
}  # fmt: skip
PARTS_OF_COMPLEX = {Code.CSG: Code.SGL, Code.CDB: Code.DBL}


def flattened(code: Code, value: float) -> bytes:
    return struct.pack(PACKING[code], value)


def bounds_of(control: Object) -> Rect:
    return cast(Rect, control.fields["bounds"])


def place(control: Object, top: int, left: int) -> None:
    bounds = control.fields["bounds"] = bounds_of(control).moved(top, left)
    if control.kind == "cluster":
        # A pane shows what lies at minus the sum of its own place and its origin, and the members start at 0.
        pane = control.member("pane")
        pane.fields["origin"] = point(-bounds.top - bounds_of(pane).top, -bounds.left - bounds_of(pane).left)


def assemble(kind: str, flags: int, parts: list[Object], data: DataType, wheel: int, **more: Value) -> Object:
    """A control that is as large as the parts that it shows."""
    shown = [bounds_of(item) for item in parts if not cast(int, item.fields.get("flags", HIDDEN)) & HIDDEN]
    bounds = Rect(0, 0, max(item.bottom for item in shown), max(item.right for item in shown))
    return Object(
        kind, flags=flags or None, growth=None, bounds=bounds, parts=parts, type=data, mouse_wheel=wheel, **more
    )


def limits(code: Code) -> list[Value]:
    """The minimum, maximum and increment that limit nothing. Integers are stored signed, whatever their type."""
    if code in PARTS_OF_COMPLEX:
        real = PARTS_OF_COMPLEX[code]
        return [Object("complex", real=limit, imaginary=flattened(real, 0)) for limit in limits(real)]
    if code >= Code.SGL:
        return [flattened(code, limit) for limit in (-math.inf, math.inf, 0)]
    if code >= Code.U8:
        return [0, -1, 0]
    half = 1 << 8 * struct.calcsize(PACKING[code]) - 1
    return [-half, half - 1, 0]


def numeric(data: DataType, indicator: bool, labelled: bool = True) -> Object:
    top, left = LINE if labelled else 0, 0 if indicator else ARROW - 1
    outline = box(top, left, FIELD_HEIGHT, 160 if data.code in PARTS_OF_COMPLEX else 90)
    field = outline.inset(BORDER)
    format = "%#_g" if data.code >= Code.SGL else "%.0f"
    parts = [
        name_label(data.label, left) if labelled else hidden_label(data.label),
        entry_field("digits", 0x40932, Role.DIGITS, field, 0x880402, indicator, format),
        arrow(Role.INCREMENT, box(top, left + 1 - ARROW, ARROW, ARROW), hidden=indicator),
        arrow(Role.DECREMENT, box(top + 1 + ARROW, left + 1 - ARROW, ARROW, ARROW), hidden=indicator),
        hidden_radix(field, NUMBER_RADICES),
        frame(outline),
        annex(STOCK_NUMERIC),
    ]
    minimum, maximum, increment = limits(data.code)
    return assemble(
        "numeric", 0x60042 | indicator, parts, data, 2, minimum=minimum, maximum=maximum, increment=increment
    )


def string(data: DataType, indicator: bool) -> Object:
    outline = box(LINE, 0, 2 * LINE + 2 * BORDER, 200)
    field = outline.inset(BORDER)
    parts = [
        name_label(data.label),
        hidden_radix(field._replace(top=field.bottom - 12), STRING_STYLES, growth=Growth.LEFT_BOTTOM),
        hidden_radix(field, STRING_STYLES, Role.RADIX_SHADOW, foreground=STEEL_BLUE),
        entry_field("label", 0x932, Role.TEXT, field, 0x880404, indicator),
        frame(outline),
        annex(STOCK_STRING),
    ]
    return assemble("string", INDICATOR * indicator, parts, data, 3)


def error_status(data: DataType, indicator: bool) -> Object:
    """A check mark or a cross, with four empty texts for its four states."""
    mark = box(LINE, 6, 20, 20)
    text = Object("text", flags=0x600, mode=0x424, string="\0", background=TRANSPARENT)
    looks: dict[str, Value] = {"image": image(Image.NONE), "foreground": TRANSPARENT, "background": TRANSPARENT}
    table = [state(mark, BLACK, WHITE, resource) for resource in (Image.CHECK, Image.CROSS) * 2]
    parts = [
        name_label(data.label, flags=0x170147, follows=Role.BUTTON),
        part("labels", 0x6096A, Role.BUTTON_TEXT, Role.BUTTON, Growth.NONE, mark, **looks, text=text, texts=bytes(4)),
        part("states", 0x912, Role.BUTTON, None, Growth.STRETCH, mark, background=WHITE, table=table),
        annex(counts=0),
    ]
    return assemble("boolean", INDICATOR * indicator, parts, data, 0, least_button=point(mark.height, mark.width))


def array_index(dimension: int) -> Object:
    half = INDEX_HEIGHT // 2
    outline = Rect(3, half - 1, INDEX_HEIGHT, INDEX_WIDTH)
    parts = [
        entry_field("digits", 0x40972, Role.DIGITS, outline.inset(BORDER), 0x880402, False, "%.0f"),
        arrow(Role.DECREMENT, box(half, 0, half, half), Growth.LEFT_LOWER),
        arrow(Role.INCREMENT, box(0, 0, half, half)),
        frame(outline, 0x977),
        annex(STOCK_INDEX),
    ]
    return Object(
        "numeric",
        flags=0xC0972,
        role=Role.INDEX,
        order=dimension or None,
        follows=Role.INDEX_FRAME,
        growth=Growth.TOP_EDGE,
        bounds=box(LINE - 3 + dimension * INDEX_HEIGHT, 0, INDEX_HEIGHT, INDEX_WIDTH),
        parts=parts,
        type=number(Code.U32),
        mouse_wheel=2,
    )


def array(data: DataType, indicator: bool) -> Object:
    element = numeric(data.members[0], indicator, labelled=False)
    element.fields["growth"] = Growth.STRETCH
    place(element, LINE + BORDER, INDEX_WIDTH + BORDER)
    content = bounds_of(element)
    right, bottom = content._replace(left=content.right - LINE), content._replace(top=content.bottom - LINE)
    indices = box(LINE - 3, 0, data.rank * INDEX_HEIGHT, INDEX_WIDTH + 3)
    parts = [
        name_label(data.label, INDEX_WIDTH, mode=0x404),
        *map(array_index, reversed(range(data.rank))),
        picture(0x957, Role.INDEX_FRAME, Role.FRAME, Growth.TOP_LEFT, indices, Image.NONE),
        picture(0x973, Role.CONTENT, Role.FRAME, Growth.STRETCH, content, Image.FLAT, grey(0xA6), grey(0xA6)),
        picture(0xD7E, Role.VERTICAL_BAR, Role.FRAME, Growth.RIGHT_EDGE, right, Image.TEXT_BOX, None),
        picture(0xD7E, Role.HORIZONTAL_BAR, Role.FRAME, Growth.BOTTOM_EDGE, bottom, Image.TEXT_BOX, None),
        picture(0xD7F, Role.CORNER, Role.FRAME, Growth.BOTTOM_RIGHT, right._replace(top=bottom.top), Image.BOX),
        frame(content.inset(-BORDER), 0x955),
        annex(STOCK_ARRAY),
    ]
    zeros = [0] * data.rank
    view: dict[str, Value] = {"indices": zeros, "selection_start": zeros, "selection_end": zeros}
    flags = INDICATOR * indicator
    return assemble("array", flags, parts, data, 3, control=element, fpga_memory=0, fpga_bounds=True, **view)


def pane(bounds: Rect, extent: Rect, members: list[Object], is_panel: bool) -> Object:
    content = box(0, 0, bounds.height - BAR * is_panel, bounds.width - BAR * is_panel)
    return Object(
        "pane",
        flags=0x260830 if is_panel else 0x260110,
        growth=Growth.STRETCH,
        bounds=bounds,
        parts=pane_parts(content, grey(0xE2) if is_panel else FRAME_GREY, scrolls=is_panel),
        pane_flags=0x50D51 if is_panel else 0x40101,
        least_size=point(1, 1),
        origin=None,
        scroll_extent=extent,
        front_to_back=members[::-1],
        image=image(Image.NONE),
    )


def cluster(data: DataType, indicator: bool) -> Object:
    """Its members stand in a column, and it fits them."""
    members = [control(member, indicator) for member in data.members]
    height = 0
    for member in members:
        place(member, height, 0)
        height = bounds_of(member).bottom
    width = max(bounds_of(member).right for member in members)
    content = box(LINE + BORDER, BORDER, height, width)
    parts = [
        name_label(data.label),
        picture(0x937, Role.CONTENT, Role.FRAME, Growth.STRETCH, content, Image.NONE),
        frame(content.inset(-BORDER)),
        annex(STOCK_CLUSTER),
    ]
    inside = pane(content, box(0, 0, height, width).inset(-2 * BORDER), members, is_panel=False)
    order = list(map(Link, members))
    return assemble("cluster", 0x600004 | indicator, parts, data, 0, tab_order=order, pane=inside, saved_size=bytes(8))


MAKERS: dict[Code, Callable[[DataType, bool], Object]] = {
    **dict.fromkeys([*PACKING, *PARTS_OF_COMPLEX], numeric),
    Code.BOOLEAN: error_status,
    Code.STRING: string,
    Code.ARRAY: array,
    Code.CLUSTER: cluster,
}


def control(data: DataType, indicator: bool) -> Object:
    """Labelled as its type is."""
    return MAKERS[data.code](data, indicator)
