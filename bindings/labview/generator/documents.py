"""Writes the node reference and LabVIEW's error-code file."""

from html import escape

from description import AREAS, ERRORS
from model import CALLBACKS, CONSTANTS, RETURN_SETTINGS, Node, Parameter

REFERENCE_TOP = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>clwire: LabVIEW nodes</title>
<style>
body { font-family: sans-serif; max-width: 75em; margin: 2em auto; padding: 0 1em; line-height: 1.4 }
table { border-collapse: collapse; width: 100% }
th, td { border: 1px solid #bbb; padding: 0.2em 0.5em; text-align: left; vertical-align: top }
h3 { font-family: monospace; font-size: 1.2em; margin: 2em 0 0 }
</style>
<h1>clwire: LabVIEW nodes</h1>
"""


def describe(settings: dict[str, str]) -> str:
    return "<br>".join(f"{field}: <b>{value}</b>" for field, value in settings.items())


def row(*cells: str, tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>\n"


def common_settings() -> str:
    function = {"Library name or path": "clwire.*", "Thread": "Run in any thread", "Calling convention": "C"}
    return (
        "<p>Each entry is one Call Library Function Node. These settings are the same for all:</p>\n<table>\n"
        + row("Function page", describe(function))
        + row("Callbacks page", describe(CALLBACKS))
        + "</table>\n<p>Wire the error cluster through the parameter <b>error</b>, not through the node's own error "
        "terminals. An output needs a constant of its type, such as an empty array, on its left terminal.</p>\n"
    )


def meaning(parameter: Parameter) -> str:
    sentences = [parameter.help]
    if parameter.choices:
        sentences.append(", ".join(f"{value} {name}" for name, value in parameter.choices.items()) + ".")
    if parameter.default != 0:
        sentences.append(f"Usually {parameter.default:g}.".replace("nan", "NaN"))
    return " ".join(sentences).strip()


def entry(node: Node) -> str:
    notes = [node.help if node.help.endswith(".") else f"{node.help}."]
    if node.runs_on_error:
        notes.append("It runs even with an incoming error.")
    rows = [
        row("Parameter", "Settings", "Wire", "Meaning", tag="th"),
        row("return type", describe(RETURN_SETTINGS), "I32, out", "The error code, or 0."),
    ]
    for parameter in node.all_parameters:
        wire = f"{parameter.wire}, {parameter.direction}" if parameter.wire else "none"
        rows.append(row(parameter.name, describe(parameter.settings), wire, escape(meaning(parameter))))
    heading = f'<h3 id="{node.symbol}">{node.symbol}</h3>\n<p>{escape(" ".join(notes))}</p>\n'
    return f"{heading}<table>\n{''.join(rows)}</table>\n"


def reference() -> str:
    parts = [REFERENCE_TOP, common_settings()]
    for area, nodes in AREAS.items():
        links = ", ".join(f'<a href="#{node.symbol}">{node.name}</a>' for node in nodes)
        parts.append(f"<p><b>{area}:</b> {links}</p>\n")
    for area, nodes in AREAS.items():
        parts += [f"<h2>{area}</h2>\n", *map(entry, nodes)]
    return "".join(parts) + "</html>\n"


def error_codes() -> str:
    errors = "".join(
        f'<nierror code="{CONSTANTS[name]}">\nclwire: {escape(text)}\n</nierror>\n' for name, text in ERRORS.items()
    )
    return (
        '<?xml version="1.0" encoding="Windows-1252"?>\n'
        f"<nidocument>\n<nicomment>\nThe error codes of clwire.\n</nicomment>\n{errors}</nidocument>\n"
    )
