#!/usr/bin/env python3
"""Check puzz.link reading and writing against test vectors.

    check-links.py PUZ VECTORS.jsonl

Each link must give the contents that its vector lists, and survive being written and read again.
Only a link that says more than a genre can hold may be refused.
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Vector = dict[str, Any]
Grid = list[list[Any]]

DIRECTIONS = {"up": "n", "down": "s", "left": "w", "right": "e"}
# The tokens that a genre may use for each of a link's symbols.
SYMBOLS = {"?": {"?", "x"}, "white": {"w", "o"}, "black": {"b", "x"}, "tree": {"x"}}
# The genres in which a `?` in a cell is as good as a blank.
SAYS_NOTHING = ("sudoku", "ripple", "skyscrapers")
PLAIN_KEYS = ("cells", "corners", "top", "bottom", "left", "right", "stars")


def convert(puz: str, url: str, form: str) -> subprocess.CompletedProcess[str]:
    command = [puz, "convert", url, "--to", form]
    return subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)


def givens(printed: str) -> dict[str, Any]:
    return dict(json.loads(printed)["givens"])


def matches(expected: object, actual: object) -> bool:
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(expected) != len(actual):
            return False
        return all(map(matches, expected, actual))
    if isinstance(expected, dict):
        if expected["n"] == "?":
            return matches("?", actual)
        return bool(actual == f"{expected['n']}{DIRECTIONS.get(expected['dir'], '?')}")
    if isinstance(expected, str) and expected in SYMBOLS:
        return isinstance(actual, str) and actual in SYMBOLS[expected]
    # A genre whose labels are any text has them as strings.
    return actual in (expected, str(expected))


def sums_grid(vector: Vector) -> Grid:
    def wall(down: int | None, across: int | None) -> str | None:
        return f"{down or ''},{across or ''}" if down or across else None

    rows: Grid = [[None, *(wall(down, None) for down in vector["top"])]]
    for across, row in zip(vector["left"], vector["cells"], strict=True):
        rows.append([wall(None, across), *(wall(**cell) if cell else 0 for cell in row)])
    return rows


def expected_values(vector: Vector) -> dict[str, Any]:
    """The values that must be among the givens, whatever the genre calls them."""
    if vector["genre"] == "kakuro":
        return {"cells": sums_grid(vector)}
    values = {key: vector[key] for key in PLAIN_KEYS if key in vector}
    if vector["genre"] in SAYS_NOTHING and "cells" in values:
        values["cells"] = [[None if x == "?" else x for x in row] for row in values["cells"]]
    rows, cols = vector["size"]["rows"], vector["size"]["cols"]
    grid: Grid = [[None] * cols for _ in range(rows)]
    if "regions" in vector:
        values["regions"] = [[region + 1 for region in row] for row in vector["regions"]]
    if "region_clues" in vector:
        clues = dict(enumerate(vector["region_clues"]))
        for col in range(cols):
            for row in range(rows):
                grid[row][col] = clues.pop(vector["regions"][row][col], None)
        values["region_clues"] = grid
    if "dots" in vector:
        for y, x, _ in vector["dots"]:
            grid[y // 2][x // 2] = 2 * (y % 2) + x % 2
        values["dots"] = grid
    return values


def check(puz: str, vector: Vector) -> str:
    read = convert(puz, vector["url"], "json")
    if read.returncode != 0:
        may_be_refused = vector["source"] == "synthetic" or "holes" in vector
        return "refused" if read.returncode == 2 and may_be_refused else f"not read: {read.stderr}"
    if "holes" in vector:
        return "its holes are dropped"
    found = givens(read.stdout)
    for key, expected in expected_values(vector).items():
        if not any(matches(expected, actual) for actual in found.values()):
            return f"no given has its {key}"
    written = convert(puz, vector["url"], "puzzlink")
    if "variant" in vector and "/v:" not in written.stdout:
        return "its variant is dropped"
    again = convert(puz, written.stdout.strip(), "json")
    if again.returncode != 0 or givens(again.stdout) != found:
        return f"changed by writing: {written.stdout}{written.stderr}"
    return "right"


def main() -> int:
    puz, path = sys.argv[1:]
    vectors = [json.loads(line) for line in Path(path).read_text().splitlines()]
    verdicts = [check(puz, vector) for vector in vectors]
    for vector, verdict in zip(vectors, verdicts, strict=True):
        if verdict not in ("right", "refused"):
            print(f"{vector['url']}: {verdict}", file=sys.stderr)
    right, refused = verdicts.count("right"), verdicts.count("refused")
    print(f"{right} links right, {refused} refused, {len(vectors) - right - refused} wrong")
    return 0 if right + refused == len(vectors) else 1


if __name__ == "__main__":
    sys.exit(main())
