"""Two threads, timed by the clock on the wall."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hard_instances as made
from hard import agreeing, dug_sudoku
from measure import Command, Run, agree, row, run_once

ROUNDS = 7


def fastest(runs: Sequence[Run]) -> Run:
    return min(runs, key=lambda run: run.wall_ms)


def sharing(puz: Path, sudokus: list[str]) -> None:
    """Two processes that each do all the work show what the machine's second core is worth."""
    jobs: list[tuple[str, Command, str]] = [
        ("Count 13 queens", [puz, "count", "queens", "--set", "n=13"], ""),
        (
            "A batch of 5,000 Sudokus",
            [puz, "unique", "sudoku", "-", "--batch"],
            "".join(sudokus) * 50,
        ),
    ]
    for work, command, text in jobs:
        command = [*command, "--format", "plain"]
        rounds = []
        with ThreadPoolExecutor() as pool:
            for _ in range(ROUNDS):
                pair = max(
                    pool.map(run_once, [command] * 2, [text] * 2), key=lambda run: run.wall_ms
                )
                rounds.append(
                    (run_once(command, text), run_once([*command, "--threads", "2"], text), pair)
                )
        one, two, pair = map(fastest, zip(*rounds))
        agree(work, two.printed, one.printed)
        row(f"{work} on two threads", two.wall_ms, "one thread", one.wall_ms)
        row(
            f"{work} on two threads", two.wall_ms, "half of two processes at once", pair.wall_ms / 2
        )


def racing(puz: Path) -> None:
    puzzles = [
        *(("sudoku", dug_sudoku(puz, seed)) for seed in range(3)),
        *(("nonogram", made.nonogram(made.noise(40, seed))) for seed in range(5)),
        *(("nonogram", made.nonogram(made.dominoes(count))) for count in (9, 11)),
        *(("numberlink", made.as_text(made.numberlink(20, 28, seed))) for seed in range(3)),
    ]
    times = []
    for genre, text in puzzles:
        command: Command = [puz, "unique", genre, "-", "--format", "plain", "--threads"]
        rounds = [[run_once([*command, count], text) for count in "21"] for _ in range(3)]
        two, one = agreeing(genre, *map(fastest, zip(*rounds)))
        times.append((two.wall_ms, one.wall_ms))
    times.sort(key=lambda pair: pair[0] / pair[1])
    for which, (ours, theirs) in (("median", times[len(times) // 2]), ("worst", times[-1])):
        row(f"A race on two threads, the {which} of {len(times)}", ours, "one thread", theirs)
