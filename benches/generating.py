"""Generates every genre at its usual size, and times Simon Tatham's generators beside ours."""

from __future__ import annotations

import argparse
import math
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import Command, agree, run_once

ROOT = Path(__file__).resolve().parent.parent
USUAL_SECONDS = 5
# Each of Tatham's games, with our genre and the options that give the game's default size.
GAMES = {
    "bridges": "hashi --size 7x7",
    "dominosa": "dominosa --size 7x8",
    "filling": "fillomino --size 9x13",
    "galaxies": "galaxies --size 7x7",
    "keen": "kenken --size 6x6",
    "lightup": "akari --size 7x7",
    "loopy": "slitherlink --size 10x10",
    "magnets": "magnets --size 5x6",
    "mosaic": "mosaic --size 10x10",
    "palisade": "palisade --size 5x5 --set size=5",
    "pattern": "nonogram --size 15x15",
    "pearl": "masyu --size 8x8",
    "range": "kuromasu --size 6x9",
    "rect": "shikaku --size 7x7",
    "signpost": "signpost --size 4x4",
    "singles": "hitori --size 5x5",
    "slant": "slant --size 8x8",
    "solo": "sudoku --size 9x9",
    "tents": "tents --size 8x8",
    "towers": "skyscrapers --size 5x5",
    "tracks": "train-tracks --size 8x8",
    "undead": "undead --size 4x4",
    "unequal": "futoshiki --size 4x4",
    "unruly": "binairo --size 8x8",
}


@dataclass
class Generator:
    puz: Path
    seeds: int
    limit: float

    def seconds(self, genre: str, *options: str) -> tuple[list[float], str]:
        """The CPU time for each seed, which is infinite if no puzzle came, and the last puzzle."""
        times, text = [], ""
        for seed in range(1, self.seeds + 1):
            command: Command = [self.puz, "generate", genre, *options, f"--seed={seed}"]
            try:
                made = run_once([*command, f"--time-limit={self.limit}", "-f", "plain"])
            except subprocess.CalledProcessError:
                times.append(math.inf)
                continue
            text = made.printed
            verdict = run_once([self.puz, "unique", genre, "-", "-f", "plain"], text).printed
            agree(f"{genre} from seed {seed}", verdict.split()[0], "unique")
            times.append(made.cpu_ms / 1000)
        return times, text


def every_genre(generator: Generator, genres: list[str]) -> None:
    print("| Genre | Size | Median | Slowest |\n| --- | ---: | ---: | ---: |")
    quick = finished = 0
    for genre in genres:
        times, text = generator.seconds(genre)
        median, size = statistics.median(times), "×".join(text.split()[:2])
        print(f"| {genre} | {size} | {shown(median)} | {shown(max(times))} |", flush=True)
        quick += median <= USUAL_SECONDS
        finished += max(times) < math.inf
    print(
        f"\nOf {len(genres)} genres, {quick} take at most {USUAL_SECONDS} s at the median, and "
        f"{finished} finish within {generator.limit:g} s from all {generator.seeds} seeds.\n"
    )


def beside_tatham(generator: Generator, genres: list[str]) -> None:
    """Each puzzle is a whole process on both sides."""
    print("| Genre | puz | Game | Theirs | Ratio |\n| --- | ---: | --- | ---: | ---: |")
    ratios = []
    for game, arguments in GAMES.items():
        genre, *options = arguments.split()
        program = shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")
        if program is None or genre not in genres:
            continue
        ours = statistics.median(generator.seconds(genre, *options)[0])
        runs = [run_once([program, "--generate", "1"]) for _ in range(generator.seeds)]
        theirs = statistics.median(run.cpu_ms for run in runs) / 1000
        ratios.append(ours / theirs)
        size, name = options[1].replace("x", "×"), f"{game} {runs[0].printed.split(':')[0]}"
        print(
            f"| {genre} {size} | {shown(ours)} | {name} | {shown(theirs)} | {ratios[-1]:.2f} |",
            flush=True,
        )
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nOver {len(ratios)} genres, the geometric mean of the ratios is {mean:.2f}.")
    else:
        print("\nNone of the games is installed: `sudo apt-get install sgt-puzzles`.")


def has_clues(rules: Path) -> bool:
    """The library holds words, and most classics and pieces are single problems."""
    return rules.parent.name not in ("lib", "classics", "pieces") or (
        "\ngenerate {" in rules.read_text(encoding="utf-8")
    )


def shown(seconds: float) -> str:
    if seconds == math.inf:
        return "none"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def main() -> None:
    parts = {"genres": every_genre, "tatham": beside_tatham}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", metavar="GENRE", help="by default all that have clues")
    parser.add_argument("--only", choices=parts, help="print just one of the two tables")
    parser.add_argument("--seeds", type=int, default=5, help="puzzles a genre (default: 5)")
    parser.add_argument("--limit", type=float, default=60, help="seconds a puzzle (default: 60)")
    parser.add_argument("--puz", type=Path, help="a program to time, in place of a release build")
    arguments = parser.parse_args()
    if arguments.puz is None:
        subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    puz = arguments.puz or ROOT / "target/release/puz"
    with_clues = sorted(path.stem for path in ROOT.glob("puzzles/*/*.puz") if has_clues(path))
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(Generator(puz, arguments.seeds, arguments.limit), arguments.genres or with_clues)


if __name__ == "__main__":
    main()
