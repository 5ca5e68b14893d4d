"""The families of puzzles that are slowest to solve, each beside a peer or a better wording."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path

import hard_instances as made
from measure import LIMIT_SECONDS, Run, agree, limited, mean_row, run_once
from peers import crates
from planning import MODELS

SEEDS = range(5)


def ask(puz: Path, question: str, rules: str | Path, text: str, *options: str) -> Run:
    return limited([puz, question, rules, "-", "--format", "plain", *options], text)


def or_stopped(search: Callable[[], Run]) -> Run:
    try:
        return search()
    except TimeoutError:
        return Run("", 1000 * LIMIT_SECONDS, is_stopped=True)


def agreeing(work: str, ours: Run, theirs: Run) -> tuple[Run, Run]:
    """Of several solutions, each side may find any."""
    if not (ours.is_stopped or theirs.is_stopped):
        said = [run.printed.split() for run in (ours, theirs)]
        length = 1 if said[0][0] == "several" else len(said[1])
        agree(work, said[0][:length], said[1][:length])
    return ours, theirs


@cache
def dug_sudoku(puz: Path, seed: int) -> str:
    """Clues are taken away while one solution is left, down to 47% of the cells."""
    grid, cells = made.sudoku(5, 1, seed), list(product(range(25), repeat=2))
    random.Random(seed).shuffle(cells)
    for row, col in cells:
        digit, grid[row][col] = grid[row][col], 0
        verdict = run_once([puz, "unique", "sudoku", "-", "-f", "plain"], made.as_text(grid))
        if not verdict.printed.startswith("unique"):
            grid[row][col] = digit
        if sum(digit > 0 for line in grid for digit in line) <= 0.47 * len(cells):
            break
    return made.as_text(grid)


def large_sudokus(puz: Path) -> None:
    from peers import cp_sat_genres

    def both(text: str) -> tuple[Run, Run]:
        theirs = or_stopped(partial(cp_sat_genres.unique, "sudoku", text))
        return agreeing("sudoku", ask(puz, "unique", "sudoku", text), theirs)

    thinned = (made.as_text(made.sudoku(5, 0.45, seed)) for seed in SEEDS)
    mean_row("25×25 Sudoku, 45% given at random", "CP-SAT", map(both, thinned))
    dug = (dug_sudoku(puz, seed) for seed in range(3))
    mean_row("25×25 Sudoku, 47% given, proved unique", "CP-SAT", map(both, dug))


def pictures(printed: str, side: int, dark: str, light: str) -> list[made.Grid]:
    """The grids that a solver has finished, with whatever is printed to their left cut off."""
    lines = (line.replace(" ", "")[-side:] for line in printed.splitlines())
    rows = [
        [int(c == dark) for c in line] for line in lines if line and not line.strip(dark + light)
    ]
    return [rows[top : top + side] for top in range(0, len(rows) - side + 1, side)]


def nonograms(puz: Path) -> None:
    def both(picture: made.Grid) -> tuple[Run, Run]:
        clues, side = made.nonogram(picture), len(picture)
        ours = ask(puz, "unique", "nonogram", clues)
        theirs = limited(
            [crates.nonogrid(), "--max-solutions", "2"],
            made.run_lines(picture) + "\n" + made.run_lines(zip(*picture)),
        )
        last = theirs.printed.partition("1-th solution")[2] or theirs.printed
        found = [pictures(ours.printed, side, "x", "-"), pictures(last, side, "■", ".")]
        if not (ours.is_stopped or theirs.is_stopped):
            agree("nonogram", ours.printed.split()[0], "several" if found[1][1:] else "unique")
        if not ours.is_stopped:
            agree("nonogram", {made.nonogram(grid) for own in found for grid in own}, {clues})
        return ours, theirs

    for side in (30, 35, 40):
        noisy = (made.noise(side, seed) for seed in SEEDS)
        mean_row(f"Random nonogram {side}×{side}, by `unique`", "nonogrid", map(both, noisy))
    for count in (9, 13):
        mean_row(f"Nonogram {count}-Dom, proved unique", "nonogrid", [both(made.dominoes(count))])


def numberlinks(puz: Path) -> None:
    from peers import cp_sat

    def both(ends: made.Grid) -> tuple[Run, Run]:
        ours = ask(puz, "unique", "numberlink", made.as_text(ends))
        return agreeing("numberlink", ours, or_stopped(partial(cp_sat.numberlink, ends)))

    for side, pairs in ((14, 14), (20, 28)):
        puzzles = (made.numberlink(side, pairs, seed) for seed in range(3))
        mean_row(f"Numberlink {side}×{side}, by `unique`", "CP-SAT", map(both, puzzles))


def wordings(puz: Path) -> None:
    def both(model: str, genre: str, texts: Iterable[str]) -> Iterator[tuple[Run, Run]]:
        for text in texts:
            plain, best = (ask(puz, "unique", it, text) for it in (MODELS / f"{model}.puz", genre))
            yield agreeing(model, plain, best)

    def generated(genre: str) -> Iterator[str]:
        for seed in range(3):
            options = ["--size", "14x14", "--seed", str(seed), "--format", "plain"]
            yield run_once([puz, "generate", genre, *options]).printed

    shikakus = [made.shikaku(14, 0, seed) for seed in SEEDS]
    for work, model, genre, texts in (
        ("Shikaku 14×14, by `area(…, counting: …)`", "shikaku-by-counting", "shikaku", shikakus),
        ("Shikaku 14×14, by `region`", "shikaku-by-region", "shikaku", shikakus),
        ("Nurikabe 14×14, by both", "nurikabe-by-counting", "nurikabe", generated("nurikabe")),
        (
            "Fillomino 14×14, by `region`",
            "fillomino-by-region",
            "fillomino",
            generated("fillomino"),
        ),
    ):
        mean_row(work, "the built-in genre", both(model, genre, texts))
    sums = partial(ask, puz, "unique", MODELS / "equal-sums.puz")
    rectangles = ("--set", "are_rectangles=true")
    runs = (
        agreeing("sums", sums(text, *rectangles), sums(text, *rectangles, "--set", "largest=20"))
        for text in (made.as_text(made.prices(14, 20, seed)) for seed in SEEDS)
    )
    mean_row("Rectangles of equal sums 14×14, by `region`", "a bound on their size", runs)
    colours = partial(ask, puz, "unique", MODELS / "four-colours.puz")
    runs = (
        agreeing("colours", colours(text), colours(text, "--set", "is_tiled=true"))
        for text in (made.as_text(made.coloured_tetrominoes(14, seed)) for seed in SEEDS)
    )
    mean_row("Tetrominoes of four colours 14×14, by `shaped` and `region`", "a `tiling`", runs)


def sparse(puz: Path, baseline: Path | None) -> None:
    from peers import cp_sat_genres

    shikakus = [made.shikaku(9, 0.75, seed) for seed in SEEDS]
    fillominoes = [made.fillomino(7, 0.45, seed) for seed in SEEDS]
    hidatos = [made.as_text(made.hidato(15, 0.1, seed)) for seed in SEEDS]
    for work, question, genre, texts in (
        ("Count a Shikaku 9×9, with 75% of its clues `?`", "count", "shikaku", shikakus),
        ("Count a Fillomino 7×7, 45% given", "count", "fillomino", fillominoes),
        ("Hidato 15×15, 10% given, by `unique`", "unique", "hidato", hidatos),
    ):
        if baseline:
            peer, theirs = "the baseline", [ask(baseline, question, genre, it) for it in texts]
        elif question == "count":
            other = MODELS / f"{genre}-by-region.puz"
            peer, theirs = "its wording by `region`", [ask(puz, "count", other, it) for it in texts]
        else:
            searches = (partial(cp_sat_genres.unique, genre, it) for it in texts)
            peer, theirs = "CP-SAT", list(map(or_stopped, searches))
        ours = (ask(puz, question, genre, text) for text in texts)
        mean_row(work, peer, map(partial(agreeing, work), ours, theirs))
