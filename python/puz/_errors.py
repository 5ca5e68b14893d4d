"""Exceptions, and the problems that they and warnings are made of."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._results import Result


@dataclass(frozen=True)
class Label:
    """A range of a text, with a remark. Lines and columns count from 1; the end is just past it."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong or worth telling. Its first label is the main one."""

    severity: Literal["error", "warning", "note"]
    message: str
    labels: tuple[Label, ...] = ()
    help: str | None = None


class Error(Exception):
    """Why rules could not be loaded, givens read, or a question answered. It prints its report."""

    partial: Result | None = None
    """What a question had found when it was stopped, or ran out of memory."""

    def __init__(self, message: str, report: str = "", problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.message = message
        """One line."""
        self.report = report or message
        """The message, the lines that it points at and any advice, as the `puz` program shows."""
        self.problems = list(problems) or [Problem("error", message)]
        """Each thing that is wrong, with its ranges and help. There is at least one."""

    @property
    def location(self) -> Label | None:
        """The main place that the first problem points at."""
        return next(iter(self.problems[0].labels), None)

    @property
    def help(self) -> str | None:
        """What to do about the first problem."""
        return self.problems[0].help

    def __str__(self) -> str:
        return self.report.strip().removeprefix("× ")

    def __reduce__(self) -> tuple[Any, ...]:
        # A pool of processes sends it back, and `partial` cannot travel.
        return type(self), (self.message, self.report, self.problems)


class RulesError(Error):
    """The rules are wrong."""


class InputError(Error, ValueError):
    """The givens are wrong, or an answer cannot be read."""


class UsageError(Error, ValueError):
    """The request is wrong: an unknown genre, or a question that these rules cannot answer."""


class TooLargeError(Error):
    """The puzzle passes a limit on size or memory."""


class Stopped(Error, TimeoutError):
    """The time ran out, or the question was cancelled. `partial` has what was found."""


class InternalError(Error):
    """A bug in puz."""


_KINDS: dict[str, type[Error]] = {
    "rules": RulesError,
    "input": InputError,
    "usage": UsageError,
    "too_large": TooLargeError,
    "stopped": Stopped,
    "internal": InternalError,
}

# Tracebacks show this name.
for _kind in (Error, *_KINDS.values()):
    _kind.__module__ = "puz"


def read(text: str) -> Error:
    """The native module calls this with an error's serde form."""
    data = json.loads(text)
    problems = read_problems(data.get("problems", []))
    return _KINDS.get(data["kind"], Error)(data["message"], data.get("report", ""), problems)


def read_problems(problems: list[dict[str, Any]]) -> list[Problem]:
    return [
        Problem(
            it["severity"], it["message"], tuple(Label(**at) for at in it["labels"]), it["help"]
        )
        for it in problems
    ]
