"""A puzzle, and its questions."""

from __future__ import annotations

import json
import math
import warnings
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar, Unpack

from . import _native
from ._errors import Error, Problem, Stopped, UsageError, read_problems
from ._picture import Picture
from ._results import (
    Check,
    Difficulty,
    Forced,
    Grade,
    Hint,
    Hints,
    Redundant,
    Result,
    Solution,
    Unique,
    Why,
)
from ._values import Answer, plain, split, write, write_answer

Target: TypeAlias = Literal[
    "plain", "json", "puzzlink", "non", "tatham", "fpuzzles", "sudokupad", "flatzinc"
]

R = TypeVar("R", bound=Result)


class Effort(TypedDict, total=False):
    """The keywords that every question takes."""

    time_limit: float | timedelta | None
    """In seconds. Past it, the question raises `Stopped`."""
    memory_limit: int | None
    """In bytes. The default is 2 GiB. Past it, the question raises `TooLargeError`."""
    threads: int | None
    """The default is 1, and 0 is one for each core."""
    cancel: Event | None
    """Once another thread sets it, the question raises `Stopped`."""


class Puzzle:
    """Rules with their givens. It never changes, and threads may share it."""

    def __init__(self, native: _native.Puzzle) -> None:
        self._native = native

    @staticmethod
    def from_link(link: str, /, **givens: object) -> Puzzle:
        """From a link to puzz.link, f-puzzles or SudokuPad, or one of Simon Tatham's game IDs."""
        rules = _native.Rules.for_link(link)
        if rules is None:
            raise UsageError("this is neither a link to a puzzle nor a game ID")
        return Puzzle(rules.puzzle(*split(link, givens)))

    def solve(self, **effort: Unpack[Effort]) -> Solution | None:
        """One solution, or the best. It is `None` if there is none."""
        found = self._report(Result, effort, question="solve").solutions()
        return Solution(found[0]) if found else None

    def solutions(
        self,
        *,
        limit: int | None = None,
        shard: tuple[int, int] | None = None,
        **effort: Unpack[Effort],
    ) -> Iterator[Solution]:
        """Every solution, each found when it is asked for. A time limit runs from the first.

        The shard `(k, n)` is part `k`, from 1, of `n` that make the whole on any machine.
        """
        reports = ask(self._native, effort, question="solutions", limit=limit, shard=shard)
        return (Solution(it) for report in each(reports) for it in report.solutions())

    def count(
        self,
        *,
        up_to_symmetry: bool = False,
        shard: tuple[int, int] | None = None,
        **effort: Unpack[Effort],
    ) -> int:
        """How many solutions there are."""
        result = self._ask(
            Result, effort, question="count", up_to_symmetry=up_to_symmetry, shard=shard
        )
        return int(result.data["count"])

    def unique(self, **effort: Unpack[Effort]) -> Unique:
        """Whether there is exactly one solution."""
        return self._ask(Unique, effort, question="unique")

    def forced(self, **effort: Unpack[Effort]) -> Forced:
        """The values that each entry has in some solution."""
        return self._ask(Forced, effort, question="forced")

    def why(self, **effort: Unpack[Effort]) -> Why:
        """The rules and the clues that clash, if there is no solution."""
        return self._ask(Why, effort, question="why")

    def check(self, answer: Answer, *, partial: bool = False, **effort: Unpack[Effort]) -> Check:
        """Whether an answer obeys the rules or, if it is `partial`, can be completed."""
        text = write_answer(answer)
        return self._ask(Check, effort, question="check", answer=text, partial=partial)

    def redundant(self, **effort: Unpack[Effort]) -> Redundant:
        """The clues that can go."""
        return self._ask(Redundant, effort, question="redundant")

    def hint(
        self,
        answer: Answer | None = None,
        *,
        level: Literal["where", "rule", "step"] = "step",
        **effort: Unpack[Effort],
    ) -> Hint:
        """The simplest next step from the clues and an unfinished answer, or a part of it."""
        return self._ask(Hint, effort, question="hint", answer=write_answer(answer), level=level)

    def hints(self, answer: Answer | None = None, **effort: Unpack[Effort]) -> Hints:
        """Every step to the solution."""
        return self._ask(Hints, effort, question="hint", answer=write_answer(answer), all=True)

    def grade(self, **effort: Unpack[Effort]) -> Grade:
        """How hard it is for a person."""
        return self._ask(Grade, effort, question="grade")

    def convert(self, to: Target = "plain", **effort: Unpack[Effort]) -> str:
        """The puzzle in another format. A warning tells of anything that this leaves out."""
        report = self._report(Result, effort, question="convert", to=to)
        if aside := report.aside():
            warnings.warn(aside, stacklevel=2)
        return str(json.loads(report.record()).get("link") or report.to_plain())

    @property
    def givens(self) -> dict[str, Any]:
        """A copy of the value of each given."""
        return dict(json.loads(self._native.givens()))

    @property
    def notices(self) -> list[Problem]:
        """How the input was read, what an edit lost and, after a question, likely mistakes."""
        return read_problems(json.loads(self._native.notices()))

    def fields(self) -> list[dict[str, Any]]:
        """The givens and the `find`s, with their places and types."""
        return list(json.loads(self._native.fields()))

    def with_entry(self, given: str, key: object, value: object) -> Puzzle:
        """A copy with one entry changed, as in `("clues", (0, 1), 5)`. `None` erases it."""
        return Puzzle(self._native.with_entry(given, write(key), write(value)))

    def with_givens(self, /, **givens: object) -> Puzzle:
        """A copy with whole givens replaced, such as the sizes. The others keep what still fits."""
        return Puzzle(self._native.with_givens(write(givens)))

    def picture(self) -> Picture:
        """With its clues, unsolved."""
        return Picture(self._native.picture())

    def sketch(self, answer: Answer | None = None) -> Picture:
        """The board with an unfinished answer. No rule is applied, so it always shows."""
        return Picture(self._native.sketch(write_answer(answer)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.givens!r})"

    def __str__(self) -> str:
        return str(self.picture()) or repr(self)

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()

    def _ask(self, kind: type[R], effort: Effort, **request: object) -> R:
        return kind(self._report(kind, effort, **request))

    def _report(self, kind: type[Result], effort: Effort, **request: object) -> _native.Report:
        report = take(ask(self._native, effort, **request), kind)
        assert report is not None, "every question has a report"
        return report


class NewPuzzle(Puzzle):
    """A puzzle that was generated."""

    def __init__(self, report: _native.Report) -> None:
        native, record = report.puzzle(), json.loads(report.record())
        assert native is not None, "a report that was not stopped has its puzzle"
        super().__init__(native)
        self.seed: int = record["seed"]
        """With the same options and version, it gives this puzzle on every platform."""
        self.difficulty: Difficulty | None = record.get("difficulty")
        """Its grade, unless the time ran out on that."""


def book(
    puzzles: Iterable[Puzzle],
    path: str | PathLike[str] | None = None,
    *,
    title: str | None = None,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    answers: bool = True,
) -> bytes:
    """A PDF of numbered and graded puzzles, each with one solution. It also goes to `path`."""
    pdf = _native.book([it._native for it in puzzles], title, paper, per_page, answers)
    if path is not None:
        Path(path).write_bytes(pdf)
    return pdf


def ask(puzzle: _native.Puzzle, effort: Mapping[str, Any], **request: object) -> _native.Reports:
    stated = {name: value for name, value in request.items() if value is not None}
    for name, value in effort.items():
        if name not in Effort.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if name == "time_limit" and value is not None:
            seconds = value.total_seconds() if isinstance(value, timedelta) else float(value)
            # What is not a number is refused as a negative one is.
            stated[name] = None if seconds == math.inf else seconds if seconds >= 0 else -1
        elif name != "cancel":
            stated[name] = plain(value)
    return puzzle.ask(json.dumps(stated, default=plain), effort.get("cancel"))


def take(reports: _native.Reports, kind: type[Result] = Result) -> _native.Report | None:
    """The next report. A stop is raised, so that a part cannot be taken for the whole."""
    report = reports.take()
    if report is None or not report.is_stopped():
        return report
    try:
        # Past the memory limit, an error follows the report of what was found.
        reports.take()
        raise Stopped(report.aside() or "stopped before the answer was complete")
    except Error as error:
        error.partial = kind(report)
        raise


def each(reports: _native.Reports) -> Iterator[_native.Report]:
    while (report := take(reports)) is not None:
        yield report
