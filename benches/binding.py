"""A Sudoku from Python beside one from Rust, both timed within their processes."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from measure import Command, agree, row, run_once

ROOT = Path(__file__).resolve().parent.parent
TURNS = 3


def build() -> None:
    """Both sides in one run, so that they hold the same library."""
    command = ["cargo", "build", "--quiet", "--release", "-p", "puz-python", "--lib", "--examples"]
    subprocess.run(
        command, cwd=ROOT, check=True, env=os.environ | {"PYO3_BUILD_EXTENSION_MODULE": "1"}
    )


def compare(built: Path, scratch: Path, grids: list[str]) -> None:
    """Each grid is 81 characters. It is read and solved, and its digits are fetched."""
    package = shutil.copytree(ROOT / "python" / "puz", scratch / "puz")
    shutil.copy(built / "libpuz_python.so", package / "_native.abi3.so")
    script = shutil.copy(ROOT / "benches" / "in_process" / "sudoku.py", scratch)
    sides: dict[str, Command] = {
        "Rust": [built / "examples" / "sudoku-in-process"],
        "text": [sys.executable, script],
        "lists": [sys.executable, script, "lists"],
    }
    times: dict[str, list[tuple[str, ...]]] = {side: [] for side in sides}
    digits = {}
    for _ in range(TURNS):
        for side, command in sides.items():
            lines = run_once(command, "".join(f"{grid}\n" for grid in grids)).printed.splitlines()
            nanoseconds, digits[side] = zip(*map(str.split, lines))
            times[side].append(nanoseconds)
    mean = {
        side: statistics.mean(min(map(int, each)) for each in zip(*turns)) / 1000
        for side, turns in times.items()
    }
    for side in ("text", "lists"):
        work = f"A Sudoku from Python, as {side} (mean of {len(grids)})"
        agree(work, (len(digits[side]), digits[side]), (len(grids), digits["Rust"]))
        row(work, mean[side], "from Rust", mean["Rust"], "µs")
