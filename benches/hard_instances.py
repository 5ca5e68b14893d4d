"""Seeded instances of the families that are slowest to solve."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, product

Cell = tuple[int, int]
Grid = list[list[int]]


def as_text(grid: Sequence[Sequence[int]]) -> str:
    """A 0 is a blank."""
    rows = (" ".join(str(entry or "-") for entry in row) for row in grid)
    return f"{len(grid)} {len(grid[0])}\n" + "\n".join(rows) + "\n"


def with_clues(side: int, clues: dict[Cell, int]) -> Grid:
    return [[clues.get((row, col), 0) for col in range(side)] for row in range(side)]


def sudoku(box: int, share: float, seed: int) -> Grid:
    """A share of a full grid, which is mixed by swapping cycles of digits between two lines."""
    chance, side = random.Random(seed), box * box
    grid = [[1 + (box * r + r // box + c) % side for c in range(side)] for r in range(side)]
    for _ in range(40 * side):
        grid = [list(line) for line in zip(*grid)]
        band = box * chance.randrange(box)
        one, other = (grid[band + row] for row in chance.sample(range(box), 2))
        cycle = [chance.randrange(side)]
        while (col := one.index(other[cycle[-1]])) != cycle[0]:
            cycle.append(col)
        for col in cycle:
            one[col], other[col] = other[col], one[col]
    kept = chance.sample(list(product(range(side), repeat=2)), round(share * side * side))
    return with_clues(side, {(row, col): grid[row][col] for row, col in kept})


def noise(side: int, seed: int) -> Grid:
    chance = random.Random(seed)
    return [[chance.randrange(2) for _ in range(side)] for _ in range(side)]


def dominoes(count: int) -> Grid:
    """The picture of n-Dom: a staircase of corners, which line logic cannot start on."""
    side = 2 * count + 1
    corners = [(2 * step, side - 1 - 2 * step) for step in range(count)]
    arms = [(0, 0), (0, -1), (0, -2), (1, 0), (2, 0)]
    return with_clues(
        side, {(r + down, c + across): 1 for r, c in corners for down, across in arms}
    )


def runs(lines: Iterable[Sequence[int]]) -> Grid:
    return [[len(list(run)) for dark, run in groupby(line) if dark] or [0] for line in lines]


def run_lines(lines: Iterable[Sequence[int]]) -> str:
    return "".join(" ".join(map(str, line)) + "\n" for line in runs(lines))


def nonogram(picture: Grid) -> str:
    return f"{len(picture)} {len(picture[0])}\n" + run_lines(zip(*picture)) + run_lines(picture)


def rooms(side: int, largest: int, chance: random.Random) -> list[list[Cell]]:
    """A division of the board into rectangles."""
    free, made = set(product(range(side), repeat=2)), []
    while free:
        top, left = min(free)
        sizes = [(h, w) for h, w in product(range(1, side), repeat=2) if h * w <= largest]
        options = (list(product(range(top, top + h), range(left, left + w))) for h, w in sizes)
        fitting = [cells for cells in options if free.issuperset(cells)]
        made.append(chance.choices(fitting, [len(cells) for cells in fitting])[0])
        free.difference_update(made[-1])
    return made


def shikaku(side: int, hidden: float, seed: int) -> str:
    """So large a share of the clues are a `?`."""
    chance = random.Random(seed)
    clues = {
        chance.choice(room): -1 if chance.random() < hidden else len(room)
        for room in rooms(side, 12, chance)
    }
    return as_text(with_clues(side, clues)).replace("-1", "?")


def prices(side: int, total: int, seed: int) -> Grid:
    """Positive numbers that some rectangles divide into equal totals."""
    chance, grid = random.Random(seed), {}
    for room in rooms(side, 8, chance):
        cuts = [0, *sorted(chance.sample(range(1, total), len(room) - 1)), total]
        grid.update({cell: end - start for cell, start, end in zip(room, cuts, cuts[1:])})
    return with_clues(side, grid)


def beside(cell: Cell) -> list[Cell]:
    row, col = cell
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


def coloured_tetrominoes(side: int, seed: int) -> Grid:
    """Squares of four cells trade cells for as long as they stay whole, and are then coloured."""
    chance = random.Random(seed)
    corners = product(range(0, side, 2), repeat=2)
    pieces = [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in corners]

    def is_whole(piece: list[Cell]) -> bool:
        return sum(near in piece for cell in piece for near in beside(cell)) >= 6

    for _ in range(side**4 * 4):
        one, other = chance.sample(pieces, 2)
        a, b = chance.randrange(4), chance.randrange(4)
        one[a], other[b] = other[b], one[a]
        if not (is_whole(one) and is_whole(other)):
            one[a], other[b] = other[b], one[a]
    shuffled = (chance.sample(piece, 4) for piece in pieces)
    return with_clues(side, {cell: n for piece in shuffled for n, cell in enumerate(piece, 1)})


def fillomino(side: int, share: float, seed: int) -> str:
    """Blocks are joined at random, and then wherever two of one size meet."""
    chance = random.Random(seed)
    block = {cell: {cell} for cell in product(range(side), range(side))}
    pairs = [(a, b) for a in block for b in beside(a) if b in block and a < b]
    chance.shuffle(pairs)

    def join(a: Cell, b: Cell) -> None:
        block.update(dict.fromkeys(both := block[a] | block[b], both))

    for a, b in pairs:
        if len(block[a] | block[b]) <= chance.randint(1, 6):
            join(a, b)
    while clash := [
        (a, b) for a, b in pairs if b not in block[a] and len(block[a]) == len(block[b])
    ]:
        join(*clash[0])
    kept = chance.sample(sorted(block), round(share * len(block)))
    return as_text(with_clues(side, {cell: len(block[cell]) for cell in kept}))


@cache
def numberlink(side: int, pairs: int, seed: int) -> Grid:
    """Paths that never touch themselves grow at their ends, by taking over part of another."""
    chance = random.Random(seed)
    paths = [[(r, c), (r, c + 1)] for r, c in product(range(side), range(0, side, 2))]
    for _ in range(side**4):
        path = chance.choice(paths)
        path.reverse()
        near = chance.choice(beside(path[-1]))
        other = next((other for other in paths if near in other and other is not path), [])
        if chance.randrange(2):
            other.reverse()
        cut = other.index(near) if other else 0
        is_allowed = cut >= 3 or (cut == 0 and len(paths) > pairs)
        touches = sum(to in path for cell in other[cut:] for to in beside(cell))
        if is_allowed and touches == 1:
            path += other[cut:]
            del other[cut:]
            paths = [path for path in paths if path]
    return with_clues(side, {path[end]: n for n, path in enumerate(paths, 1) for end in (0, -1)})


def kings_path(side: int, seed: int) -> list[Cell]:
    """A path through every cell, mixed by linking an end to a neighbour and reversing between."""
    chance = random.Random(seed)
    path = [(r, c if r % 2 else side - 1 - c) for r, c in product(range(side), repeat=2)]
    for _ in range(side**3 * 4):
        if chance.randrange(2):
            path.reverse()
        near = (path[0][0] + chance.randint(-1, 1), path[0][1] + chance.randint(-1, 1))
        if min(near) >= 0 and max(near) < side:
            cut = path.index(near)
            path[:cut] = reversed(path[:cut])
    return path


def hidato(side: int, share: float, seed: int) -> Grid:
    path, chance = kings_path(side, seed), random.Random(seed)
    kept = {1, len(path), *chance.sample(range(1, len(path)), round(share * len(path)))}
    return with_clues(side, {path[number - 1]: number for number in kept})
