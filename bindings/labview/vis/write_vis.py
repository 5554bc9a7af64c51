"""write_vis.py FOLDER VERSION: writes a VI for each node of the description, and the library that owns them."""

import sys
from pathlib import Path

from description import AREAS, NODES
from library_file import library
from vi_file import OWNER, file_name, vi


def main(folder: Path, version: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("clw_lv_*.vi"):
        old.unlink()
    for node in NODES:
        try:
            (folder / file_name(node)).write_bytes(vi(node))
        except ValueError as error:
            sys.exit(f"There can be no VI for {node.symbol}: {error}. See bindings/labview/vis/interface.py.")
    for name in ("README.txt", "load-all.bat"):
        text = Path(__file__).with_name(name).read_text(encoding="ascii")
        (folder / name).write_bytes(text.replace("\n", "\r\n").encode("ascii"))
    (folder / OWNER).write_bytes(library(AREAS, version))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
