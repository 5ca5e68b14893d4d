"""Gecode, through MiniZinc. Flattening is left out of its time."""

from __future__ import annotations

import subprocess
from pathlib import Path

from measure import Command

MODELS = Path(__file__).parent


def command(model: str, data: str, scratch: Path, *, every_solution: bool = False) -> Command:
    flat, values = scratch / f"{model}.fzn", scratch / f"{model}.dzn"
    values.write_text(data)
    flatten: Command = [
        "minizinc",
        "--solver",
        "gecode",
        "--compile",
        "--no-output-ozn",
        "-o",
        flat,
    ]
    subprocess.run([*flatten, MODELS / f"{model}.mzn", values], check=True, capture_output=True)
    return ["fzn-gecode", *(["-a"] if every_solution else []), flat]


def solutions(printed: str) -> int:
    return printed.count("----------")


def last_array(printed: str) -> list[int]:
    """The values of the last array that it printed."""
    return [int(value) for value in printed.rsplit("[", 1)[1].split("]")[0].split(",")]
