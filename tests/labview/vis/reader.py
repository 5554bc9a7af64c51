"""A VI as pylabview reads it, in plain objects. Nothing here or in pylabview comes from the generator."""

import contextlib
import io
import struct
import warnings
from dataclasses import dataclass, field
from types import SimpleNamespace

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # of escapes in its source
    from pylabview import LVblock
    from pylabview.LVrsrcontainer import VI

# This only adds comments to the types of compiled code, and fails on some real VIs.
LVblock.TypeDescListBase.commentSpecialTypes = lambda *_: None

OPTIONS = SimpleNamespace(
    verbose=0, print_map=None, rsrc="", typedesc_list_limit=4095, array_data_limit=2**28, store_as_data_above=4095
)
CLASS, IDENTITY, LENGTH, INDEX = -2, -3, -5, -6
CLOSING = 2


@dataclass(eq=False)
class Type:
    kind: str  # pylabview's name
    code: int
    label: str
    members: list
    rank: int
    data: bytes  # the descriptor, without its size and its label

    @property
    def is_number(self):
        return 1 <= self.code <= 14

    def walk(self):
        yield self
        for member in self.members:
            yield from member.walk()

    @property
    def shape(self):
        """All of the type but its labels."""
        name = f"{self.rank}D array" if self.rank else self.kind.removeprefix("Num")
        if self.is_number and self.data[2]:
            name = f"pointer-sized {name}"
        return f"{name}({', '.join(member.shape for member in self.members)})" if self.members else name


@dataclass(eq=False)
class Item:
    """A field of a heap: a value, a list, an object, or a link to an object."""

    name: str
    kind: str
    attributes: dict
    value: object
    parent: object
    children: list = field(default_factory=list)

    @property
    def identity(self):
        return self.attributes.get(IDENTITY)

    @property
    def owner(self):
        """The nearest object around it."""
        return self.parent if self.parent is None or self.parent.kind else self.parent.owner

    def get(self, name):
        return next((child for child in self.children if child.name == name), None)

    def number(self, name):
        """LabVIEW leaves out many fields that are 0."""
        child = self.get(name)
        return int.from_bytes(child.value or b"", "big", signed=True) if child else 0

    def numbers(self, name):
        """Of a rectangle (top, left, bottom, right) or a point (vertical, horizontal)."""
        value = self.get(name).value
        return struct.unpack(f">{len(value) // 2}h", value)

    def text(self, name):
        child = self.get(name)
        return (child.value or b"").decode("latin-1") if child else ""

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(eq=False)
class Vi:
    name: str
    complaints: str  # what pylabview said
    blocks: dict  # the data of each kind of block, in their order
    links: dict  # the records of each block of links
    panel: Item
    diagram: Item
    diagram_hash: bytes
    types: list  # those that the heaps refer to
    connector: Type
    connector_counts: tuple  # its numbers, strings and paths, at any depth

    def __post_init__(self):
        self.objects = {
            heap: {item.identity: item for item in heap.walk() if item.kind and item.identity}
            for heap in (self.panel, self.diagram)
        }

    def all(self, kind):
        return [item for objects in self.objects.values() for item in objects.values() if item.kind == kind]

    def on_diagram(self, link):
        return self.objects[self.diagram][link.identity]

    def on_panel(self, link):
        return self.objects[self.panel][link.identity]

    def type_of(self, item, name="typeDesc"):
        return self.types[item.number(name) - 1]

    def ends(self, wire):
        """The source first."""
        return [self.on_diagram(link) for link in wire.get("termList").children]

    def wires_by_terminal(self):
        return {end: wire for wire in self.all("signal") for end in self.ends(wire)}

    def rows(self, node):
        """Each row's type in the prototype, its options, its argument, and its left and right terminal."""
        terminals = node.get("termList").children[4:]
        arguments = [self.on_diagram(link) for link in node.get("dcoList").children]
        columns = self.type_of(node, "funcTD").members, node.get("paramInfo").children, arguments
        return list(zip(*columns, terminals[::2], terminals[1::2]))


def read_heap(block):
    items = {None: Item("", "", {}, None, None)}
    for node in block.getSection().objects:
        if node.scopeInfo != CLOSING:
            kind = node.attribs[CLASS].name.removeprefix("SL__") if CLASS in node.attribs else ""
            attributes = {key: value for key, value in node.attribs.items() if key != CLASS}
            parent = items[node.parent]
            items[node] = Item(node.tagEn.name[4:], kind, attributes, node.content, node.parent and parent)
            parent.children.append(items[node])
    return items[None].children[0]


def read_type(descriptor, known):
    if descriptor not in known:
        clients = descriptor.clientsEnumerate() if descriptor.hasClients() else []
        members = [read_type(client, known) for _, _, client, _ in clients]
        label = descriptor.label or b""
        data = descriptor.raw_data[2:]
        if descriptor.oflags & 0x40:
            data = data[: -(len(label) // 2 + 1) * 2]
        kind = getattr(descriptor.fullType(), "name", "unknown")
        rank = len(getattr(descriptor, "dimensions", ()))
        known[descriptor] = Type(kind, descriptor.otype, label.decode("latin-1"), members, rank, data)
    return known[descriptor]


def read_link(link):
    path = getattr(link, "linkSavePathRef", None)
    fields = {name: value for name, value in vars(link).items() if isinstance(value, (int, bytes, list))}
    return fields | {"path": getattr(path, "content", None), "path_type": getattr(path, "tpval", None)}


def read(path):
    with path.open("rb") as file, contextlib.redirect_stderr(io.StringIO()) as complaints:
        vi = VI(OPTIONS, rsrc_fh=file, text_encoding="latin-1")
        if not vi.checkSanity():
            print("The sanity check failed.", file=complaints)
        blocks = {ident.decode("latin-1"): block.getRawData() for ident, block in vi.blocks.items()}
        table, heap_types = vi.get("VCTP"), vi.get("DTHP").getSection()
        first, known = heap_types.indexShift, {}
        connector = table.getTopType(vi.get("CONP").getSection().value)
        counted = connector.getClientTypeDescsByType()
        return Vi(
            name=path.name,
            blocks=blocks,
            links={name: list(map(read_link, vi.get(name).getSection().content)) for name in ("LIvi", "LIfp", "LIbd")},
            panel=read_heap(vi.get("FPHb")),
            diagram=read_heap(vi.get("BDHb")),
            diagram_hash=vi.get("BDHb").getContentHash(),
            types=[read_type(table.getTopType(index), known) for index in range(first, first + heap_types.tdCount)],
            connector=read_type(connector, known),
            connector_counts=tuple(len(counted[kind]) for kind in ("number", "string", "path")),
            complaints=complaints.getvalue(),
        )
