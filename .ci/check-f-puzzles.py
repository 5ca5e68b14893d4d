#!/usr/bin/env python3
"""Check f-puzzles reading, solving and writing against test vectors.

    check-f-puzzles.py PUZ VECTORS.jsonl

Each link must have its stated answer or count, and be the same puzzle after it is written and read
again: as a link to either site, and as plain text. The times are those of the processor.
"""

from __future__ import annotations

import json
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

Vector = dict[str, Any]


class MismatchError(Exception):
    """What is wrong with one vector."""


def run(puz: str, *arguments: str, text: str | None = None) -> str:
    command = [puz, *arguments, "--time-limit", "120"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise MismatchError(f"`{arguments[0]}` ends with {done.returncode}: {done.stderr}")
    return done.stdout


def seconds_so_far() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def check_answer(puz: str, vector: Vector) -> None:
    if vector["count"] != 1:
        count = int(run(puz, "count", vector["url"], "--format", "plain"))
        if count != vector["count"]:
            raise MismatchError(f"it has {count} solutions")
        return
    [solution] = json.loads(run(puz, "unique", vector["url"], "--format", "json"))["solutions"]
    digits = [str(digit) for row in solution["digit"] for digit in row]
    if vector["answer"] not in ("".join(digits), ",".join(digits)):
        raise MismatchError("it has another answer")


def check_writing(puz: str, vector: Vector) -> None:
    givens = run(puz, "convert", vector["url"], "--to", "json")
    for form in ("f-puzzles", "sudokupad", "plain", "json"):
        written = run(puz, "convert", vector["url"], "--to", form)
        if run(puz, "convert", "variant-sudoku", "-", "--to", "json", text=written) != givens:
            raise MismatchError(f"it is changed by writing it as {form}")


def main() -> int:
    puz, path = sys.argv[1:]
    vectors = [json.loads(line) for line in Path(path).read_text().splitlines()]
    times, wrong = {}, 0
    for vector in vectors:
        try:
            started = seconds_so_far()
            check_answer(puz, vector)
            times[vector["id"]] = seconds_so_far() - started
            check_writing(puz, vector)
        except MismatchError as error:
            print(f"{vector['id']}: {error}", file=sys.stderr)
            wrong += 1
    print(f"{len(vectors) - wrong} puzzles right, {wrong} wrong")
    if times:
        slowest = max(times, key=times.__getitem__)
        median = 1000 * statistics.median(times.values())
        print(f"The median takes {median:.0f} ms, and {slowest} takes most: {times[slowest]:.2f} s")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
