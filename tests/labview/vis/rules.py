"""What must hold in a VI's structure.

Each rule holds in the VIs that LabVIEW saves. Those marked "reported" are ones whose breach has crashed LabVIEW or
broken a VI for others who write VIs by program (github.com/Zuehlke/labview-mcp).
"""

import struct
from collections import Counter
from hashlib import md5

from reader import INDEX, LENGTH

NO_INPUT, NO_OUTPUT = 0x10000, 0x20000  # an argument's flags
HIDES_NAMES, PATH_ON_DIAGRAM = 0x40000, 0x100000  # a node's
UNFINISHED = 0x6000  # in a wire's state
FITS = 0x600000  # in a cluster's flags
SHORT_NAME = 31
DIRECTIONS = {1: (-1, 0), 2: (0, -1), 4: (1, 0), 8: (0, 1)}
RULES = []


def rule(function):
    RULES.append(function)
    return function


def broken_rules(vi):
    """The names of the rules that the VI breaks, each with what is wrong. The later rules rely on the first two."""
    for stage in (RULES[:2], RULES[2:]):
        if broken := {check.__name__: faults for check in stage if (faults := list(check(vi)))}:
            return broken
    return {}


def year(vi):
    """Of the LabVIEW that saved it. Reported: an older one gives error 1125."""
    return 2000 + int(vi.blocks["LVSR"][:1].hex())


@rule
def links_lead_to_objects(vi):
    highest = int.from_bytes(vi.blocks["MUID"], "big")
    for heap, objects in vi.objects.items():
        for item in heap.walk():
            is_panel_link = item.name in ("dco", "ddo") and item.parent.kind != "term" and not item.kind
            if not item.identity:
                continue
            if item.kind and (objects[item.identity] is not item or item.identity > highest):
                yield f"the identity {item.identity} is taken, or above the highest"
            if item.identity not in objects and not (is_panel_link and item.identity in vi.objects[vi.panel]):
                yield f"{item.name} links to {item.identity}"


@rule
def lists_and_types_are_in_range(vi):
    """Reported for lists."""
    for item in (*vi.panel.walk(), *vi.diagram.walk()):
        if item.name.endswith("List") and item.attributes.get(LENGTH, len(item.children)) != len(item.children):
            yield f"{item.name} states a wrong length"
        if item.name in ("typeDesc", "funcTD") and not 1 <= item.parent.number(item.name) <= len(vi.types):
            yield f"a {item.parent.kind} has no type"


def segments(table):
    """The steps (down, right) of an unbranched route, or None if it is none. The last is only a direction."""
    points, rest = table[0], table[table[0] :]
    if points == 1:
        return None if rest else []
    if len(table) < points or table[1] not in DIRECTIONS or set(table[2:points]) - {0, 1}:
        return None
    directions = [DIRECTIONS[table[1]]]
    for is_backwards in table[2:points]:
        directions.append(tuple(abs(step) * (-1 if is_backwards else 1) for step in reversed(directions[-1])))
    steps = []
    for down, right in directions[:-1]:
        size = 3 if rest[:1] == b"\xff" else 1
        if len(rest) < size:
            return None
        length, rest = int.from_bytes(rest[size // 2 : size], "big"), rest[size:]
        steps.append((down * length, right * length))
    return None if rest else [*steps, directions[-1]]


def arrives(steps, descent):
    """A last step that is vertical is as long as it needs to be."""
    return not steps or steps[-1][0] != 0 or sum(down for down, _ in steps) == descent


def middle(vi, terminal):
    """The height at which a wire meets a control's terminal or a row of a library node; None for other terminals."""
    if terminal.kind == "fPTerm":
        top, _, bottom, _ = terminal.numbers("bounds")
        return (top + bottom) // 2
    argument, node = terminal.get("dco") and vi.on_diagram(terminal.get("dco")), terminal.owner
    if not argument or argument.kind != "extFuncArg" or not node.number("objFlags") & HIDES_NAMES:
        return None
    top, _, bottom, _ = argument.numbers("termBounds")
    return node.numbers("bounds")[0] + (top + bottom) // 2


@rule
def wires_have_tables_that_fit_their_ends(vi):
    """Reported."""
    for wire in vi.all("signal"):
        ends, table = vi.ends(wire), wire.text("compressedWireTable").encode("latin-1")
        if not table:
            yield f"wire {wire.identity} has no table"
        elif len(ends) > 2:
            if segments(table) is not None:
                yield f"wire {wire.identity} branches, and its table does not"
        elif len(ends) == 2 and not wire.number("state") & UNFINISHED:
            steps, (start, end) = segments(table), (middle(vi, terminal) for terminal in ends)
            if steps is None:
                yield f"wire {wire.identity} has two ends, and the table {table.hex()}"
            elif None not in (start, end) and not arrives(steps, end - start):
                yield f"wire {wire.identity} misses its end"


@rule
def a_terminal_is_on_one_wire(vi):
    """Reported."""
    uses = Counter(end for wire in vi.all("signal") for end in vi.ends(wire))
    yield from (f"terminal {end.identity} is on {count} wires" for end, count in uses.items() if count > 1)


@rule
def a_node_agrees_with_its_prototype(vi):
    for node in vi.all("extFunc"):
        prototype = vi.type_of(node, "funcTD")
        rows = len(prototype.members)
        sizes = [len(node.get(name).children) for name in ("termList", "dcoList", "paramInfo", "permDCOList")]
        if sizes != [4 + 2 * rows, rows, rows, 4] or prototype.label[:SHORT_NAME] != node.text("nodeName"):
            yield f"{node.text('nodeName')} has lists of {sizes} for the {rows} rows of {prototype.label}"
        for _, _, argument, left, right in vi.rows(node):
            if vi.ends(argument) != [left, right] or {vi.on_diagram(end.get("dco")) for end in (left, right)} != {
                argument
            }:
                yield f"argument {argument.identity} is not that of its row"


@rule
def every_argument_is_wired(vi):
    """Reported. One side is enough."""
    wires = vi.wires_by_terminal()
    for node in vi.all("extFunc"):
        for declared, _, argument, *sides in vi.rows(node):
            if not argument.number("objFlags") & NO_INPUT and not any(side in wires for side in sides):
                yield f"{declared.label} of {node.text('nodeName')} is not wired"


@rule
def a_node_is_linked_to_its_library(vi):
    is_readable = "LIbd" not in vi.complaints  # pylabview stops at a link to a class
    records = [link for link in vi.links["LIbd"] if link["ident"] == b"NEXF"]
    linked = {identity: link["extFuncStr"].decode("latin-1") for link in records for identity in link["offsetList"]}
    for node in vi.all("extFunc"):
        function = vi.type_of(node, "funcTD").label
        if is_readable and not node.number("objFlags") & PATH_ON_DIAGRAM and linked.get(node.identity) != function:
            yield f"{function} has no link"
    for links, extras in (("LIbd", "BDEx"), ("LIfp", "FPEx")):
        if extras in vi.blocks and vi.blocks[extras][:4] != vi.blocks[links][6:10]:
            yield f"{extras} has not an entry for each link"


def connections(vi):
    """The slot and the panel's item of each entry of the connector pane."""
    slot = -1
    for entry in vi.all("conPane")[0].get("cons").children:
        slot = entry.attributes.get(INDEX, slot + 1)
        if entry.get("ConnectionDCO"):
            yield slot, vi.on_panel(entry.get("ConnectionDCO"))


@rule
def the_connector_pane_agrees_with_the_controls(vi):
    """Reported: its list is as long as there are slots, and in their order."""
    members, slots = vi.connector.members, [slot for slot, _ in connections(vi)]
    if vi.all("conPane")[0].get("cons").attributes[LENGTH] != len(members) or slots != sorted(set(slots)):
        yield f"the slots {slots} are not a list of {len(members)} in order"
        return
    flags = struct.unpack_from(f">{len(members)}I", vi.connector.data, 8 + 2 * len(members))
    if slots != [slot for slot, member in enumerate(members) if member.kind != "Void"]:
        yield f"the connector's type has other slots than {slots}"
        return
    for slot, item in connections(vi):
        if item.number("conNum") != slot or vi.type_of(item).shape != members[slot].shape:
            yield f"slot {slot} is not that of its control"
        if item.number("objFlags") & 1 != flags[slot] >> 8 & 1:
            yield f"slot {slot} has the wrong direction"


def fitted_clusters(vi):
    """Those that lie directly on the panel, and fit themselves to their members."""
    clusters = (cluster for cluster in vi.all("stdClust") if cluster.owner.kind == "fPDCO")
    return [
        cluster for cluster in clusters if cluster.number("objFlags") & FITS == FITS and vi.type_of(cluster).members
    ]


@rule
def a_cluster_shows_its_members(vi):
    """Reported."""
    for cluster in fitted_clusters(vi):
        pane = cluster.get("paneHierarchy")
        origin = pane.numbers("origin") if pane.get("origin") else (0, 0)
        corner = [-sum(terms) for terms in zip(origin, cluster.numbers("bounds"), pane.numbers("bounds"))]
        members = [member.numbers("bounds") for member in pane.get("zPlaneList").children]
        if any(abs(corner[axis] - min(bounds[axis] for bounds in members)) > 1 for axis in (0, 1)):
            yield f"cluster {cluster.identity} shows {corner}, and its members are elsewhere"


def can_count(connector):
    """pylabview does not know sets and maps."""
    return all(member.kind != "unknown" for member in connector.walk())


@rule
def the_password_block_has_the_right_hashes(vi):
    """Reported: the salt counts the connector's types."""
    if not can_count(vi.connector):
        return
    block, owners = vi.blocks["BDPW"], vi.blocks.get("LIBN", b"")[4:]
    names = []
    while owners:
        names.append(owners[1 : 1 + owners[0]])
        owners = owners[1 + owners[0] :]
    salt = struct.pack("<3I", *vi.connector_counts)
    first = md5(block[:16] + b":".join(names) + vi.blocks["LVSR"] + salt).digest()
    if block[16:] != first + md5(first + vi.diagram_hash).digest():
        yield "they are wrong"
