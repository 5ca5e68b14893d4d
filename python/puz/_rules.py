"""Rules, the puzzles that they read and make, and what is built in."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._errors import Error, InputError, Problem, UsageError, read_problems
from ._puzzle import Effort, NewPuzzle, Puzzle, ask, each
from ._results import Difficulty
from ._values import Answer, Source, plain, read_text, split, write, write_answer

Symmetry: TypeAlias = Literal[
    "none", "half-turn", "quarter-turn", "left-right", "top-bottom", "diagonal", "full"
]


class Wanted(Effort, total=False):
    """The keywords of `Rules.generate`."""

    size: int | tuple[int, int] | tuple[int, int, int] | None
    """A side, rows and columns, or layers, rows and columns. The default is the genre's own."""
    difficulty: Difficulty | None
    """The default is any, with no clue to spare."""
    clues: int | range | None
    """How many there are."""
    symmetry: Symmetry | None
    """What leaves the pattern of the clues as it is."""
    answer: Answer | None
    """The solution that it must have, such as a nonogram's picture."""
    seed: int | None
    """The default is a random one."""
    givens: Mapping[str, object] | None
    """Settings, and any other givens that it must have."""


@dataclass(frozen=True)
class Given:
    """A `given`, as it is written."""

    name: str
    statement: str
    description: str
    input: bool
    """Whether it is read from the input, rather than supplied by the rules."""
    setting: bool
    """Whether it has a default."""
    types: list[str]
    """The `type` and `enum` statements that it needs, but for those of the library."""


class Rules:
    """The rules of a kind of puzzle, loaded once for any number of instances and threads."""

    def __init__(self, native: _native.Rules) -> None:
        self._native = native

    @staticmethod
    def genre(name: str) -> Rules:
        """A built-in genre, by any name that it goes by."""
        return Rules(_native.Rules.genre(name))

    @staticmethod
    def from_text(
        text: str, *, name: str = "rules", files: Mapping[str, str] | None = None
    ) -> Rules:
        """Errors call the text `name`. It may `use` built-in genres, and `files` by their paths."""
        return Rules(_native.Rules.from_text(name, text, dict(files or {})))

    @staticmethod
    def from_file(path: str | os.PathLike[str]) -> Rules:
        """It can read the `.puz` files that it names with `use`, and no others."""
        os.stat(path)  # A missing file is Python's own error.
        return Rules(_native.Rules.from_file(path))

    def puzzle(self, source: Source | None = None, /, **givens: object) -> Puzzle:
        """The puzzle with these givens, or else the rules' example.

        The source is anything that the `puz` program reads, as a text, bytes or a `Path`, or else
        a dict or a grid. Keywords replace its givens. A size that a grid implies need not be given.
        """
        try:
            return Puzzle(self._native.puzzle(*split(source, givens)))
        except InputError as error:
            if isinstance(source, str) and os.path.isfile(source):
                error.add_note(f"A str is the input itself. For the file, pass Path({source!r}).")
            raise

    def batch(
        self, source: str | bytes | os.PathLike[str], /, **givens: object
    ) -> Iterator[Puzzle]:
        """The puzzles that follow one another in a text. A bad one raises when it is reached."""
        for item in self._native.batch(read_text(source), write(givens)):
            if isinstance(item, Error):
                raise item
            yield Puzzle(item)

    def generate(self, draft: Source | None = None, /, **wanted: Unpack[Wanted]) -> NewPuzzle:
        """A new puzzle with exactly one solution. A draft has clues or a layout to build on."""
        return next(self.generate_many(1, draft, **wanted))

    def generate_many(
        self, count: int, draft: Source | None = None, /, **wanted: Unpack[Wanted]
    ) -> Iterator[NewPuzzle]:
        """So many new puzzles, each given as soon as it is made."""
        effort: dict[str, Any] = dict(wanted)
        givens = {**(effort.pop("givens", None) or {}), **_sizes(effort.pop("size", None))}
        blank = self._native.draft(
            *split(draft, givens),
            write_answer(effort.pop("answer", None)),
            effort.pop("difficulty", None),
            _ends(effort.pop("clues", None)),
        )
        options = {name: effort.pop(name, None) for name in ("symmetry", "seed")}
        reports = ask(blank, effort, question="generate", count=count, **options)
        return map(NewPuzzle, each(reports) if count else ())

    @property
    def title(self) -> str | None:
        """That of the `puzzle` statement."""
        return self._described["title"] or None

    @property
    def other_names(self) -> list[str]:
        """The names that follow the title."""
        return list(self._described["other_names"])

    @property
    def description(self) -> str:
        """The rules, in words."""
        return str(self._described["description"])

    @property
    def text(self) -> str:
        """Their source."""
        return str(self._described["text"])

    @property
    def example(self) -> str | None:
        """The input that they come with."""
        return self._described["example"] or None

    @property
    def givens(self) -> list[Given]:
        """What a puzzle consists of."""
        return [Given(**it) for it in self._described["givens"]]

    @property
    def warnings(self) -> list[Problem]:
        """Likely mistakes."""
        return read_problems(self._described["warnings"])

    def __repr__(self) -> str:
        return f"<Rules {self.title!r}>" if self.title else "<Rules>"

    @cached_property
    def _described(self) -> dict[str, Any]:
        return dict(json.loads(self._native.describe()))


def _sizes(size: object) -> dict[str, int]:
    match plain(size):
        case None:
            return {}
        case int(side):
            return {"height": side, "width": side}
        case [int(height), int(width)]:
            return {"height": height, "width": width}
        case [int(depth), int(height), int(width)]:
            return {"depth": depth, "height": height, "width": width}
    raise UsageError(f"a size is a side such as 8, or rows and columns such as (8, 10): {size!r}")


def _ends(clues: object) -> tuple[int, int] | None:
    match clues if isinstance(clues, range) else plain(clues):
        case None:
            return None
        case int(count) if count >= 0:
            return count, count
        case range(start=start, stop=stop, step=1) if 0 <= start < stop:
            return start, stop - 1
    raise UsageError(f"`clues` is a number, or a range of clues such as range(24, 31): {clues!r}")


@dataclass(frozen=True)
class Genre:
    """A built-in genre. `Rules.genre` loads it by its name."""

    name: str
    family: str
    title: str
    other_names: list[str]
    description: str


@dataclass(frozen=True)
class Word:
    """A word of the language."""

    name: str
    topic: str
    signature: str
    typed: str | None
    """The signature with its types, if it is a built-in function."""
    description: str
    example: str


def genres(search: str | None = None) -> list[Genre]:
    """The built-in genres: all, or those of a family, or those that go by a name."""
    return [Genre(**it) for it in json.loads(_native.genres(search))]


def words() -> list[Word]:
    """Every documented word of the language."""
    return [Word(**it) for it in json.loads(_native.words())]


def format_rules(text: str, *, name: str = "rules") -> str:
    """The text of some rules in the one style of `puz fmt`."""
    return _native.format_rules(name, text)
