"""Writes the C++ of the entry points, and the header that declares the flat ones to the wizard."""

import textwrap

from description import AREAS, NODES
from model import Form, Node

SOURCE_TOP = """// Generated from description.py.
#include "bodies.hpp"
#include "flat_types.hpp"

using namespace clw::labview;
"""

SOURCE_END = """
// The compiler refuses a declaration here that differs from its definition above.
extern "C" {
#include "clwire_wizard.h"
}
"""

HEADER_TOP = """/* clwire for LabVIEW's Import Shared Library wizard.
   - clw_flat_NAME does what clw_lv_NAME does in nodes.html.
   - A function returns 0 or an error code. clw_flat_error_message gives the code's message.
   - NAME_count is the size of the array NAME. An output array must come with that size; NAME_length is how much of it
     was filled. NAME_size is the size of the string NAME: in the node, make it that string's "Minimum size".
   - An array with NAME_rows is a 2D one, row after row.
   - `state` stands for the node: give each place on your diagrams a number of its own.
   - Complex values are pairs of numbers, the real part first. */
"""

STATE = Form("int state", "state")


def flat_forms(node: Node) -> list[Form]:
    forms = [parameter.flat for parameter in node.parameters if parameter.flat]
    return [*forms, STATE] if node.keeps_state else forms


def prototype(symbol: str | None, forms: list[Form]) -> str:
    return f"{symbol}({', '.join(form.declarations for form in forms) or 'void'})"


def statements(node: Node, forms: list[Form]) -> list[str]:
    values = [f"{parameter.name}_" for parameter in node.parameters]
    lines = [f"const auto {value} = {form.value};" for value, form in zip(values, forms)]
    if STATE in forms:
        values.append(STATE.value)
    if node.body:
        return [*lines, f"{node.body}({', '.join(['call', *values])});"]
    arguments = [
        pattern.format(value) for value, parameter in zip(values, node.parameters) for pattern in parameter.c_arguments
    ]
    return [*lines, f"check(clw_{node.name}({', '.join(arguments)}));"]


def definition(node: Node, symbol: str, forms: list[Form], error_and_instance: str) -> str:
    subject = next((parameter.name for parameter in node.parameters if parameter.is_handle), "0")
    on_error = "OnError::run" if node.runs_on_error else "OnError::skip"
    call = "Call& call" if node.body else "Call&"
    lines = [
        f"CLW_API int32_t {prototype(symbol, forms)} {{",
        f"    return run_node(__func__, {error_and_instance}, {subject}, {on_error}, [&]({call}) {{",
        *(f"        {statement}" for statement in statements(node, forms)),
        "    });",
        "}\n",
    ]
    return "\n".join(lines)


def source() -> str:
    parts = [SOURCE_TOP]
    for node in NODES:
        parts.append(definition(node, node.symbol, [p.native for p in node.all_parameters], "error, instance"))
        if node.flat_symbol:
            parts.append(definition(node, node.flat_symbol, flat_forms(node), "nullptr, nullptr"))
    return "\n".join(parts) + SOURCE_END


def wizard_header() -> str:
    parts = [HEADER_TOP]
    for area, nodes in AREAS.items():
        parts.append(f"\n/* {area} */\n")
        for node in nodes:
            if node.flat_symbol:
                declaration = f"int {prototype(node.flat_symbol, flat_forms(node))};"
                parts.append(textwrap.fill(declaration, 120, subsequent_indent="    ") + "\n")
    return "".join(parts)
