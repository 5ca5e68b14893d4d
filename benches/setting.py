"""A setter's questions beside `unique`, and generating beside qqwing."""

from __future__ import annotations

import json
import math
import random
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from measure import Command, Run, agree, row, run_once, side_by_side

SUDOKUS = 100
# How many alterations of a puzzle are tried, and how long a question may take, in seconds.
ALTERATIONS = 6
TIME_LIMIT = "10"

# A list in some givens, and a position in it.
Place = tuple[list[Any], int]
Alteration = Callable[[list[Place], int, random.Random], None]


def generating(puz: Path) -> None:
    size = ["--set", "height=9", "--set", "width=9"]
    ours, theirs = side_by_side(
        ([puz, "generate", "sudoku", *size, "--seed=1", f"--count={SUDOKUS}", "-f", "plain"], ""),
        (["qqwing", "--generate", str(SUDOKUS), "--one-line"], ""),
    )
    grids = ["".join(text.split()[2:]).replace("-", ".") for text in ours.printed.split("\n\n")]
    agree("generated Sudokus that qqwing finds unique", unique_by_qqwing(grids), SUDOKUS)
    thinner = [
        f"{grid[:at]}.{grid[at + 1 :]}" for grid in grids[:5] for at in range(81) if grid[at] != "."
    ]
    agree("generated Sudokus that are unique with a clue less", unique_by_qqwing(thinner), 0)
    work = "Generate a minimal 9×9 Sudoku"
    row(work, ours.cpu_ms / SUDOKUS, "qqwing --generate", theirs.cpu_ms / SUDOKUS)


def unique_by_qqwing(grids: list[str]) -> int:
    counter = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    return run_once(counter, "".join(f"{grid}\n" for grid in grids)).printed.count("is unique")


def questions(puz: Path, puzzles: Iterable[tuple[str, str]]) -> None:
    """Each row is the puzzle whose ratio is the median. `puzzles` has genres and inputs."""
    cases: list[tuple[str, str, Alteration, list[tuple[float, float]]]] = [
        ("forced", "several", blank_some, []),
        ("why", "none", change_one, []),
    ]
    for genre, text in puzzles:
        givens = run_once([puz, "convert", genre, "-", "--to", "json"], text).printed
        for command, verdict, alter, times in cases:
            if draft := altered(puz, genre, givens, alter, verdict):
                times.append(
                    (cpu_ms(puz, command, genre, draft), cpu_ms(puz, "unique", genre, draft))
                )
    for (command, _, _, times), kind in zip(cases, ("open", "contradictory")):
        ours, theirs = sorted(times, key=lambda pair: pair[0] / pair[1])[len(times) // 2]
        row(f"`{command}` on the median of {len(times)} {kind} puzzles", ours, "`unique`", theirs)


def altered(puz: Path, genre: str, givens: str, alter: Alteration, verdict: str) -> str | None:
    """The puzzle, changed so that `unique` has this verdict, if a few tries do that."""
    dice = random.Random(givens)
    for attempt in range(ALTERATIONS):
        values = json.loads(givens)["givens"]
        # A given with blanks holds clues. Failing that, they are in lists beside the board.
        tables = [value for value in values.values() if isinstance(value, list) and value]
        sparse = [table for table in tables if None in (at[0][at[1]] for at in places(table))]
        lists = [table for table in tables if not isinstance(table[0], list)]
        clues = [at for table in sparse + lists for at in places(table) if at[0][at[1]] is not None]
        if not clues:
            return None
        alter(clues, attempt, dice)
        draft = json.dumps(values)
        answer = ask(puz, "unique", genre, draft)
        if answer and answer.printed.split()[0] == verdict:
            return draft
    return None


def places(table: list[Any]) -> list[Place]:
    rows = table if isinstance(table[0], list) else [table]
    return [(line, position) for line in rows for position in range(len(line))]


def blank_some(clues: list[Place], attempt: int, dice: random.Random) -> None:
    for line, position in dice.sample(clues, math.ceil(len(clues) * (attempt + 1) / 10)):
        line[position] = None


def change_one(clues: list[Place], _: int, dice: random.Random) -> None:
    line, position = dice.choice(clues)
    others = [other[at] for other, at in clues if other[at] != line[position]]
    line[position] = dice.choice(others or [None])


def ask(puz: Path, command: str, genre: str, text: str) -> Run | None:
    """`None` if the input is refused, or the time runs out."""
    line: Command = [puz, command, genre, "-", "-f", "plain", "--time-limit", TIME_LIMIT]
    try:
        return run_once(line, text)
    except subprocess.CalledProcessError as error:
        if error.returncode not in (2, 3):
            raise
        return None


def cpu_ms(puz: Path, command: str, genre: str, text: str) -> float:
    """The better of two runs, or of one that is slow. With no answer, it is infinite."""
    first = ask(puz, command, genre, text)
    second = first if not first or first.cpu_ms > 100 else ask(puz, command, genre, text)
    return min(first.cpu_ms, second.cpu_ms) if first and second else math.inf
