"""forms.py OURS REAL: compares the VIs in two folders, field by field, and rewrites forms.txt.

The form of an object is where it stands and all of its fields, in their order and with their values. Left out are only
the values of FREE, which are the author's to choose, and which rules.py checks where they are bound. Blocks, links,
types and the rows of a library node have forms too. forms.txt has each form that we write, and how many of the real
VIs have it.
"""

import difflib
import re
import struct
import sys
from collections import Counter
from pathlib import Path

from reader import LENGTH, read

TABLE = Path(__file__).with_name("forms.txt")

PLACES = "bounds Bounds termBounds docBounds pBounds dBounds origin MinButSize compressedWireTable"
TEXTS = "text nodeName reserveCB unreserveCB abortCB libPath"
LIMITS = "StdNumMin StdNumMax StdNumInc"
ELSEWHERE = f"{LIMITS} lastSignalKind paramInfo"  # in forms of their own
FREE = f"{PLACES} {TEXTS} {ELSEWHERE} typeDesc funcTD conNum DefaultData".split()
CONSTANT_BLOCKS = ("vers", "CONP", "CPC2", "LIfp", "FPEx", "VPDP", "BDEx", "VITS", "HIST", "FTAB")


def field_form(item):
    return item.name if item.name in FREE or item.identity else value_form(item)


def value_form(item):
    if item.name == "partsList":
        return f"parts[{' '.join(str(part.number('partID')) for part in item.children)}]"
    if item.name == "cons":
        return f"cons[{item.attributes[LENGTH]}]"
    if item.name.endswith("List"):
        return item.name
    name = item.name.replace("arrayElement", "")
    if item.children:
        return f"{name}({' '.join(map(field_form, item.children))})"
    return f"{name}={item.value.hex() if isinstance(item.value, bytes) else int(bool(item.value))}"


def title(item):
    role = f" {item.number('partID')}" if item.get("partID") else ""
    is_control = item.kind.startswith(("std", "ind")) and not role
    return item.kind + role + (("", " indicator")[item.number("objFlags") & 1] if is_control else "")


def outline(data):
    """The shape of a type, whatever its numbers, its rank and its members."""
    shape = re.sub(r"U?Int\d+|Float\d+|Complex\d+", "number", data.shape)
    return re.sub(r"Cluster\(.*\)", "Cluster", re.sub(r"\dD ", "", shape))


def object_forms(vi):
    for heap, where in ((vi.panel, "panel"), (vi.diagram, "diagram")):
        for item in vi.objects[heap].values():
            owner = title(item.owner) if item.owner else where
            yield f"{owner} > {title(item)}: {' '.join(map(field_form, item.children))}"
            if item.get("typeDesc") and item.kind != "extFuncArg":
                data = vi.type_of(item)
                is_fixed = item.kind == "hGrowCItem" or item.get("partID")
                detail = f"{data.shape} {data.label!r}" if is_fixed else f"{outline(data)} labelled={bool(data.label)}"
                yield f"type of {owner} > {title(item)}: {detail}"
            if item.get("StdNumMin"):
                limits = " ".join(value_form(item.get(name)) for name in LIMITS.split())
                yield f"limits of {vi.type_of(item).shape}: {limits}"


def node_forms(vi):
    wires = vi.wires_by_terminal()
    for node in vi.all("extFunc"):
        yield f"library path: {node.get('libPath').value[8:12].hex()}"
        for declared, options, argument, *sides in vi.rows(node):
            ends = [f"{'wired' if side in wires else 'open'} {side.number('objFlags'):x}" for side in sides]
            details = f"{value_form(options)} flags={argument.number('objFlags'):x} {', '.join(ends)}"
            yield f"row of {outline(declared)}: wire={outline(vi.type_of(argument))} {details}"
    for terminal in vi.all("fPTerm"):
        if terminal in wires:
            data = vi.type_of(vi.on_panel(terminal.get("dco")))
            element = data.members[0] if data.rank else data
            thickness, code = wires[terminal].get("lastSignalKind").value.rjust(2, b"\0")[-2:]
            colour = "that of the number" if element.is_number and code == element.code else f"{code:x}"
            yield f"wire of {outline(data)} of rank {data.rank}: thickness={thickness:x} code={colour}"


def type_forms(vi):
    for data in {member for used in (*vi.types, vi.connector) for member in used.walk()}:
        count = len(data.members)
        if data.kind == "Function":
            pieces = data.data[:4], data.data[4 + 2 * count : 8 + 2 * count], data.data[8 + 6 * count :]
            yield f"connector: {b''.join(pieces).hex()}"
            flags = struct.unpack_from(f">{count}I", data.data, 8 + 2 * count)
            yield from (f"slot of {outline(member)}: {value:x}" for member, value in zip(data.members, flags))
        else:
            fixed = data.data[2 : 2 if data.kind == "Cluster" else len(data.data) - 2 * count]
            yield f"type {data.kind}: {data.code:x} {fixed.hex()}"
            yield f"flags of the type {'number' if data.is_number else data.kind}: {data.data[0]:x}"


def block_forms(vi):
    record = vi.blocks["LVSR"]
    yield f"blocks: {' '.join(vi.blocks)}"
    for start, end in ((0, 8), (8, 12), (12, 52), (68, 80), (96, 120), (136, len(record))):  # between the signatures
        yield f"LVSR from {start}: {record[start:end].hex()}"
    yield from (f"{name}: {vi.blocks[name].hex()}" for name in CONSTANT_BLOCKS if name in vi.blocks)
    yield from (f"{name}: {len(vi.blocks[name])} bytes" for name in ("RTSG", "ICON", "icl8") if name in vi.blocks)
    for name, heap, digits in (("FPSE", vi.panel, 1), ("BDSE", vi.diagram, 0)):
        yield f"{name}: {int.from_bytes(vi.blocks[name], 'big') / len(vi.objects[heap]):.{digits}f} for each object"
    for name, links in vi.links.items():
        for link in links:
            link = link | {"extFuncStr": ""}
            fields = (f"{key}={len(value) if isinstance(value, list) else value!r}" for key, value in link.items())
            yield f"link in {name}: {' '.join(fields)}"


def forms(vi):
    return {form.rstrip() for maker in (object_forms, node_forms, type_forms, block_forms) for form in maker(vi)}


def counts_in_table():
    lines = (line.split("\t") for line in TABLE.read_text().splitlines())
    return {form: int(count) for count, form in lines}


def nearest(form, real):
    """How the form differs from the most similar real one in the same place."""
    place = form.split(":")[0] + ":"
    candidates = [other.split() for other in real if other.startswith(place)]
    if not candidates:
        return "no real VI has anything in this place"
    best = max(candidates, key=lambda words: difflib.SequenceMatcher(None, form.split(), words).ratio())
    return " ".join(word for word in difflib.ndiff(form.split(), best) if word[0] in "+-")


def main(our_folder, real_folder):
    ours = sorted({form for path in our_folder.glob("*.vi") for form in forms(read(path))})
    real = Counter(form for path in real_folder.rglob("*.vi") for form in forms(read(path)))
    TABLE.write_text("".join(f"{real[form]}\t{form}\n" for form in ours))
    for form in ours:
        if not real[form]:
            print(f"{form}\n    {nearest(form, real)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
