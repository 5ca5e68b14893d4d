"""CP-SAT models of some genres, each for the plain input text of that genre."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product, takewhile
from math import isqrt

from measure import Run
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

from peers.cp_sat import solve

Cell = tuple[int, int]
Digits = dict[Cell, list[IntVar]]
STEPS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}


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
        """The entries of the first grid that are not blank."""
        return (((r, c), self.lines[r][c]) for r, c in self.cells() if self.lines[r][c] != "-")

    def regions(self) -> list[list[Cell]]:
        """The cells that share each label of the second grid."""
        by_label = defaultdict(list)
        for r, c in self.cells():
            by_label[self.lines[self.height + r][c]].append((r, c))
        return list(by_label.values())

    def ray(self, cell: Cell, way: str) -> Iterator[Cell]:
        (r, c), (down, across) = cell, STEPS[way]
        while 0 <= (r := r + down) < self.height and 0 <= (c := c + across) < self.width:
            yield r, c

    def adjacent_pairs(self) -> list[tuple[Cell, Cell]]:
        return [pair for line in self.rows_and_columns() for pair in pairwise(line)]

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


def numbers(model: CpModel, cells: list[Cell], most: int) -> tuple[Digits, Answer]:
    """One Boolean for each cell and each number from 1."""
    holds = {cell: [model.new_bool_var("") for _ in range(most)] for cell in cells}
    for options in holds.values():
        model.add_exactly_one(options)

    def token(solver: CpSolver, cell: Cell) -> str:
        if cell not in holds:
            return "-"
        return str(1 + [solver.value(option) for option in holds[cell]].index(1))

    return holds, ([option for options in holds.values() for option in options], token)


def keep_givens(model: CpModel, puzzle: Puzzle, holds: Digits) -> None:
    for cell, given in puzzle.clues():
        model.add(holds[cell][int(given) - 1] == 1)


def distinct_sum(model: CpModel, cells: list[list[IntVar]], total: int) -> None:
    """Chooses one of the sets of digits that make the total: stronger than a linear sum."""
    digits = range(len(cells[0]))
    sets = [each for each in combinations(digits, len(cells)) if sum(each) + len(each) == total]
    chosen = {each: model.new_bool_var("") for each in sets}
    model.add_exactly_one(chosen.values())
    for digit in digits:
        without = [is_chosen for each, is_chosen in chosen.items() if digit not in each]
        model.add_exactly_one([cell[digit] for cell in cells] + without)


def boxed_square(model: CpModel, puzzle: Puzzle) -> tuple[Digits, Answer]:
    side, tall = puzzle.height, isqrt(puzzle.height)
    wide = side // tall
    holds, answer = numbers(model, puzzle.cells(), side)
    corners = product(range(0, side, tall), range(0, side, wide))
    boxes = [list(product(range(r, r + tall), range(c, c + wide))) for r, c in corners]
    for unit, digit in product(puzzle.rows_and_columns() + boxes, range(side)):
        model.add_exactly_one(holds[cell][digit] for cell in unit)
    return holds, answer


def sudoku(model: CpModel, puzzle: Puzzle) -> Answer:
    holds, answer = boxed_square(model, puzzle)
    keep_givens(model, puzzle, holds)
    return answer


def killer_sudoku(model: CpModel, puzzle: Puzzle) -> Answer:
    holds, answer = boxed_square(model, puzzle)
    totals = dict(puzzle.clues())
    for cage in puzzle.regions():
        [total] = (int(totals[cell]) for cell in cage if cell in totals)
        distinct_sum(model, [holds[cell] for cell in cage], total)
    return answer


def kakuro(model: CpModel, puzzle: Puzzle) -> Answer:
    holds, answer = numbers(model, [cell for cell, clue in puzzle.clues() if clue == "0"], 9)
    for cell, clue in puzzle.clues():
        for way, total in zip("se", clue.split(",")):
            if total and cell not in holds:
                run = takewhile(holds.__contains__, puzzle.ray(cell, way))
                distinct_sum(model, [holds[each] for each in run], int(total))
    return answer


def hidato(model: CpModel, puzzle: Puzzle) -> Answer:
    last = puzzle.height * puzzle.width
    holds, answer = numbers(model, puzzle.cells(), last)
    keep_givens(model, puzzle, holds)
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


def nonogram(model: CpModel, puzzle: Puzzle) -> Answer:
    shaded = {cell: model.new_bool_var("") for cell in puzzle.cells()}
    clues = puzzle.lines[puzzle.width :] + puzzle.lines[: puzzle.width]
    for line, runs in zip(puzzle.rows_and_columns(), clues):
        # A state is a place in the shortest line that has these runs and a gap at each end.
        shortest = [0, *(bit for run in runs if run != "0" for bit in [1] * int(run) + [0])]
        moves = [(state, bit, state + 1) for state, bit in enumerate(shortest[1:])]
        moves += [(state, 0, state) for state, bit in enumerate(shortest) if bit == 0]
        ends = list(range(len(shortest)))[-2:]
        model.add_automaton([shaded[cell] for cell in line], 0, ends, moves)
    return list(shaded.values()), lambda solver, cell: "-x"[solver.value(shaded[cell])]


class Loop:
    """One loop over a grid of points, by the circuit constraint."""

    def __init__(self, model: CpModel, height: int, width: int) -> None:
        number = {point: at for at, point in enumerate(product(range(height), range(width)))}
        self.misses = {point: model.new_bool_var("") for point in number}
        self.links: dict[frozenset[Cell], IntVar] = {}
        self.absent = model.new_constant(0)
        arcs = [(at, at, self.misses[point]) for point, at in number.items()]
        for (r, c), (down, across) in product(number, ((0, 1), (1, 0))):
            if (other := (r + down, c + across)) in number:
                there, back, link = (model.new_bool_var("") for _ in range(3))
                arcs += [(number[r, c], number[other], there), (number[other], number[r, c], back)]
                model.add(there + back == link)
                self.links[frozenset({(r, c), other})] = link
        model.add_circuit(arcs)
        model.add_bool_or(self.links.values())

    def link(self, a: Cell, b: Cell) -> IntVar:
        return self.links.get(frozenset({a, b}), self.absent)

    def arm(self, cell: Cell, way: str, distance: int = 0) -> IntVar:
        (r, c), (down, across) = cell, STEPS[way]
        return self.link(*((r + down * far, c + across * far) for far in (distance, distance + 1)))

    def exits(self, solver: CpSolver, cell: Cell) -> str:
        return "".join(way for way in STEPS if solver.value(self.arm(cell, way))) or "-"


def slitherlink(model: CpModel, puzzle: Puzzle) -> Answer:
    link = Loop(model, puzzle.height + 1, puzzle.width + 1).link
    for (r, c), clue in puzzle.clues():
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        model.add(sum(link(*side) for side in pairwise(corners)) == int(clue))
    left_of = {(r, c): link((r, c), (r + 1, c)) for r, c in puzzle.cells()}

    def token(solver: CpSolver, cell: Cell) -> str:
        return "-x"[sum(solver.value(left_of[cell[0], col]) for col in range(cell[1] + 1)) % 2]

    return list(left_of.values()), token


def masyu(model: CpModel, puzzle: Puzzle) -> Answer:
    loop = Loop(model, puzzle.height, puzzle.width)
    arm = loop.arm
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
    return list(loop.links.values()), loop.exits


def yajilin(model: CpModel, puzzle: Puzzle) -> Answer:
    loop, clues = Loop(model, puzzle.height, puzzle.width), dict(puzzle.clues())
    shaded = {cell: missed for cell, missed in loop.misses.items() if cell not in clues}
    for a, b in puzzle.adjacent_pairs():
        if a in shaded and b in shaded:
            model.add_bool_or(~shaded[a], ~shaded[b])
    for cell, clue in clues.items():
        model.add(loop.misses[cell] == 1)
        if clue != "x":
            seen = (shaded[each] for each in puzzle.ray(cell, clue[-1]) if each in shaded)
            model.add(sum(seen) == int(clue[:-1]))

    def token(solver: CpSolver, cell: Cell) -> str:
        return "x" if cell in shaded and solver.value(shaded[cell]) else loop.exits(solver, cell)

    return list(loop.links.values()), token


def country_road(model: CpModel, puzzle: Puzzle) -> Answer:
    loop, clues = Loop(model, puzzle.height, puzzle.width), dict(puzzle.clues())
    for region in map(set, puzzle.regions()):
        borders = [(a, b) for a, b in puzzle.adjacent_pairs() if (a in region) != (b in region)]
        model.add(sum(loop.link(a, b) for a, b in borders) == 2)
        for a, b in borders:
            model.add_bool_or(~loop.misses[a], ~loop.misses[b])
        for cell in region & clues.keys():
            model.add(sum(loop.misses[each] for each in region) == len(region) - int(clues[cell]))
    return list(loop.links.values()), loop.exits


GENRES: dict[str, Callable[[CpModel, Puzzle], Answer]] = {
    genre.__name__.replace("_", "-"): genre
    for genre in (
        *(sudoku, killer_sudoku, kakuro, hidato, binairo, minesweeper, nonogram),
        *(slitherlink, masyu, yajilin, country_road),
    )
}
