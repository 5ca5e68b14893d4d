"""Grades beside those of qqwing and of Simon Tatham's games, and their time beside `unique`."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from pathlib import Path

from measure import Command, agree, row, run_once, side_by_side

GRADES = ["easy", "medium", "hard", "fiendish"]
QQWING_LEVELS = ["simple", "easy", "intermediate", "expert"]
SUDOKUS_A_LEVEL = 50
# One in so many of those is timed, as a process of its own.
TIMED_ONE_IN = 10
PUZZLES_A_LEVEL = 15

# Each game's parameters up to its level, and the letters of its levels from the easiest.
GAMES = {
    "solo": ("3x3d", "tbiaeu"),
    "keen": ("6d", "enhxu"),
    "towers": ("5d", "ehxu"),
    "unequal": ("5d", "tekxr"),
    "loopy": ("7x7t0d", "enth"),
    "lightup": ("7x7b20s4d", "012"),
    "slant": ("8x8d", "eh"),
    "tents": ("8x8d", "et"),
    "dominosa": ("6d", "tbhe"),
    "undead": ("4x4d", "ent"),
    "unruly": ("8x8d", "ten"),
    "bridges": ("7x7i30e10m2d", "012"),
    "magnets": ("6x5d", "et"),
    "singles": ("6x6d", "ek"),
    "tracks": ("8x8d", "eth"),
    "pearl": ("8x8d", "et"),
    "galaxies": ("7x7d", "nu"),
}


def beside_qqwing(puz: Path) -> None:
    generate = ["qqwing", "--generate", str(SUDOKUS_A_LEVEL), "--one-line", "--difficulty"]
    levels = [run_once([*generate, level]).printed for level in QQWING_LEVELS]
    ours = [grades(puz, "sudoku", text) for text in levels]
    agree("the grades of Sudokus that fall to singles", set(ours[0] + ours[1]), {0})
    correlation_row("Sudokus", ours, "qqwing's levels")

    def both(grid: str) -> tuple[float, float]:
        options = ["sudoku", "-", "-f", "plain"]
        graded, proved = side_by_side(
            ([puz, "grade", *options], grid), ([puz, "unique", *options], grid)
        )
        return graded.cpu_ms, proved.cpu_ms

    grids = "".join(levels).split()[::TIMED_ONE_IN]
    times = sorted(map(both, grids), key=lambda pair: pair[0] / pair[1])
    for which, (graded, proved) in (("median", times[len(times) // 2]), ("worst", times[-1])):
        row(f"`grade` on the {which} of {len(times)} Sudokus", graded, "`unique`", proved)


def beside_tatham(puz: Path) -> None:
    for game, (parameters, levels) in GAMES.items():
        generate: Command = [f"/usr/games/sgt-{game}", "--generate", str(PUZZLES_A_LEVEL)]
        texts = [run_once([*generate, f"{parameters}{level}#1"]).printed for level in levels]
        ours = [grades(puz, game, text) for text in texts]
        correlation_row(f"puzzles of {game}", ours, "Tatham's levels")


def grades(puz: Path, genre: str, batch: str) -> list[int]:
    words = run_once([puz, "grade", genre, "-", "--batch", "-f", "plain"], batch).printed.split()
    return [GRADES.index(word) for word in words]


def correlation_row(what: str, by_level: list[list[int]], peer: str) -> None:
    """Spearman's, with ties at their mean rank. One grade for all the puzzles counts as 0."""
    theirs = [level for level, graded in enumerate(by_level) for _ in graded]
    ours = [grade for graded in by_level for grade in graded]
    rho = statistics.correlation(ranks(ours), ranks(theirs)) if len(set(ours)) > 1 else 0.0
    work = f"Rank correlation of the grades of {len(ours)} {what}"
    print(f"| {work} | | {peer} | | {rho:.2f} |", flush=True)


def ranks(values: Sequence[int]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]
