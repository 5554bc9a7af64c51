"""The diagram: one Call Library Function Node, with the controls to its left and the indicators to its right."""

from __future__ import annotations

import datatypes
import heap
from container import relative_path, words
from datatypes import Code, DataType
from heap import Link, Object, Rect, box
from interface import Interface, Row, Terminal
from model import CALLBACKS
from parts import LINE, WHITE, Image, clear_label, text_width

LIBRARY = "clwire.*"

NODE_TOP, NODE_LEFT, NODE_WIDTH = 40, 360, 40
FIXED_ROW, ROW = 9, 8  # heights
TERMINAL_HEIGHT, TERMINAL_WIDTH, TERMINAL_PITCH = 16, 32, 24
WIRE_SPAN, WIRE_PITCH = 140, 6

CLUMP = 0x20003  # both nodes run in the VI's first clump of code
UNWIRED, WIRED_SINK, SECOND_SIDE, UNSHOWN = 0x1000, 0x9000, 0x20000, 0x800000  # a terminal's flags
NO_INPUT, NO_OUTPUT = 0x10000, 0x20000  # an argument's flags
BY_SETTINGS, INSTANCE_DATA = 0, 2
RIGHTWARDS = 8


def wire_style(data: DataType) -> bytes:
    """The code of the elements' type, and before it how thick the wire is."""
    if data.code is Code.ARRAY:
        return bytes([1 + data.rank, data.members[0].code])
    special = {Code.STRING: 0x0230, Code.CLUSTER: 0x8350}
    return words(special.get(data.code, 0x100 | data.code))


def route(across: int, down: int) -> bytes:
    """The number of points, the first direction, whether each later one is up or left, and all lengths but the last."""
    if not down:
        return bytes([2, RIGHTWARDS])
    lengths = (bytes([length]) if length < 0xFF else b"\xff" + words(length) for length in (across, abs(down)))
    return bytes([4, RIGHTWARDS, down < 0, 0]) + b"".join(lengths)


def fixed_terminals() -> list[Object]:
    """The node's own terminals for a path and for errors. None is wired."""
    left, right = box(0, 0, FIXED_ROW, 13), box(0, NODE_WIDTH - 13, FIXED_ROW, 13)
    entries = (
        (UNSHOWN, 0x8010000, datatypes.VOID.named("path in"), left),
        (UNSHOWN, 0x8040001, datatypes.VOID.named("path out"), right),
        (0, 0x20000, datatypes.ERROR.named("error in (no error)"), left.moved(FIXED_ROW, 0)),
        (0, 0x80001, datatypes.ERROR.named("error out"), right.moved(FIXED_ROW, 0)),
    )
    return [
        Object("terminal", flags=UNWIRED | shown, data=Object("fixed_argument", flags=flags, type=data, place=place))
        for shown, flags, data, place in entries
    ]


def row_place(index: int) -> Rect:
    return box(2 * FIXED_ROW + index * ROW, 0, ROW, NODE_WIDTH // 2)


def row_terminals(index: int, row: Row) -> tuple[Object, Object]:
    """The left and the right one, which share an argument."""
    left = Object("terminal", flags=WIRED_SINK if row.source else UNWIRED)
    right = Object("terminal", flags=SECOND_SIDE)
    flags = NO_INPUT | NO_OUTPUT if row.is_instance else NO_INPUT if index == 0 else None
    argument = Object(
        "argument", flags=flags, terminals=[Link(left), Link(right)], type=row.wired, place=row_place(index)
    )
    left.fields["data"], right.fields["data"] = argument, Link(argument)
    return left, right


def library_node(interface: Interface, rows: list[tuple[Object, Object]]) -> Object:
    fixed = fixed_terminals()
    name = f"{LIBRARY}:{interface.symbol}"
    passings = [INSTANCE_DATA if row.is_instance else BY_SETTINGS for row in interface.rows]
    return Object(
        "library_node",
        flags=0x40280,
        terminals=[*fixed, *(terminal for pair in rows for terminal in pair)],
        label=clear_label(0x170142, None, box(-LINE, 0, LINE, text_width(name)), Image.DIAGRAM_LABEL, 0x14404, name),
        bounds=box(NODE_TOP, NODE_LEFT, row_place(len(rows)).top + 1, NODE_WIDTH),
        schedule=2,
        clump=CLUMP,
        rows=[Link(left.member("data")) for left, _ in rows],
        fixed_rows=[Link(terminal.member("data")) for terminal in fixed],
        function=interface.symbol[:31],  # the prototype and the link have the whole name
        prototype=interface.prototype,
        c_convention=1,
        library=relative_path(LIBRARY),
        any_thread=1,
        reserve=CALLBACKS["Reserve"],
        unreserve=CALLBACKS["Unreserve"],
        abort=CALLBACKS["Abort"],
        options=[Object("argument_options", passing=passing, minimum_size="") for passing in passings],
    )


def panel_terminal(terminal: Terminal, item: Object, middle: int) -> Object:
    """Its label stands on the side away from the node, and takes its text from the control."""
    width = text_width(terminal.data.label)
    if terminal.is_indicator:
        flags, left, label_left, mode = 0x28040, NODE_LEFT + NODE_WIDTH + WIRE_SPAN, TERMINAL_WIDTH, 0x4404
    else:
        flags, left, label_left, mode = 0x20040, NODE_LEFT - WIRE_SPAN - TERMINAL_WIDTH, -width, 0x4414
    bounds = box(middle - TERMINAL_HEIGHT // 2, left, TERMINAL_HEIGHT, TERMINAL_WIDTH)
    label = clear_label(0x170142, None, box(0, label_left, LINE, width), Image.DIAGRAM_LABEL, mode, None, 0x8000)
    return Object("panel_terminal", flags=flags, data=Link(item), bounds=bounds, label=label)


def wire_side(ends: list[tuple[Terminal | None, Object]], items: dict[Terminal, Object]) -> list[tuple[Object, Object]]:
    """A terminal and a wire for each row that is wired on this side. They fan out downwards, so no two wires cross."""
    made: list[tuple[Object, Object]] = []
    middle = 0
    for index, (terminal, end) in enumerate(ends):
        if not terminal:
            continue
        row_middle = NODE_TOP + row_place(index).top + ROW // 2
        middle = max(row_middle, middle + TERMINAL_PITCH)
        other = panel_terminal(terminal, items[terminal], middle)
        shift = WIRE_PITCH * len(made)
        if terminal.is_indicator:
            joined, path = [Link(end), Link(other)], route(WIRE_SPAN - shift, middle - row_middle)
        else:
            joined, path = [Link(other), Link(end)], route(TERMINAL_WIDTH + shift, row_middle - middle)
        made.append(
            (other, Object("wire", terminals=joined, state=1, route=path, wire_style=wire_style(terminal.data)))
        )
    return made


def diagram(interface: Interface, items: dict[Terminal, Object]) -> tuple[Object, Object]:
    """The window, and the node in it."""
    rows = [row_terminals(index, row) for index, row in enumerate(interface.rows)]
    node = library_node(interface, rows)
    wired = wire_side([(row.source, left) for row, (left, _) in zip(interface.rows, rows)], items)
    wired += wire_side([(row.sink, right) for row, (_, right) in zip(interface.rows, rows)], items)
    terminals = [terminal for terminal, _ in wired]
    owner = Object("terminals", flags=0x4000, terminals=terminals, bounds=box(0, 0, 0, 0), schedule=1, clump=CLUMP)
    front_to_back: list[Object | Link] = [*map(Link, reversed(terminals)), node]
    nodes: list[Object | Link] = [owner, Link(node)]
    root = Object(
        "diagram",
        flags=0x4280,
        front_to_back=front_to_back,
        nodes=nodes,
        wires=[wire for _, wire in wired],
        background=WHITE,
        first_node=1,
    )
    return heap.window(root, box(0, 0, 160 + TERMINAL_PITCH * len(rows), 2 * NODE_LEFT + NODE_WIDTH)), node
