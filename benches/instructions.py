#!/usr/bin/env python3
"""Counts the instructions of some small runs, by valgrind, and fails if one has grown by a tenth.

Usage: instructions.py PUZ [--record]

The counts are of the dev profile, built with CARGO_INCREMENTAL=0, on x86-64 Linux. Record them
again after a change that is worth its cost, after one that saves much, and with a new compiler.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import astuple
from pathlib import Path

import hard_instances as made
import instances
import planning

HERE = Path(__file__).resolve().parent
RECORD = HERE / "instructions.json"
MOST_GROWTH = 1.1
MODELS = "benches/models"

# The arguments and the input of each case.
CASES = {
    "start-up": ("puzzles/quento.puz -", instances.QUENTO),
    "compiling": ("unique heyawake", ""),
    "loops": ("unique slitherlink", ""),
    "placement": ("solve tetromino -", instances.sheet(100, "noisy")),
    "prefix signs": ("solve guess -", instances.guess(100)),
    "plain counting": ("count queens --set n=9", ""),
    "counting regions": ("count fillomino -", made.fillomino(6, 0.5, 0)),
    "probing": ("unique nonogram -", made.nonogram(made.noise(25, 0))),
    "all different": ("unique sudoku -", made.as_text(made.sudoku(4, 0.4, 0))),
    "paths": ("unique numberlink -", made.as_text(made.numberlink(12, 10, 0))),
    "tours": ("unique hidato -", made.as_text(made.hidato(10, 0.1, 0))),
    "totals of regions": (f"unique {MODELS}/shikaku-by-region.puz -", made.shikaku(10, 0, 0)),
    "scheduling": (
        f"solve {MODELS}/job-shop.puz -",
        planning.as_input(astuple(planning.job_shop(8, 8, 0))),
    ),
    "optimising": ("solve golomb --set marks=8", ""),
}


def instructions(puz: str, arguments: str, text: str) -> int:
    with tempfile.NamedTemporaryFile("r") as profile:
        valgrind = ["valgrind", "--tool=cachegrind", f"--cachegrind-out-file={profile.name}"]
        command = [*valgrind, "--cache-sim=no", puz, *arguments.split(), "--format", "plain"]
        run = subprocess.run(
            command, input=text, text=True, capture_output=True, check=False, cwd=HERE.parent
        )
        if run.returncode not in (0, 1):
            sys.exit(f"puz {arguments} failed:\n{run.stderr}")
        return int(re.findall(r"^summary: (\d+)", profile.read(), re.MULTILINE)[0])


def main() -> None:
    puz = str(Path(sys.argv[1]).resolve())
    counts = {name: instructions(puz, *case) for name, case in CASES.items()}
    if "--record" in sys.argv:
        RECORD.write_text(json.dumps(counts, indent=2) + "\n")
    recorded = json.loads(RECORD.read_text())
    for name, count in counts.items():
        print(f"{name:18} {count:13,} {count / recorded[name]:5.2f} of the record")
    if grown := [name for name in counts if counts[name] > MOST_GROWTH * recorded[name]]:
        sys.exit(f"Over a tenth more instructions than recorded: {', '.join(grown)}")


if __name__ == "__main__":
    main()
