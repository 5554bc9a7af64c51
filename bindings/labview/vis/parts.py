"""The labels and pictures of which LabVIEW composes its controls, in its Modern style.

A part has a role, the role of the part that it follows when the control is resized, and flags for how it grows. Its
image is the number of one that is built into LabVIEW. Only some bits of an object's flags are understood; the others
are as LabVIEW sets them for that kind of part, which tests/labview/vis/forms.txt confirms.
"""

from __future__ import annotations

from enum import IntEnum

from container import longs
from heap import Object, Rect, Value, box


class Role(IntEnum):
    INCREMENT = 2
    DECREMENT = 3
    FRAME = 9
    DIGITS = 10
    TEXT = 11
    RADIX = 15
    NAME = 16
    BUTTON = 21
    BUTTON_TEXT = 22
    CONTENT = 28
    INDEX_FRAME = 30
    HORIZONTAL_BAR = 38
    VERTICAL_BAR = 39
    CORNER = 44
    ANNEX = 66
    RADIX_SHADOW = 118
    INDEX = 8002


class Growth(IntEnum):
    TOP_LEFT = 0x05
    BOTTOM_RIGHT = 0x0A
    TOP_EDGE = 0x34
    BOTTOM_EDGE = 0x38
    WHOLE_PANE = 0x78
    RIGHT_EDGE = 0xC2
    STRETCH = 0xF0
    NONE = 0x1000
    LEFT_BOTTOM = 0x1008
    LEFT_EDGE = 0x10C0
    LEFT_MIDDLE = 0x3000
    LEFT_LOWER = 0x2001


class Image(IntEnum):
    NONE = 0
    TEXT_BOX = -9
    BOX = -11
    FLAT = -239
    CORNER = -365
    FRAME = -412
    UP = -413
    DOWN = -414
    DIAGRAM_LABEL = -619
    PANE = -704
    CHECK = -3087
    CROSS = -3088


NUMBER_RADICES = (-2000, -2001, -2002, -2003, -2095)
STRING_STYLES = (-2104, -2105, -2106, -2107)

INDICATOR, HIDDEN = 0x1, 0x8  # in flags

TRANSPARENT = longs(0x01000000)
BLACK, WHITE = longs(0), longs(0xFFFFFF)
PALE_BLUE, STEEL_BLUE = longs(0xD9DADC), longs(0x7586A0)


def grey(level: int) -> bytes:
    return longs(level * 0x010101)


FIELD, READ_ONLY_FIELD, FRAME_GREY = grey(0xFA), grey(0xD2), grey(0xB3)

LINE = 17  # the height of text
BAR = 16  # the width of a scroll bar


def text_width(text: str) -> int:
    """An estimate that is wide enough. LabVIEW fits a label to its text and font."""
    return 7 * len(text) + 4


def image(resource: int) -> Object:
    return Object("image", resource=resource)


def part(
    kind: str, flags: int, role: Role, follows: Role | None, growth: Growth, bounds: Rect, **looks: Value | None
) -> Object:
    return Object(kind, flags=flags, role=role, follows=follows, growth=growth, bounds=bounds, **looks)


def picture(
    flags: int,
    role: Role,
    follows: Role | None,
    growth: Growth,
    bounds: Rect,
    resource: Image,
    foreground: bytes | None = FRAME_GREY,
    background: bytes = FRAME_GREY,
) -> Object:
    looks = {"foreground": foreground, "background": background}
    return part("picture", flags, role, follows, growth, bounds, image=image(resource), **looks)


def frame(bounds: Rect, flags: int = 0x917) -> Object:
    return picture(flags, Role.FRAME, None, Growth.STRETCH, bounds, Image.FRAME, background=TRANSPARENT)


def clear_label(
    flags: int, follows: Role | None, bounds: Rect, resource: Image, mode: int, string: str | None, text_flags: int = 0
) -> Object:
    text = Object("text", flags=text_flags or None, mode=mode, string=string, background=TRANSPARENT)
    looks: dict[str, Value] = {"image": image(resource), "foreground": TRANSPARENT, "background": TRANSPARENT}
    return part("label", flags, Role.NAME, follows, Growth.NONE, bounds, **looks, text=text)


def name_label(
    name: str, left: int = 0, flags: int = 0x170146, follows: Role = Role.FRAME, mode: int = 0x4404
) -> Object:
    return clear_label(flags, follows, box(0, left, LINE, text_width(name)), Image.TEXT_BOX, mode, name)


def hidden_label(name: str, follows: Role = Role.FRAME) -> Object:
    return clear_label(0x17014A, follows, box(-LINE, 0, LINE, text_width(name)), Image.TEXT_BOX, 0x404, name)


def entry_field(
    kind: str, flags: int, role: Role, bounds: Rect, mode: int, indicator: bool, format: str | None = None
) -> Object:
    colour = READ_ONLY_FIELD if indicator else FIELD
    looks: dict[str, Value] = {"image": image(Image.FLAT), "foreground": FIELD, "background": colour}
    text = Object("text", mode=mode, background=colour)
    return part(kind, flags, role, Role.FRAME, Growth.STRETCH, bounds, **looks, text=text, format=format)


def state(size: Rect, foreground: bytes, background: bytes, resource: Image) -> Object:
    bounds = box(0, 0, size.height, size.width)
    return Object("state", bounds=bounds, foreground=foreground, background=background, image=image(resource))


def arrow(role: Role, bounds: Rect, growth: Growth = Growth.LEFT_MIDDLE, hidden: bool = False) -> Object:
    """A button that steps a number, at rest and pressed."""
    rest, pressed = grey(0xBC), grey(0x96)
    resource = Image.UP if role is Role.INCREMENT else Image.DOWN
    table = [state(bounds, colour, colour, resource) for colour in (rest, pressed)]
    flags = 0x932 | HIDDEN * hidden
    return part("states", flags, role, Role.FRAME, growth, bounds, foreground=rest, background=rest, table=table)


def hidden_radix(
    field: Rect,
    resources: tuple[int, ...],
    role: Role = Role.RADIX,
    growth: Growth = Growth.LEFT_EDGE,
    foreground: bytes = PALE_BLUE,
) -> Object:
    bounds, table = field._replace(right=field.left + 6), list(map(image, resources))
    return part("pictures", 0x93A, role, Role.FRAME, growth, bounds, foreground=foreground, background=STEEL_BLUE,
                table=table)  # fmt: skip


def annex(stock: int | None = None, counts: int | None = None) -> Object:
    """`stock` is the number of the palette's control that this one is."""
    return Object("annex", role=Role.ANNEX, references=counts, property_nodes=counts, stock=stock)


def pane_parts(content: Rect, colour: bytes, scrolls: bool) -> list[Object]:
    _, _, height, width = content
    flags = 0xD72 if scrolls else 0xD76 | HIDDEN
    right, bottom, corner = box(0, width, height, BAR), box(height, 0, BAR, width), box(height, width, BAR, BAR)
    return [
        hidden_label("Pane", Role.CONTENT),
        picture(flags, Role.VERTICAL_BAR, Role.CONTENT, Growth.RIGHT_EDGE, right, Image.NONE, None),
        picture(flags, Role.HORIZONTAL_BAR, Role.CONTENT, Growth.BOTTOM_EDGE, bottom, Image.NONE, None),
        picture(flags | 1, Role.CORNER, Role.CONTENT, Growth.BOTTOM_RIGHT, corner, Image.CORNER),
        picture(0x73, Role.CONTENT, None, Growth.WHOLE_PANE, content, Image.PANE, colour, colour),
        annex(),
    ]
