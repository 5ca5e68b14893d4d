#!/usr/bin/env python3
"""Asks Gecode for a second opinion on the example of every genre, through FlatZinc.

check-flatzinc.py PUZ [GENRE ...]
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PUZZLES = Path(__file__).resolve().parent.parent / "puzzles"
# Where a genre's example is too much for a solver that does not learn, a smaller input is here.
SMALLER = Path(__file__).resolve().parent / "small-inputs.json"
LIMIT_SECONDS = 60


def printed(*command: str, text: str = "") -> str:
    run = subprocess.run(command, input=text, capture_output=True, text=True, timeout=LIMIT_SECONDS)
    if run.returncode > 1:
        raise RuntimeError(run.stderr)
    return run.stdout


def opinions(puz: str, genre: str, smaller: str | list[str]) -> tuple[str, str]:
    """What puz and Gecode each say: the best value if there is an objective, or else the count."""
    text, source = (smaller, [genre, "-"]) if isinstance(smaller, str) else ("", [genre, *smaller])
    model = printed(puz, "convert", *source, "--to", "flatzinc", text=text)
    with tempfile.NamedTemporaryFile("w", suffix=".fzn") as file:
        file.write(model)
        file.flush()
        found = printed("fzn-gecode", "-a", file.name)
    if not found.rstrip().endswith("====="):
        raise RuntimeError(f"Gecode did not finish {genre}")
    if model.rstrip().endswith("objective;"):
        ours = json.loads(printed(puz, *source, "--format", "json", text=text))["objective"]
        return f"best {ours}", "best " + re.findall(r"objective = (-?\d+)", found)[-1]
    ours = printed(puz, "count", *source, "--format", "plain", text=text).strip()
    return f"count {ours}", f"count {found.count('----------')}"


def main() -> int:
    if not shutil.which("fzn-gecode"):
        print("fzn-gecode is not installed")
        return 1 if os.environ.get("CI") else 0
    puz, *genres = sys.argv[1:]
    smaller = json.loads(SMALLER.read_text())
    genres = genres or sorted(path.stem for path in PUZZLES.glob("*.puz"))
    agreed = 0
    for genre in genres:
        ours, theirs = opinions(puz, genre, smaller.get(genre, []))
        agreed += ours == theirs
        if ours != theirs:
            print(f"{genre}: puz says {ours}, and Gecode {theirs}")
    print(f"Gecode agrees on {agreed} of {len(genres)} genres")
    return int(agreed != len(genres))


if __name__ == "__main__":
    sys.exit(main())
