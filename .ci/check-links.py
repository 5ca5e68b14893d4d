#!/usr/bin/env python3
"""Check puzz.link reading and writing against test vectors.

Each link must give the contents that its vector lists, accept the answer that it states, and be the
same puzzle after being written and read again.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Vector = dict[str, Any]
Grid = list[list[Any]]

# Stands for a cell that is off the board, in what is expected of a grid.
HOLE = "hole"
# The tokens that a genre may use for each of a link's symbols.
SYMBOLS: dict[str, tuple[object, ...]] = {
    HOLE: ("#", "x", None),
    "?": ("?", "x", "o"),
    "white": ("w", "o"),
    "black": ("b", "x"),
    "tree": ("x",),
    "marked": ("x", True),
    "unmarked": (None, False),
    "start": ("s",),
    "goal": ("g",),
    "circle": ("o", "c"),
    "triangle": ("t",),
    "square": ("s",),
    "plus": ("p", "+"),
    "minus": ("m", "-"),
    "up": ("n",),
    "down": ("s",),
    "left": ("w",),
    "right": ("e",),
}
# The genres in which a `?` in a cell is as good as a blank.
SAYS_NOTHING = ("sudoku", "ripple", "skyscrapers", "cojun")
SIDES = ("top", "bottom", "left", "right", "top_plus", "top_minus", "left_plus", "left_minus")


def run(puz: str, *arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [puz, *arguments]
    return subprocess.run(
        command, input=text, capture_output=True, text=True, timeout=60, check=False
    )


def givens(printed: str) -> dict[str, Any]:
    return dict(json.loads(printed)["givens"])


def spelling(*parts: object) -> str:
    return ",".join("" if part is None else str(part) for part in parts)


def compound(clue: dict[str, Any]) -> object:
    """The token of a clue that has several parts."""
    if "dir" in clue:
        return "?" if clue["n"] == "?" else f"{clue['n']}{SYMBOLS.get(clue['dir'], '?')[0]}"
    if "colour" in clue:
        return f"{clue['n'] or ''}{clue['colour'][0]}"
    return spelling(
        *(clue[key] for key in ("up", "down", "left", "right", "across") if key in clue)
    )


def matches(expected: object, actual: object) -> bool:
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(expected) != len(actual):
            return False
        return all(map(matches, expected, actual))
    if isinstance(expected, dict):
        if not isinstance(actual, dict):
            return False
        return all(matches(expected.get(key), actual.get(key)) for key in {*expected, *actual})
    if isinstance(expected, str) and expected in SYMBOLS:
        return actual in SYMBOLS[expected]
    # A genre whose labels are any text has them as strings.
    return actual in (expected, str(expected))


def blank_grid(vector: Vector) -> Grid:
    return [[None] * vector["size"]["cols"] for _ in range(vector["size"]["rows"])]


def sums_grid(vector: Vector) -> Grid:
    def wall(down: int | None, across: int | None) -> str | None:
        return spelling(down or None, across or None) if down or across else None

    rows: Grid = [[None, *(wall(down, None) for down in vector["top"])]]
    for across, row in zip(vector["left"], vector["cells"], strict=True):
        rows.append([wall(None, across), *(wall(**cell) if cell else 0 for cell in row)])
    return rows


def cells_grid(vector: Vector) -> Grid:
    def token(cell: object) -> object:
        if isinstance(cell, dict):
            return compound(cell)
        if isinstance(cell, list):
            return spelling(*cell) if len(cell) > 1 else cell[0]
        return None if cell == "?" and vector["genre"] in SAYS_NOTHING else cell

    return [[token(cell) for cell in row] for row in vector["cells"]]


def region_clues_grid(vector: Vector) -> Grid:
    grid, clues = blank_grid(vector), dict(enumerate(vector["region_clues"]))
    for col in range(vector["size"]["cols"]):
        for row in range(vector["size"]["rows"]):
            grid[row][col] = clues.pop(vector["regions"][row][col], None)
    return grid


def edge(y: int, x: int) -> str:
    """The name of the side whose middle is at a point of the half-cell lattice."""
    return f"r{y // 2 + 1}c{x // 2 + 1}-r{(y + 1) // 2 + 1}c{(x + 1) // 2 + 1}"


def dot_values(vector: Vector) -> dict[str, Any]:
    grid, dots = blank_grid(vector), vector["dots"]
    if vector["genre"] == "kropki":
        return {"dots": {edge(y, x): colour for y, x, colour in dots}}
    if vector["genre"] == "midloop":
        for y, x in ((y, x) for y, x, _ in dots if y % 2 == x % 2):
            grid[y // 2][x // 2] = "circle"
        return {"dots": grid, "sides": {edge(y, x): "circle" for y, x, _ in dots if y % 2 != x % 2}}
    for y, x, _ in dots:
        earlier, offset = grid[y // 2][x // 2], 2 * (y % 2) + x % 2
        grid[y // 2][x // 2] = offset if earlier is None else spelling(earlier, offset)
    return {"dots": grid}


def wall_list(vector: Vector) -> list[str]:
    halves = ((vector["walls_right"], 0, 1), (vector["walls_below"], 1, 0))
    return [
        edge(2 * y + down, 2 * x + across)
        for walls, down, across in halves
        for y, row in enumerate(walls)
        for x, is_wall in enumerate(row)
        if is_wall
    ]


def expected_values(vector: Vector) -> dict[str, Any]:
    """The values that must be among the givens, whatever the genre calls them."""
    if vector["genre"] == "kakuro":
        return {"cells": sums_grid(vector)}
    values = {key: vector[key] for key in (*SIDES, "corners", "stars") if key in vector}
    if "cells" in vector:
        values["cells"] = cells_grid(vector)
    if "grey" in vector:
        values["grey"] = [[("unmarked", "marked")[bit] for bit in row] for row in vector["grey"]]
    if "regions" in vector:
        labels = vector["regions"]
        values["regions"] = [[HOLE if n is None else n + 1 for n in row] for row in labels]
    elif "walls_right" in vector:
        values["walls"] = wall_list(vector)
    if "region_clues" in vector:
        values["region_clues"] = region_clues_grid(vector)
    if "dots" in vector:
        values |= dot_values(vector)
    for y, row in enumerate(vector.get("holes", [])):
        for x in (x for x, is_hole in enumerate(row) if is_hole):
            for key in values.keys() & {"cells", "dots", "region_clues"}:
                values[key][y][x] = HOLE
    return values


def has_holes(holes: Grid, value: object) -> bool:
    """Whether a given is a grid with one of the tokens for a hole in just these cells."""
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
        return False
    return any(holes == [[cell == hole for cell in row] for row in value] for hole in SYMBOLS[HOLE])


def least_form(shape: Grid) -> Grid:
    forms = []
    for _ in range(4):
        shape = [list(row) for row in zip(*reversed(shape), strict=True)]
        forms += [shape, shape[::-1]]
    return min(forms)


def has_pieces(pieces: list[Grid], value: object) -> bool:
    if not isinstance(value, list) or not all(re.fullmatch("[#./]+", str(it)) for it in value):
        return False
    drawn = [[[int(cell == "#") for cell in row] for row in it.split("/")] for it in value]
    return sorted(map(least_form, drawn)) == sorted(map(least_form, pieces))


def lacking(vector: Vector, found: list[Any]) -> list[str]:
    """The contents of a vector that none of the givens has."""
    expected = expected_values(vector).items()
    keys = [key for key, value in expected if not any(matches(value, it) for it in found)]
    tests = (("holes", has_holes), ("pieces", has_pieces))
    return keys + [
        key for key, has in tests if key in vector and not any(has(vector[key], it) for it in found)
    ]


def fault(puz: str, vector: Vector) -> str | None:
    url = vector["url"]
    read = run(puz, "convert", url, "--to", "json")
    if read.returncode != 0:
        return f"not read: {read.stderr}"
    found = givens(read.stdout)
    if keys := lacking(vector, list(found.values())):
        return f"no given has its {' or its '.join(keys)}"
    written = run(puz, "convert", url, "--to", "puzzlink")
    if "variant" in vector and "/v:" not in written.stdout:
        return "its variant is dropped"
    again = run(puz, "convert", written.stdout.strip(), "--to", "json")
    if again.returncode != 0 or givens(again.stdout) != found:
        return f"changed by writing: {written.stdout}{written.stderr}"
    if "answer" in vector:
        lines = [[vector["size"]["rows"], vector["size"]["cols"]], *vector["answer"]]
        answer = "".join(" ".join(map(str, line)) + "\n" for line in lines)
        checked = run(puz, "check", url, "--answer", "-", "--format", "plain", text=answer)
        if checked.returncode != 0:
            return f"its answer is not accepted: {checked.stdout}{checked.stderr}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puz", help="the program to check")
    parser.add_argument("files", nargs="+", type=Path, help="vectors, one JSON object a line")
    parser.add_argument("--genres", nargs="+", help="only these, by their names in links")
    options = parser.parse_args()
    lines = [line for path in options.files for line in path.read_text().splitlines()]
    vectors = [json.loads(line) for line in lines]
    vectors = [it for it in vectors if not options.genres or it["genre"] in options.genres]
    wrong = 0
    for vector in vectors:
        if found := fault(options.puz, vector):
            print(f"{vector['url']}: {found}", file=sys.stderr)
            wrong += 1
    print(f"{len(vectors) - wrong} links right, {wrong} wrong")
    return 0 if vectors and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
