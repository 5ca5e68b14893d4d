#!/usr/bin/env python3
"""Runs puz and other solvers side by side, checks that they agree, and prints the ratios.

Times are CPU times of the whole process on one thread. `founding` and `growth` need only Rust and
GNU time; the other parts also need qqwing, MiniZinc with Gecode, and requirements.txt.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import ablation
import binding
import editing
import grading
import hard
import instances
import parallel
import planning
import setting
from measure import Command, agree, heading, peak_megabytes, row, run_once, side_by_side
from peers import crates, gecode

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / "target" / "release"
HAND_WRITTEN = BUILT / "examples" / "hand-written"
# The side of the puzzles that are generated for each genre, when no corpus is given.
SIDES = {
    "sudoku": 16,
    "hidato": 8,
    "binairo": 14,
    "minesweeper": 16,
    "slitherlink": 15,
    "masyu": 15,
}
PUZZLES_A_GENRE = 10


@dataclass(frozen=True)
class Setup:
    corpus: Path | None
    baseline: Path | None
    scratch: Path


def puz(*arguments: str | Path) -> Command:
    return [BUILT / "puz", *arguments, "--format", "plain"]


def founding_puzzle(name: str) -> Command:
    return puz(ROOT / "puzzles" / f"{name}.puz", "-")


def check_guess(text: str, terms: list[int]) -> None:
    agree("Guess", (instances.signs_of(terms), max(map(abs, terms)) <= 10), (text.split()[1], True))


def integers(printed: str) -> list[int]:
    return [int(token) for token in printed.split()]


def founding(_: Setup) -> None:
    empty: Command = [BUILT / "examples" / "empty"]
    for name, work, text in (
        ("quento", "Quento", instances.QUENTO),
        ("guess", "Guess 10", instances.guess(10)),
    ):
        ours, theirs, idle = side_by_side(
            (founding_puzzle(name), text), ([HAND_WRITTEN, name], text), (empty, "")
        )
        if name == "guess":
            check_guess(text, integers(ours.printed))
            check_guess(text, integers(theirs.printed))
        else:
            agree(work, len(ours.printed.split()), len(theirs.printed.split()))
        row(work, ours.cpu_ms, "an empty program", idle.cpu_ms)
        row(work, ours.cpu_ms, "backtracking", theirs.cpu_ms)
    for kind in ("noisy", "flat", "sloped"):
        work, text = f"Tetromino 500×500, {kind}", instances.sheet(500, kind)
        ours, theirs = side_by_side(
            (founding_puzzle("tetromino"), text), ([HAND_WRITTEN, "tetromino"], text)
        )
        agree(work, ours.printed, theirs.printed)
        row(work, ours.cpu_ms, "a depth-first walk", theirs.cpu_ms)
        row(
            work,
            peak_megabytes(founding_puzzle("tetromino"), text),
            "the memory allowed",
            64,
            "MB",
        )


def growth(_: Setup) -> None:
    """Time for each entry of the input, large beside small: 1 is growth in proportion."""
    cases = [
        (
            "guess",
            "Guess 1000",
            "Guess 316",
            instances.guess(1000),
            instances.guess(316),
            1000 * 1001 / (316 * 317),
        ),
        *(
            (
                "tetromino",
                f"Tetromino 1600×1600, {kind}",
                "500×500",
                instances.sheet(1600, kind),
                instances.sheet(500, kind),
                3.2**2,
            )
            for kind in ("noisy", "flat", "sloped")
        ),
    ]
    for name, work, smaller, large, small, factor in cases:
        ours, base = side_by_side((founding_puzzle(name), large), (founding_puzzle(name), small))
        if name == "guess":
            check_guess(large, integers(ours.printed))
        else:
            agree(work, ours.printed, run_once([HAND_WRITTEN, name], large).printed)
        row(work, ours.cpu_ms, f"{smaller}, times {factor:.1f}", factor * base.cpu_ms)


def counting(setup: Setup) -> None:
    for work, model, size, known in (
        ("12 queens", "queens", 12, 14_200),
        ("Langford 11", "langford", 11, 17_792),
    ):
        peer = gecode.command(model, f"n = {size};", setup.scratch, every_solution=True)
        ours, theirs = side_by_side((puz("count", model, "--set", f"n={size}"), ""), (peer, ""))
        agree(work, (int(ours.printed), gecode.solutions(theirs.printed)), (known, known))
        row(f"Count {work}", ours.cpu_ms, "Gecode", theirs.cpu_ms)
    board = "##########\n" * 6
    ours, theirs = side_by_side(
        (puz("count", "pentominoes", "-"), board), ([HAND_WRITTEN, "pentominoes"], board)
    )
    agree("pentominoes", (int(ours.printed), int(theirs.printed)), (9356, 9356))
    row("Count the 9,356 pentomino tilings of 6×10", ours.cpu_ms, "dancing links", theirs.cpu_ms)
    merged = run_once(puz("count", "pentominoes", "-", "--up-to-symmetry"), board)
    agree("pentominoes up to symmetry", int(merged.printed), 2339)
    row("The same up to symmetry: 2,339", merged.cpu_ms, "counting them all", ours.cpu_ms)
    few, many = (puz("queens", "--all", "--set", f"n={size}") for size in (10, 13))
    row(
        "Print all 73,712 of 13 queens",
        peak_megabytes(many, ""),
        "the 724 of 10",
        peak_megabytes(few, ""),
        unit="MB",
    )


def integer_models(setup: Setup) -> None:
    from peers import cp_sat

    ruler = gecode.command("golomb", "marks = 10;", setup.scratch)
    own: Command = [BUILT / "puz", "golomb", "--set", "marks=10", "--format", "json"]
    rounds = [(run_once(own), run_once(ruler), cp_sat.golomb(10)) for _ in range(5)]
    ours, theirs, other = (min(runs, key=lambda run: run.cpu_ms) for runs in zip(*rounds))
    lengths = (
        json.loads(ours.printed)["objective"],
        gecode.last_array(theirs.printed)[-1],
        int(other.printed),
    )
    agree("Golomb 10", lengths, (55, 55, 55))
    row("Golomb 10", ours.cpu_ms, "Gecode", theirs.cpu_ms)
    row("Golomb 10", ours.cpu_ms, "CP-SAT", other.cpu_ms)

    text = instances.guess(300)
    signs = ["-0+".index(sign) - 1 for sign in text.split()[1]]
    prefixes = gecode.command("guess", f"n = 300; signs = {signs};", setup.scratch)
    ours, theirs = side_by_side(
        (puz(ROOT / "benches/models/guess-spelled-out.puz", "-"), text), (prefixes, "")
    )
    other = cp_sat.guess(300, signs)
    check_guess(text, integers(ours.printed))
    check_guess(text, integers(other.printed))
    check_guess(
        text, [after - before for before, after in pairwise(gecode.last_array(theirs.printed))]
    )
    row("Guess 300, sums spelled out", ours.cpu_ms, "Gecode on prefix sums", theirs.cpu_ms)
    row("Guess 300, sums spelled out", ours.cpu_ms, "CP-SAT on prefix sums", other.cpu_ms)


def optimising(_: Setup) -> None:
    planning.optimising(BUILT / "puz")


def sliding(_: Setup) -> None:
    planning.sliding(BUILT / "puz", 31)
    planning.sliding(BUILT / "puz", 30)


def generated(genre: str, side: int, seed: int) -> str:
    return run_once(
        puz(
            "generate",
            genre,
            "--seed",
            str(seed),
            "--set",
            f"height={side}",
            "--set",
            f"width={side}",
        )
    ).printed


def sudoku(setup: Setup) -> None:
    if setup.corpus:
        work, lines = "500 hard Sudokus", (setup.corpus / "sudoku-hard.txt").read_text()
    else:
        grids = (generated("sudoku", 9, seed).split()[2:] for seed in range(500))
        work, lines = (
            "500 generated Sudokus",
            "".join("".join(grid).replace("-", ".") + "\n" for grid in grids),
        )
    peer: Command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    ours, theirs, limit = side_by_side(
        (puz("unique", "sudoku", "-", "--batch"), lines), (peer, lines), ([crates.sudoku()], lines)
    )
    answers = ["".join(answer.split()[2:]) for answer in ours.printed.split("unique")[1:]]
    agree(work, answers, [line for line in theirs.printed.splitlines() if line.isdigit()])
    agree(work, len(answers), theirs.printed.count("unique"))
    row(f"{work}, proved unique in one batch", ours.cpu_ms, "qqwing", theirs.cpu_ms)
    agree(work, answers, limit.printed.split())
    row(f"{work}, proved unique in one batch", ours.cpu_ms, "the `sudoku` crate", limit.cpu_ms)


def corpus_inputs(corpus: Path, genre: str) -> list[str]:
    """Some puzzles of a genre, spread over its sizes."""
    inputs = [
        json.loads(line)["input"] for line in (corpus / f"{genre}.jsonl").read_text().splitlines()
    ]
    return inputs[:: max(1, len(inputs) // PUZZLES_A_GENRE)]


def own_inputs(genre: str) -> list[str]:
    """Generated puzzles, or the genre's example if it needs a layout to generate from."""
    if genre not in SIDES:
        return [run_once([BUILT / "puz", "convert", genre, "--to", "plain"]).printed]
    return [generated(genre, SIDES[genre], seed) for seed in range(PUZZLES_A_GENRE)]


def genres(setup: Setup) -> None:
    from peers import cp_sat_genres

    for genre in cp_sat_genres.GENRES:
        times = []
        for text in corpus_inputs(setup.corpus, genre) if setup.corpus else own_inputs(genre):
            ours = min(
                (run_once(puz("unique", genre, "-"), text) for _ in range(3)),
                key=lambda run: run.cpu_ms,
            )
            theirs = cp_sat_genres.unique(genre, text)
            agree(genre, ours.printed.split(), theirs.printed.split())
            times.append((ours.cpu_ms, theirs.cpu_ms))
        our_mean, their_mean = map(statistics.geometric_mean, zip(*times))
        row(
            f"{genre}, proved unique (geometric mean of {len(times)})",
            our_mean,
            "CP-SAT",
            their_mean,
        )


def setter(setup: Setup) -> None:
    setting.generating(BUILT / "puz")
    if corpus := setup.corpus:
        names = sorted(path.stem for path in corpus.glob("*.jsonl"))
        puzzles = [(genre, text) for genre in names for text in corpus_inputs(corpus, genre)[::2]]
    else:
        puzzles = [
            (genre, generated(genre, side, seed))
            for genre, side in SIDES.items()
            for seed in range(PUZZLES_A_GENRE // 2)
        ]
    setting.questions(BUILT / "puz", puzzles)


def grades(_: Setup) -> None:
    grading.beside_qqwing(BUILT / "puz")
    grading.beside_tatham(BUILT / "puz")


def editor(_: Setup) -> None:
    editing.diagnostics(BUILT / "puz", ROOT / "puzzles")


def large_sudoku(_: Setup) -> None:
    hard.large_sudokus(BUILT / "puz")


def nonograms(_: Setup) -> None:
    hard.nonograms(BUILT / "puz")


def numberlinks(_: Setup) -> None:
    hard.numberlinks(BUILT / "puz")


def wordings(_: Setup) -> None:
    hard.wordings(BUILT / "puz")


def sparse(setup: Setup) -> None:
    hard.sparse(BUILT / "puz", setup.baseline)


def switches(_: Setup) -> None:
    ablation.switches(BUILT / "puz")


def threads(_: Setup) -> None:
    parallel.sharing(BUILT / "puz", [generated("sudoku", 9, seed) for seed in range(100)])
    parallel.racing(BUILT / "puz")


def python(setup: Setup) -> None:
    grids = (generated("sudoku", 9, seed).split()[2:] for seed in range(200))
    binding.build()
    binding.compare(BUILT, setup.scratch, ["".join(grid).replace("-", ".") for grid in grids])


PARTS: dict[str, Callable[[Setup], None]] = {
    part.__name__: part
    for part in (
        founding,
        growth,
        counting,
        integer_models,
        optimising,
        sliding,
        sudoku,
        large_sudoku,
        nonograms,
        numberlinks,
        wordings,
        sparse,
        switches,
        genres,
        setter,
        grades,
        editor,
        threads,
        python,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all"
    )
    parser.add_argument(
        "--corpus", type=Path, help="a folder of GENRE.jsonl files and sudoku-hard.txt"
    )
    parser.add_argument("--baseline", type=Path, help="another build of puz, for the part `sparse`")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}")
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "--bins", "--examples"], cwd=ROOT, check=True
    )
    heading()
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts or PARTS:
            PARTS[part](Setup(arguments.corpus, arguments.baseline, Path(scratch)))


if __name__ == "__main__":
    main()
