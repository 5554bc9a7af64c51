"""A whole source-only VI: the panel, the diagram, and the small blocks around them."""

import struct
from hashlib import md5

import datatypes
import heap
import icon
from container import (
    VERSION,
    Block,
    compressed,
    counted,
    encoded,
    longs,
    padded,
    relative_path,
    resource_file,
    short_string,
    words,
)
from datatypes import NUMBERS, Code, DataType
from diagram import LIBRARY, diagram
from documents import meaning
from interface import Interface
from model import Node
from panel import connector_type, panel

OWNER = "clwire.lvlib"
NO_PASSWORD = md5(b"").digest()

PREALLOCATED_CLONES = 0x20
SOURCE_ONLY, INLINABLE, AUTOMATIC_ERROR_HANDLING = 0x400, 0x200, 0x20000000
NORMAL_PRIORITY, CALLERS_THREAD = 1, -1
NEXT_LINK, END_OF_LINKS = words(2), words(3)


def file_name(node: Node) -> str:
    return f"{node.symbol}.vi"


def description(node: Node) -> str:
    lines = [node.help]
    if node.runs_on_error:
        lines.append("It runs even with an incoming error.")
    lines += [f"<b>{parameter.name}</b>: {text}" for parameter in node.parameters if (text := meaning(parameter))]
    return "\n".join(lines)


def save_record(signatures: list[bytes]) -> bytes:
    """The VI's properties. Those that have no name here are as in a new VI."""
    return b"".join(
        (
            longs(VERSION, PREALLOCATED_CLONES, SOURCE_ONLY | INLINABLE | AUTOMATIC_ERROR_HANDLING, 4),
            words(3, 0x3C, 0, 0x1F),  # the window's appearance
            longs(0x40800210, 1),  # debugging is allowed, and the VI is not broken
            struct.pack(">2Hi3I", NORMAL_PRIORITY, 2, CALLERS_THREAD, 0, 0, 0),
            signatures[0],
            longs(12, 16, 0),  # the grids of panel and diagram
            signatures[1],
            NO_PASSWORD + longs(0, 0),
            signatures[2],
            longs(0x01000000, 0xFFFFFFFF) + NO_PASSWORD,
        )
    )


def password_block(record: bytes, connector: DataType, diagram_heap: bytes) -> bytes:
    """Even with no password, two hashes tie the properties, the owner and the connector's types to the diagram."""
    codes = [member.code for member in connector.with_all_members()]
    salt = struct.pack("<3I", sum(code in NUMBERS.values() for code in codes), codes.count(Code.STRING), 0)
    first = md5(NO_PASSWORD + encoded(OWNER) + record + salt).digest()
    return NO_PASSWORD + first + md5(first + md5(diagram_heap).digest()).digest()


def links(owner: str, *records: bytes) -> bytes:
    return words(1) + encoded(owner) + longs(len(records)) + b"".join(NEXT_LINK + one for one in records) + END_OF_LINKS


def owner_link() -> bytes:
    return b"VILB" + longs(0) + relative_path("", OWNER) + longs(2)


def library_link(symbol: str, node_identity: int) -> bytes:
    target = longs(1) + padded(short_string(LIBRARY), 2) + relative_path(LIBRARY.replace("*", "dll"))
    return b"NEXF" + target + longs(0, 1, node_identity) + padded(short_string(symbol), 2) + bytes(3)


def source_only_tag() -> bytes:
    """A list of one named variant, which holds the Boolean true."""
    true = longs(VERSION) + datatypes.table([DataType(Code.BOOLEAN)]) + b"\1" + longs(0)
    return longs(1) + counted(b"NI.LV.All.SourceOnly") + counted(true)


def font_table() -> bytes:
    """The application, system and dialog fonts with their metrics, and "0", which means the first of them."""
    metrics = words(15, 0xD9, 0xD4)
    fonts = [*[("Segoe UI", words(15, 0x400, 0))] * 3, ("0", words(0x8000, 0x8400, 0x8000))]
    entries = names = b""
    for name, style in fonts:
        entries += longs(8 + 16 * len(fonts) + len(names)) + style + metrics
        names += short_string(name)
    return words(1, 2, 3, len(fonts)) + entries + names


def vi(node: Node) -> bytes:
    interface = Interface(node)
    writer = heap.Writer()
    panel_window, items = panel(interface)
    diagram_window, library_node = diagram(interface, items)
    panel_heap = writer.heap(panel_window)
    panel_objects = len(writer.identities)
    diagram_heap = writer.heap(diagram_window)
    diagram_objects = len(writer.identities) - panel_objects

    connectors = [connector_type(interface, flags) for flags in (0x300, 0)]
    types = datatypes.table(connectors + writer.types)
    # LabVIEW makes its signatures at random. These change whenever the VI does, so no stale compiled code is reused.
    *signatures, run_time_signature = (md5(bytes([n]) + panel_heap + diagram_heap + types).digest() for n in range(4))
    record = save_record(signatures)
    image = icon.pixels(node.name)
    blocks = [
        Block("LIBN", longs(1) + short_string(OWNER)),
        Block("LVSR", record),
        Block("RTSG", run_time_signature),
        Block("vers", longs(VERSION) + words(0) + short_string("20.0") + short_string(""), 4),
        Block("CONP", words(1)),
        Block("LIvi", links("LVIN", owner_link())),
        Block("BDPW", password_block(record, connectors[0], diagram_heap)),
        Block("STRG", counted(encoded(description(node)))),
        Block("ICON", icon.one_bit(image)),
        Block("icl8", icon.eight_bit(image)),
        Block("CPC2", words(2)),
        Block("LIfp", links("FPHP")),
        Block("FPEx", longs(0)),
        Block("FPHb", compressed(counted(panel_heap))),
        Block("FPSE", longs(panel_objects * 4 // 3)),  # an estimate of the heap's size; so is BDSE
        Block("VPDP", longs(0)),
        Block("LIbd", links("BDHP", library_link(node.symbol, writer.identity(library_node)))),
        Block("BDEx", longs(1, 0)),  # a zero for each link
        Block("BDHb", compressed(counted(diagram_heap))),
        Block("BDSE", longs(diagram_objects * 2)),
        Block("VITS", source_only_tag()),
        Block("DTHP", words(len(writer.types), len(connectors) + 1)),
        Block("MUID", longs(len(writer.identities))),
        Block("HIST", longs(2, 0x400, 1) + bytes(28)),  # revision 1
        Block("VCTP", compressed(types)),
        Block("FTAB", font_table(), 128),
    ]
    return resource_file(file_name(node), blocks)
