from __future__ import annotations

import re

FORMULA, TIMEOUT = -8608, -8609
# The library's messages advise the users of the C API.
ADVICE = {
    "bind it with clw_set_array or clw_set_number": "give it as a keyword argument",
    'set the stream\'s blocks to "records"': "give records=True",
    "until clw_formula_reset": "until reset()",
}


class Error(Exception):
    """The library's `message`, and its `status`: one of the CLW_ERROR_ codes."""

    def __init__(self, message: str, status: int) -> None:
        for theirs, ours in ADVICE.items():
            message = message.replace(theirs, ours)
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


class FormulaError(Error):
    """A mistake in a formula. `line` and `column` count from 1, and are None if it has no place."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.text = ""

    @property
    def line(self) -> int | None:
        return self._place()[0]

    @property
    def column(self) -> int | None:
        return self._place()[1]

    def __str__(self) -> str:
        lines = re.split(r"\r\n|\r|\n", self.text.removeprefix("\ufeff"))
        line, column = self._place()
        if not self.text or line is None or column is None or not 0 < line <= len(lines):
            return self.message
        indent = re.sub(r"[^\t]", " ", lines[line - 1][: column - 1])
        return f"{self.message}\n    {lines[line - 1]}\n    {indent}^"

    def _place(self) -> tuple[int, int] | tuple[None, None]:
        found = re.search(r"line (\d+), column (\d+)", self.message)
        return (int(found[1]), int(found[2])) if found else (None, None)
