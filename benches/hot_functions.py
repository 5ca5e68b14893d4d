#!/usr/bin/env python3
"""Lists the functions that small puzzles run, for the linker to put together.

It needs valgrind, and a release build.
"""

from __future__ import annotations

import re
import subprocess
import tempfile
from pathlib import Path

from instances import QUENTO

ROOT = Path(__file__).resolve().parent.parent
PUZ = ROOT / "target" / "release" / "puz"
HEADING = "# Written by benches/hot_functions.py, and read by build.rs. A stale name does no harm."
GENRES = """sudoku hitori norinori akari country-road hashi heyawake star-battle cave kakuro masyu
    yajilin shakashaka slitherlink nurikabe lits fillomino nonogram""".split()


def functions_run(*arguments: str | Path) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as profile:
        options = ["--demangle=no", "--compress-strings=no", f"--callgrind-out-file={profile.name}"]
        command = ["valgrind", "--tool=callgrind", *options, PUZ, *arguments]
        subprocess.run(
            list(map(str, command)), input=QUENTO.encode(), capture_output=True, check=True
        )
        names = re.findall(r"^fn=(_[RZ][^'\n]+|main$)", profile.read(), re.MULTILINE)
    return {re.sub(r"(17h[0-9a-f]{16}E).*", r"\1", name) for name in names}


def main() -> None:
    quento = ROOT / "puzzles" / "quento.puz"
    runs = [functions_run(quento, source, "--format", "plain") for source in ("-", "/dev/stdin")]
    runs += [functions_run("unique", genre, "--format", "plain") for genre in GENRES]
    runs += [functions_run(name) for name in ("guess", "quento", "sudoku")]
    # Those that the same runs use lie side by side.
    names = sorted(set().union(*runs), key=lambda name: ([name not in run for run in runs], name))
    (ROOT / "src/cli/hot_functions.txt").write_text("\n".join([HEADING, *names, ""]))


if __name__ == "__main__":
    main()
