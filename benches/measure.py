"""Runs a command and measures it, and prints comparisons as a table."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# Short runs are repeated for about this long, and the fastest counts.
REPEAT_FOR_MS = 1000
MOST_REPEATS = 300


@dataclass(frozen=True)
class Run:
    printed: str
    cpu_ms: float
    wall_ms: float = 0.0


class Disagreement(Exception):
    """Two solvers gave different answers, so their times mean nothing."""


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{work}: {ours!r:.200} against {theirs!r:.200}")


def run_once(command: Command, text: str = "") -> Run:
    """The whole process, with its input and output in files so that no pipe holds it up."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(text)
        source.flush()
        source.seek(0)
        started = os.times().elapsed
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall_ms = 1000 * (os.times().elapsed - started)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, command)
        sink.seek(0)
        return Run(sink.read(), 1000 * (usage.ru_utime + usage.ru_stime), wall_ms)


def side_by_side(*jobs: tuple[Command, str]) -> list[Run]:
    """The fastest run of each job. They take turns, so that a busy moment touches them alike."""
    best = [run_once(*job) for job in jobs]
    round_ms = sum(run.cpu_ms for run in best)
    for _ in range(min(MOST_REPEATS, max(1, int(REPEAT_FOR_MS * len(jobs) / max(round_ms, 1))))):
        again = [run_once(*job) for job in jobs]
        best = [min(pair, key=lambda run: run.cpu_ms) for pair in zip(best, again)]
    return best


def peak_megabytes(command: Command, text: str) -> float:
    """By GNU time, since a child of Python starts out with Python's own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        run_once(["time", "--format=%M", f"--output={report.name}", *command], text)
        return int(report.read().split()[-1]) / 1024


def heading() -> None:
    print("| Work | puz | Beside | Theirs | Ratio | Target |")
    print("| --- | ---: | --- | ---: | ---: | ---: |")


def row(
    work: str, ours: float, peer: str, theirs: float, target: float | None = None, unit: str = "ms"
) -> None:
    ratio = ours / theirs
    verdict = "" if target is None else f"{target:g}" + ("" if ratio <= target else ", missed")
    cells = [
        work,
        amount(ours, unit),
        peer,
        amount(theirs, unit),
        f"{ratio:.3f}" if ratio < 0.1 else f"{ratio:.2f}",
        verdict,
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"
