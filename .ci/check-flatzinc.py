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
# Rules whose numbers, or whose helpers' numbers, come near the end of 32 bits or pass it.
WIDE = [
    "find x: 0..99999\nrule { x mod 50000 == 49999 }",
    "find x: -99999..99999\nrule { x mod -50000 == -1 and x div 50000 != 0 }",
    "find x: -9..9\nfind y: [-2000000000, -4, 3, 2000000000]\nrule { x mod y > x div y }",
    "find x: 2147483640..2147483646\nrule { x div 2147483643 == 1 }",
    "find x, y: 0..99999\nrule { x * y == 1234567 }",
    "find x, y: 0..1000000000000\nrule { x + 2 * y == 9 }",
    "find x, y: 0..1000000000000\nrule { max(x, y) < 4 and (x > 5000000000 or y != 2) }",
    "find x, y: 1999999998..2000000000\nrule { x + y > 2 * x }",
]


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


def agrees_on_rules(puz: str, rules: str) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".puz") as file:
        file.write(rules)
        file.flush()
        ours, theirs = opinions(puz, file.name, [])
    return ours == theirs


def main() -> int:
    if not shutil.which("fzn-gecode"):
        print("fzn-gecode is not installed")
        return 1 if os.environ.get("CI") else 0
    puz, *genres = sys.argv[1:]
    smaller = json.loads(SMALLER.read_text())
    genres = genres or sorted(
        path.stem for path in PUZZLES.rglob("*.puz") if "lib" not in path.relative_to(PUZZLES).parts
    )
    agreed = 0
    for genre in genres:
        ours, theirs = opinions(puz, genre, smaller.get(genre, []))
        agreed += ours == theirs
        if ours != theirs:
            print(f"{genre}: puz says {ours}, and Gecode {theirs}")
    print(f"Gecode agrees on {agreed} of {len(genres)} genres")
    wrong = [rules for rules in WIDE if not agrees_on_rules(puz, rules)]
    for rules in wrong:
        print(f"Gecode disagrees on:\n{rules}")
    return int(agreed != len(genres) or bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
