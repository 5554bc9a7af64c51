"""Runs clang-tidy on the files named, for scripts/lint.

Most of clang-tidy's time goes into parsing headers. So the C++ files that share a folder and their flags are checked
as one translation unit. Where the build does not join them too, their names may collide, and the unit is halved.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Flags = tuple[str, ...]


def sources_in(unit: Path) -> list[Path]:
    """The files of a unit that CMake made of a folder, or else the file itself."""
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.+)"', unit.read_text(encoding="utf-8"))]


def commands(preset: str) -> dict[Path, Flags]:
    """The flags of every file in this build, or nothing if it has not been configured."""
    database = ROOT / "build" / preset / "compile_commands.json"
    found = {}
    for entry in json.loads(database.read_text()) if database.exists() else []:
        # Left out: GCC's precompiled header and its own -f options, which clang may not know, and the file names.
        command = re.sub(r" -include \S+cmake_pch\S+| -f\S+| -o \S+ -c .*", "", entry["command"])
        for file in sources_in(Path(entry["file"])):
            found[file.resolve()] = tuple(shlex.split(command))
    return found


def for_mingw(flags: Flags) -> Flags:
    """Clang does not find the C++ headers of Debian's mingw-w64 by itself, and its cpuid.h clashes with them."""
    asked = subprocess.run([flags[0], "-print-file-name=include/c++"], capture_output=True, text=True, check=True)
    headers = asked.stdout.strip()
    target = "x86_64-w64-mingw32"
    return (*flags, f"--target={target}", f"-isystem{headers}", f"-isystem{headers}/{target}", "-D__CPUID_H")


def variants(files: list[Path]) -> Iterator[tuple[Path, Flags]]:
    """Each file as it is built here, and as it is built for Windows if that differs. Some are in neither build."""
    native, windows = commands("release"), commands("windows")
    for file in files:
        if file in native:
            yield file, native[file]
        if file in windows and (file not in native or "_WIN32" in file.read_text(encoding="utf-8")):
            yield file, for_mingw(windows[file])


def findings(files: list[Path], flags: Flags) -> str:
    with tempfile.TemporaryDirectory() as folder:
        # The static analyser looks into the included sources only if the main file has this name.
        unit = Path(folder, "UnifiedSource.cpp")
        unit.write_text("".join(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in files))
        source = unit if len(files) > 1 else files[0]
        command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(source), "--", *flags[1:], "-w"]
        result = subprocess.run(command, capture_output=True, text=True)
    if len(files) > 1 and "[clang-diagnostic-error]" in result.stdout:
        half = len(files) // 2
        return findings(files[:half], flags) + findings(files[half:], flags)
    return result.stdout + result.stderr if result.returncode else ""


def main() -> None:
    units = defaultdict(list)
    for file, flags in variants(sorted(Path(name).resolve() for name in sys.argv[1:])):
        units[file.parent if file.suffix == ".cpp" else file, flags].append(file)
    with ThreadPoolExecutor(int(os.environ.get("LINT_JOBS", len(os.sched_getaffinity(0))))) as pool:
        text = "".join(pool.map(findings, units.values(), [flags for _, flags in units]))
    sys.exit(text or 0)


if __name__ == "__main__":
    main()
