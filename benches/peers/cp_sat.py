"""OR-Tools CP-SAT on one thread. Only solving is timed: building a model in Python is left out."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise, product
from math import isqrt

from measure import Run
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

Cell = tuple[int, int]
LIMIT_SECONDS = 60


@dataclass(frozen=True)
class Puzzle:
    height: int
    width: int
    # The header's further numbers, and the lines below it.
    extras: list[int]
    lines: list[list[str]]

    def cells(self) -> list[Cell]:
        return list(product(range(self.height), range(self.width)))

    def clues(self) -> Iterator[tuple[Cell, str]]:
        """The entries of the last grid that are not blank."""
        grid = self.lines[-self.height :]
        return (((r, c), grid[r][c]) for r, c in self.cells() if grid[r][c] != "-")

    def touching(self, cell: Cell) -> list[Cell]:
        around = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        return [
            (r, c)
            for r, c in around
            if (r, c) != cell and 0 <= r < self.height and 0 <= c < self.width
        ]

    def rows_and_columns(self) -> list[list[Cell]]:
        rows = [[(r, c) for c in range(self.width)] for r in range(self.height)]
        return rows + [list(column) for column in zip(*rows)]


# The Booleans that make up the answer, and the token that a solution puts in each cell.
Answer = tuple[list[IntVar], Callable[[CpSolver, Cell], str]]


def solve(model: CpModel) -> tuple[CpSolver, bool, float]:
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LIMIT_SECONDS
    # The linear relaxation only slows it down on these models.
    solver.parameters.linearization_level = 0
    started = time.process_time()
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        raise TimeoutError(f"CP-SAT took over {LIMIT_SECONDS} s")
    return solver, status != cp_model.INFEASIBLE, 1000 * (time.process_time() - started)


def unique(genre: str, text: str) -> Run:
    """What `puz unique --format plain` prints for a puzzle that has a solution."""
    header, *lines = (line.split() for line in text.splitlines() if line.strip())
    height, width, *extras = map(int, header)
    puzzle, model = Puzzle(height, width, extras, lines), CpModel()
    answer, token = GENRES[genre](model, puzzle)
    solver, _, first_ms = solve(model)
    grid = " ".join(token(solver, cell) for cell in puzzle.cells())
    model.add_bool_or([~each if solver.value(each) else each for each in answer])
    _, has_second, second_ms = solve(model)
    return Run(
        f"{'several' if has_second else 'unique'} {height} {width} {grid}", first_ms + second_ms
    )


def numbers(model: CpModel, puzzle: Puzzle, most: int) -> tuple[dict[Cell, list[IntVar]], Answer]:
    """One Boolean for each cell and each number from 1, with the givens in place."""
    holds = {cell: [model.new_bool_var("") for _ in range(most)] for cell in puzzle.cells()}
    for options in holds.values():
        model.add_exactly_one(options)
    for cell, given in puzzle.clues():
        model.add(holds[cell][int(given) - 1] == 1)

    def token(solver: CpSolver, cell: Cell) -> str:
        return str(1 + [solver.value(option) for option in holds[cell]].index(1))

    return holds, ([option for options in holds.values() for option in options], token)


def sudoku(model: CpModel, puzzle: Puzzle) -> Answer:
    side, tall = puzzle.height, isqrt(puzzle.height)
    wide = side // tall
    holds, answer = numbers(model, puzzle, side)
    corners = product(range(0, side, tall), range(0, side, wide))
    boxes = [list(product(range(r, r + tall), range(c, c + wide))) for r, c in corners]
    for unit, digit in product(puzzle.rows_and_columns() + boxes, range(side)):
        model.add_exactly_one(holds[cell][digit] for cell in unit)
    return answer


def hidato(model: CpModel, puzzle: Puzzle) -> Answer:
    last = puzzle.height * puzzle.width
    holds, answer = numbers(model, puzzle, last)
    for number in range(last):
        model.add_exactly_one(options[number] for options in holds.values())
    for cell, (a, b) in product(holds, pairwise(range(last))):
        for here, there in ((a, b), (b, a)):
            model.add_bool_or(
                [~holds[cell][here], *(holds[near][there] for near in puzzle.touching(cell))]
            )
    return answer


def binairo(model: CpModel, puzzle: Puzzle) -> Answer:
    is_two = {cell: model.new_bool_var("") for cell in puzzle.cells()}
    for cell, given in puzzle.clues():
        model.add(is_two[cell] == int(given) - 1)
    for cells in puzzle.rows_and_columns():
        line = [is_two[cell] for cell in cells]
        model.add(sum(line) == len(line) // 2)
        for three in zip(line, line[1:], line[2:]):
            model.add_bool_or(three)
            model.add_bool_or([~each for each in three])
    return list(is_two.values()), lambda solver, cell: str(1 + solver.value(is_two[cell]))


def minesweeper(model: CpModel, puzzle: Puzzle) -> Answer:
    mine = {cell: model.new_bool_var("") for cell in puzzle.cells()}
    for total in puzzle.extras:
        model.add(sum(mine.values()) == total)
    for cell, clue in puzzle.clues():
        model.add(mine[cell] == 0)
        model.add(sum(mine[near] for near in puzzle.touching(cell)) == int(clue))
    return list(mine.values()), lambda solver, cell: "-x"[solver.value(mine[cell])]


def loop(model: CpModel, height: int, width: int) -> Callable[[Cell, Cell], IntVar]:
    """One loop over a grid of points, by the circuit constraint. Gives the Boolean of each link."""
    number = {
        point: position for position, point in enumerate(product(range(height), range(width)))
    }
    arcs = [(position, position, model.new_bool_var("")) for position in number.values()]
    links: dict[frozenset[Cell], IntVar] = {}
    for (r, c), (down, across) in product(number, ((0, 1), (1, 0))):
        if (other := (r + down, c + across)) in number:
            there, back, link = (model.new_bool_var("") for _ in range(3))
            arcs += [(number[r, c], number[other], there), (number[other], number[r, c], back)]
            model.add(there + back == link)
            links[frozenset({(r, c), other})] = link
    model.add_circuit(arcs)
    model.add_bool_or(links.values())
    absent = model.new_constant(0)
    return lambda a, b: links.get(frozenset({a, b}), absent)


def slitherlink(model: CpModel, puzzle: Puzzle) -> Answer:
    link = loop(model, puzzle.height + 1, puzzle.width + 1)
    for (r, c), clue in puzzle.clues():
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        model.add(sum(link(*side) for side in pairwise(corners)) == int(clue))
    left_of = {(r, c): link((r, c), (r + 1, c)) for r, c in puzzle.cells()}

    def token(solver: CpSolver, cell: Cell) -> str:
        return "-x"[sum(solver.value(left_of[cell[0], col]) for col in range(cell[1] + 1)) % 2]

    return list(left_of.values()), token


def masyu(model: CpModel, puzzle: Puzzle) -> Answer:
    link = loop(model, puzzle.height, puzzle.width)
    steps = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}

    def arm(cell: Cell, way: str, distance: int = 0) -> IntVar:
        (r, c), (down, across) = cell, steps[way]
        return link(*((r + down * far, c + across * far) for far in (distance, distance + 1)))

    for cell, pearl in puzzle.clues():
        if pearl == "w":
            model.add_exactly_one(arm(cell, "n"), arm(cell, "e"))
        for ahead, behind in ("ns", "ew"):
            if pearl == "w":
                model.add(arm(cell, ahead) == arm(cell, behind))
                model.add_bool_or(~arm(cell, ahead), ~arm(cell, ahead, 1), ~arm(cell, behind, 1))
            else:
                model.add_exactly_one(arm(cell, ahead), arm(cell, behind))
                for way in (ahead, behind):
                    model.add_implication(arm(cell, way), arm(cell, way, 1))

    def token(solver: CpSolver, cell: Cell) -> str:
        return "".join(way for way in steps if solver.value(arm(cell, way))) or "-"

    return [arm(cell, way) for cell in puzzle.cells() for way in "se"], token


GENRES: dict[str, Callable[[CpModel, Puzzle], Answer]] = {
    genre.__name__: genre for genre in (sudoku, hidato, binairo, minesweeper, slitherlink, masyu)
}


def golomb(marks: int) -> Run:
    model = CpModel()
    mark = [model.new_int_var(0, marks * marks, "") for _ in range(marks)]
    gaps = {}
    for i, j in combinations(range(marks), 2):
        gaps[i, j] = model.new_int_var((j - i) * (j - i + 1) // 2, marks * marks, "")
        model.add(gaps[i, j] == mark[j] - mark[i])
    model.add(mark[0] == 0)
    model.add_all_different(gaps.values())
    model.add(gaps[0, 1] < gaps[marks - 2, marks - 1])
    model.minimize(mark[-1])
    solver, _, cpu_ms = solve(model)
    return Run(str(solver.value(mark[-1])), cpu_ms)


def guess(length: int, signs: Sequence[int]) -> Run:
    model = CpModel()
    prefix = [model.new_int_var(-reach, reach, "") for reach in accumulate([0] + [10] * length)]
    for before, after in pairwise(prefix):
        model.add_linear_constraint(after - before, -10, 10)
    for (start, end), sign in zip(combinations(prefix, 2), signs):
        model.add(end > start if sign > 0 else end < start if sign < 0 else end == start)
    solver, _, cpu_ms = solve(model)
    return Run(
        " ".join(str(solver.value(after - before)) for before, after in pairwise(prefix)), cpu_ms
    )
