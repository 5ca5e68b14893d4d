"""Seeded instances of the founding puzzles, as input text."""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import accumulate

QUENTO = "11 3\n7-2\n+5+\n4-9\n"


def signs_of(terms: list[int]) -> str:
    prefixes = [0, *accumulate(terms)]
    return "".join(
        "+" if end > start else "-" if end < start else "0"
        for position, start in enumerate(prefixes)
        for end in prefixes[position + 1 :]
    )


def guess(length: int) -> str:
    chance = random.Random(length)
    return f"{length}\n{signs_of([chance.randint(-10, 10) for _ in range(length)])}\n"


def sheet(side: int, kind: str) -> str:
    chance = random.Random(side)
    kinds: dict[str, Callable[[int, int], int]] = {
        "noisy": lambda row, col: chance.randint(1, 1000),
        "flat": lambda row, col: 7,
        "sloped": lambda row, col: 1 + 999 * (row + col) // (2 * side),
    }
    rows = (" ".join(str(kinds[kind](row, col)) for col in range(side)) for row in range(side))
    return f"{side} {side}\n" + "\n".join(rows) + "\n"
