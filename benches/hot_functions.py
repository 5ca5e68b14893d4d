#!/usr/bin/env python3
"""Lists the functions that small puzzles run, for the linker to put together. It needs valgrind."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUZ = ROOT / "target" / "release" / "puz"
HEADING = "# Written by benches/hot_functions.py, and read by build.rs. A stale name does no harm."
GENRES = """sudoku hitori norinori akari country-road hashi heyawake star-battle cave kakuro masyu
    yajilin shakashaka slitherlink nurikabe lits fillomino nonogram""".split()


def functions_run(*arguments: str | Path) -> set[str]:
    with tempfile.NamedTemporaryFile("r") as profile:
        options = ["--demangle=no", "--compress-strings=no", f"--callgrind-out-file={profile.name}"]
        command = ["valgrind", "--tool=callgrind", *options, PUZ, *arguments, "--format", "plain"]
        subprocess.run(list(map(str, command)), capture_output=True, check=True)
        names = re.findall(r"^fn=(_[RZ][^'\n]+)", profile.read(), re.MULTILINE)
    # The hash at the end of a name changes from build to build.
    return {re.sub(r"17h[0-9a-f]{16}E.*", "17h*", name) for name in names}


def main() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    first = functions_run(ROOT / "puzzles" / "quento.puz")
    uses = Counter(name for genre in GENRES for name in functions_run("unique", genre))
    names = sorted(first | set(uses), key=lambda name: (name not in first, -uses[name], name))
    (ROOT / "src/cli/hot_functions.txt").write_text("\n".join([HEADING, *names, ""]))


if __name__ == "__main__":
    main()
