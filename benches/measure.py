"""Runs a command and measures it, and prints comparisons as a table."""

from __future__ import annotations

import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

Command = Sequence[str | Path]

# Short runs are repeated for about this long, and the fastest counts.
REPEAT_FOR_MS = 1000
MOST_REPEATS = 300
# What a run that may never end is allowed.
LIMIT_SECONDS = 20


@dataclass(frozen=True)
class Run:
    printed: str
    cpu_ms: float
    wall_ms: float = 0.0
    is_stopped: bool = False


class Disagreement(Exception):
    """Two solvers gave different answers, so their times mean nothing."""


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{work}: {ours!r:.200} against {theirs!r:.200}")


def run_once(command: Command, text: str = "", is_limited: bool = False) -> Run:
    """The whole process, with its input and output in files so that no pipe holds it up."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write(text)
        source.flush()
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        if is_limited:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (LIMIT_SECONDS, LIMIT_SECONDS))
        _, status, usage = os.wait4(process.pid, 0)
        wall_ms = 1000 * (time.perf_counter() - started)
        process.returncode = os.waitstatus_to_exitcode(status)
        is_stopped = is_limited and process.returncode == -signal.SIGKILL
        if process.returncode not in (0, 1) and not is_stopped:
            raise subprocess.CalledProcessError(process.returncode, command)
        sink.seek(0)
        return Run(sink.read(), 1000 * (usage.ru_utime + usage.ru_stime), wall_ms, is_stopped)


def limited(command: Command, text: str = "") -> Run:
    """The fastest of three runs, or one run if that is long."""
    runs = [run_once(command, text, is_limited=True)]
    if runs[0].cpu_ms < REPEAT_FOR_MS:
        runs += [run_once(command, text) for _ in range(2)]
    return min(runs, key=lambda run: run.cpu_ms)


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
    print("| Work | puz | Beside | Theirs | Ratio |")
    print("| --- | ---: | --- | ---: | ---: |")


def row(work: str, ours: float, peer: str, theirs: float, unit: str = "ms") -> None:
    ratio = ours / theirs
    shown = f"{ratio:#.2g}" if ratio < 0.1 else f"{ratio:.2f}"
    print(
        f"| {work} | {amount(ours, unit)} | {peer} | {amount(theirs, unit)} | {shown} |", flush=True
    )


def mean_row(work: str, peer: str, runs: Iterable[Sequence[Run]]) -> None:
    """Each pair is our run and theirs. One that was stopped counts with the time that it had."""
    ours, theirs = zip(*runs)
    notes = [f"geometric mean of {len(ours)}"] * (len(ours) > 1)
    for who, own in (("puz", ours), ("the other", theirs)):
        if stopped := sum(run.is_stopped for run in own):
            notes.append(f"{who} stopped on {stopped}")
    our_mean, their_mean = (geometric_mean(run.cpu_ms for run in own) for own in (ours, theirs))
    row(f"{work} ({'; '.join(notes)})" if notes else work, our_mean, peer, their_mean)


def amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"
