"""The front panel: controls on the left, indicators on the right, and the connector pane."""

from __future__ import annotations

import controls
import heap
from container import longs, words
from datatypes import VOID, Code, DataType
from heap import Link, Object, Slots, box
from interface import Interface, Terminal
from parts import BAR, INDICATOR

MARGIN, GAP, COLUMN_WIDTH, COLUMN_HEIGHT = 24, 12, 240, 420
ON_PANE, RECOMMENDED = 0x10000, 0x200  # in an item's flags
NO_SLOT = -1
FIRST_PATTERN = 4800
RECOMMENDED_SLOT, OUTPUT_SLOT = 0x800, 0x100  # in the connector's type


def item(terminal: Terminal, slot: int) -> Object:
    flags = (ON_PANE | RECOMMENDED) * terminal.on_pane | INDICATOR * terminal.is_indicator
    return Object(
        "panel_item",
        flags=flags or None,
        type=terminal.data,
        control=controls.control(terminal.data, terminal.is_indicator),
        slot=slot or None,
        terminal_count=1,
        default=controls.flattened(terminal.data.code, terminal.default) if terminal.default else None,
    )


def arrange(groups: list[list[Object]]) -> heap.Rect:
    """Puts each group of controls into columns of its own, and gives the area that they need."""
    left, bottom = MARGIN - COLUMN_WIDTH, 0
    for group in groups:
        top = COLUMN_HEIGHT
        for control in group:
            if top >= COLUMN_HEIGHT:
                top, left = MARGIN, left + COLUMN_WIDTH
            controls.place(control, top, left)
            top = controls.bounds_of(control).bottom + GAP
            bottom = max(bottom, top)
    return box(0, 0, bottom + MARGIN, left + COLUMN_WIDTH)


def panel(interface: Interface) -> tuple[Object, dict[Terminal, Object]]:
    """The window, and the items in it."""
    items = {terminal: item(terminal, interface.slots.get(terminal, NO_SLOT)) for terminal in interface.terminals}
    sides = (interface.controls, interface.indicators)
    area = arrange([[items[terminal].member("control") for terminal in side] for side in sides])
    size = box(0, 0, area.height + BAR, area.width + BAR)
    connections = {slot: Object("connection", item=Link(items[terminal])) for terminal, slot in interface.slots.items()}
    pattern = interface.pattern
    root = Object(
        "panel",
        bounds=box(0, 0, 0, 0),
        mouse_wheel=0,
        tab_order=list(map(Link, items.values())),
        pane=controls.pane(size, area, list(items.values()), is_panel=True),
        saved_size=bytes(8),
        connector_pane=Object("connector_pane", pattern=pattern.number, connections=Slots(pattern.size, connections)),
        keys=Object("keys"),
    )
    return heap.window(root, size, blinking=Slots(0, {})), items


def connector_type(interface: Interface, flags: int) -> DataType:
    """The VI as its callers see it."""
    members, slot_flags = [VOID] * interface.pattern.size, [0] * interface.pattern.size
    for terminal, slot in interface.slots.items():
        members[slot] = terminal.data
        slot_flags[slot] = RECOMMENDED_SLOT | OUTPUT_SLOT * terminal.is_indicator
    tail = words(flags, interface.pattern.number - FIRST_PATTERN << 3) + longs(*slot_flags) + words(0)
    return DataType(Code.FUNCTION, words(len(members)), tuple(members), tail)
