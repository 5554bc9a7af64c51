"""Starts the clwire command, which the package carries."""

import os
import subprocess
import sys

from ._native import FOLDER


def main() -> None:
    if sys.platform == "win32":
        sys.exit(subprocess.call([FOLDER / "clwire.exe", *sys.argv[1:]]))
    os.execv(FOLDER / "clwire", ["clwire", *sys.argv[1:]])


if __name__ == "__main__":
    main()
