"""Compares interface.txt with what the product offers. --extend adds what is new, and never removes a line."""

import re
import sys
from ctypes import byref, c_double, c_int32
from pathlib import Path

import product
from product import LIBRARY, context, create, text

import c_api
import entry_points
from description import NODES
from model import CALLBACKS

LIST = Path(__file__).with_name("interface.txt")
HEADING = "# What releases have promised (docs/install.md). No line may be removed or changed.\n"


def declarations(header):
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    found = re.findall(r"^(?:CLW_API )?((?:typedef|clw_status|int) [^;]*);", code, re.MULTILINE)
    return {" ".join(declaration.split()) for declaration in found}


def functions():
    lines = declarations(entry_points.wizard_header())
    for header in c_api.INCLUDE.glob("*.h"):
        lines |= declarations(header.read_text(encoding="utf-8"))
    for node in NODES:
        # The wire's type too: in C, arrays of every type and rank are the same handle.
        wires = (f"{each.native.declarations} [{each.wire}, {each.direction}]" for each in node.parameters)
        lines.add(f"node {node.symbol}({', '.join(wires)})")
    lines |= {f"callback {name}()" for name in CALLBACKS.values()}
    return {line for line in lines if all(hasattr(LIBRARY, name) for name in re.findall(r"(\w+)\(", line)[:1])}


def properties():
    i16 = c_api.constants()["CLW_I16"]
    objects = {
        "context": context(),
        "array": create("array_create", context(), i16, None, 0),
        "timer": create("timer_start", context()),
        "stream": create("stream_create", byref(context()), 1, "x", "x", i16, byref(c_int32(4)), 1, 0, "", 0),
        "formula": create("formula_create", context(), "x"),
        "kernel": create("kernel_create", context(), "kernel void k(int n) {}", "", ""),
        "tuner": create("tuner_create", context(), "", c_double(1)),
    }
    lists = {kind: text(LIBRARY.clw_get_text, handle, b"properties") for kind, handle in objects.items()}
    lists["function"] = text(LIBRARY.clw_function_text, b"sum", b"properties")
    lists["device"] = text(LIBRARY.clw_device_text, 0, b"properties")
    return {f"{kind} property {name}" for kind, names in lists.items() for name in re.findall(r"[\w.]+", names)}


def formula_functions():
    return {f"formula function {name}" for name in text(LIBRARY.clw_function_text, b"", b"names").split(",")}


def main():
    listed = set(LIST.read_text().splitlines()[1:])
    offered = functions() | properties() | formula_functions()
    offered |= {f"constant {name} {value}" for name, value in c_api.constants().items()}
    offered |= {f"clwire.cl {name}" for name in product.KERNEL_HEADER_NAMES}
    offered |= {f"flag {name} {flag}" for name, flags in product.flags().items() for flag in flags}
    if sys.argv[1:] == ["--extend"]:
        listed |= offered
        LIST.write_text(HEADING + "".join(f"{line}\n" for line in sorted(listed)))
    faults = [f"Removed or changed: {line}" for line in sorted(listed - offered)]
    faults += [f"New: {line}" for line in sorted(offered - listed)]
    if offered - listed:
        faults.append("To promise what is new: cmake --build --preset release --target generated")
    sys.exit("\n".join(faults) or 0)


main()
