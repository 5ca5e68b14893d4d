"""Schedules, tours and plans: seeded instances, and their rows beside CP-SAT."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise
from pathlib import Path

from measure import Run, agree, mean_row, run_once

MODELS = Path(__file__).resolve().parent / "models"
SEEDS = range(5)

Table = list[list[int]]
Tiles = tuple[int, ...]
IN_ORDER: Tiles = (1, 2, 3, 4, 5, 6, 7, 8, 0)


@dataclass(frozen=True)
class JobShop:
    size: list[int]
    machine: Table
    length: Table


@dataclass(frozen=True)
class Project:
    size: list[int]
    capacity: list[int]
    length: list[int]
    need: Table
    earlier: list[int]
    later: list[int]


def as_input(part: int | Sequence[object]) -> str:
    """Numbers in nested lists, with a line for each innermost list."""
    if isinstance(part, int):
        return f"{part} "
    return "".join(as_input(item) for item in part if isinstance(item, int | Sequence)) + "\n"


def job_shop(jobs: int, machines: int, seed: int) -> JobShop:
    """As Taillard made his: any order of machines, and lengths from 1 to 99."""
    chance = random.Random(seed)
    return JobShop(
        [jobs, machines],
        [chance.sample(range(machines), machines) for _ in range(jobs)],
        [[chance.randint(1, 99) for _ in range(machines)] for _ in range(jobs)],
    )


def project(tasks: int, seed: int) -> Project:
    chance = random.Random(seed)
    waits = [sorted(chance.sample(range(tasks), 2)) for _ in range(2 * tasks)]
    return Project(
        [tasks, 4, len(waits)],
        [chance.randint(14, 22) for _ in range(4)],
        [chance.randint(1, 10) for _ in range(tasks)],
        [
            [chance.choice((0, 1, 1)) * chance.randint(1, 10) for _ in range(tasks)]
            for _ in range(4)
        ],
        [wait[0] for wait in waits],
        [wait[1] for wait in waits],
    )


def distances(cities: int, seed: int) -> Table:
    chance = random.Random(seed)
    points = [(chance.randrange(1000), chance.randrange(1000)) for _ in range(cities)]
    return [[round(math.dist(a, b)) for b in points] for a in points]


def beside(place: int) -> list[int]:
    return [to for to in range(9) if math.dist(divmod(place, 3), divmod(to, 3)) == 1]


def slides(tiles: Tiles) -> Iterator[Tiles]:
    for place in beside(tiles.index(0)):
        yield tuple({0: tiles[place], tiles[place]: 0}.get(tile, tile) for tile in tiles)


def scrambles(moves: int) -> list[Tiles]:
    """The positions of the 8-puzzle that need just so many moves."""
    before: set[Tiles] = set()
    reached = {IN_ORDER}
    for _ in range(moves):
        before, reached = reached, {after for tiles in reached for after in slides(tiles)} - before
    return sorted(reached)


def optimising(puz: Path) -> None:
    from peers import cp_sat

    def both(model: str, given: Sequence[object], theirs: Run) -> tuple[Run, Run]:
        ours = run_once([puz, MODELS / f"{model}.puz", "-", "--format", "json"], as_input(given))
        agree(model, json.loads(ours.printed)["objective"], int(theirs.printed))
        return ours, theirs

    for jobs, machines in ((6, 6), (8, 8), (10, 10), (15, 5)):
        shops = [job_shop(jobs, machines, seed) for seed in SEEDS]
        best = [cp_sat.job_shop(shop.machine, shop.length) for shop in shops]
        for model, wording in (("job-shop-spelled-out", "or"), ("job-shop", "no_overlap")):
            runs = (both(model, astuple(shop), theirs) for shop, theirs in zip(shops, best))
            mean_row(f"Job shop {jobs}×{machines}, by `{wording}`", "CP-SAT", runs)
    projects = (astuple(project(30, seed)) for seed in SEEDS)
    runs = (both("project", given, cp_sat.project(*given[1:])) for given in projects)
    mean_row("A project of 30 tasks, by `cumulative`", "CP-SAT", runs)
    tables = (distances(30, seed) for seed in SEEDS)
    runs = (both("round-trip", [[30], table], cp_sat.round_trip(table)) for table in tables)
    mean_row("The shortest `circuit` of 30 cities", "CP-SAT", runs)


def sliding(puz: Path, moves: int) -> None:
    from peers import cp_sat

    def check(start: Tiles, printed: str) -> None:
        plan = [tuple(map(int, line.split())) for line in printed.splitlines()]
        are_slides = all(after in slides(before) for before, after in pairwise(plan))
        agree(
            "tiles", (plan[0], plan[-1], len(plan), are_slides), (start, IN_ORDER, moves + 1, True)
        )

    runs = []
    starts = scrambles(moves)
    for start in starts[:: max(1, len(starts) // 10)][:10]:
        text = as_input([[moves], start[:3], start[3:6], start[6:]])
        ours = run_once([puz, MODELS / "sliding-tiles.puz", "-", "--format", "plain"], text)
        theirs = cp_sat.sliding_tiles(start, IN_ORDER, moves, [beside(place) for place in range(9)])
        check(start, ours.printed)
        check(start, theirs.printed)
        runs.append((ours, theirs))
    mean_row(f"An 8-puzzle of {moves} moves, by unrolled time", "CP-SAT", runs)
