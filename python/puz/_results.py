"""What questions give."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias

from . import _native
from ._picture import Picture

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "fiendish"]


class Solution(Mapping[str, Any]):
    """The value of each `find`, as `solution["digit"]` or `solution.digit`.

    A grid is a list of rows, a cell is `[row, col]` from 0, and a blank is `None`.
    """

    def __init__(self, native: _native.Solution) -> None:
        self._native = native
        self._values: dict[str, Any] = json.loads(native.values())

    @property
    def objective(self) -> int | None:
        """The value that is maximised or minimised, if the rules have one."""
        return self._native.objective()

    def picture(self, beside: Solution | None = None) -> Picture:
        """On its board. Beside another solution, their differences are marked."""
        return Picture(self._native.picture(None if beside is None else beside._native))

    def differences(self, other: Solution) -> list[str]:
        """Where another solution of the puzzle differs, as in `digit[r1c2]`."""
        return self._native.differences(other._native)

    def to_plain(self) -> str:
        """What the rules' `output` block prints or, if there is none, each `find` in turn."""
        return self._native.to_plain()

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        return self._values[name]

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        values = vars(self).get("_values", {})
        if name not in values:
            raise AttributeError(f"there is no find `{name}`, only {', '.join(values)}")
        return values[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash(json.dumps(self._values, sort_keys=True))

    def __repr__(self) -> str:
        return f"Solution({self._values!r})"

    def __str__(self) -> str:
        return str(self.picture())

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()


@dataclass(frozen=True)
class Entry:
    """A clue, or one thing that a person writes down."""

    name: str
    """As the rules would write it: `digit[r1c2]`."""
    field: str
    """The name of its given or `find`."""
    keys: list[Any]
    """Its key, if its field has an index. A step of a path has its number after that."""
    value: Any


class _Record:
    """Each annotated attribute is a key of the JSON. One that does not apply is empty or `None`."""

    status: str
    _fields: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls) -> None:
        for base in reversed(cls.__mro__):
            cls._fields = cls._fields | getattr(base, "__annotations__", {})
        cls._fields = {name: it for name, it in cls._fields.items() if not name.startswith("_")}

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        """What the `puz` program prints with `--format json`."""
        for name, annotation in self._fields.items():
            empty = {"list": list, "dict": dict}.get(annotation.partition("[")[0], type(None))
            setattr(self, name, data.get(name, empty()))

    def __repr__(self) -> str:
        shown = (f"{name}={self.data[name]!r}" for name in self._fields if name in self.data)
        return f"{type(self).__name__}({', '.join(shown)})"


class Result(_Record):
    """An answer to a question. It prints as the `puz` program does, and Jupyter shows its picture.

    It is true if its `status` is one of those that its class names as such.
    """

    _true: ClassVar[tuple[str, ...]] = ("done",)

    def __init__(self, native: _native.Report) -> None:
        super().__init__(json.loads(native.record()))
        self._native = native

    @cached_property
    def solutions(self) -> list[Solution]:
        """Those that it shows."""
        return [Solution(it) for it in self._native.solutions()]

    @property
    def solution(self) -> Solution | None:
        """The first of them."""
        return next(iter(self.solutions), None)

    def named(self) -> list[Entry]:
        """Each entry and clue that it names, such as `clues[r1c2]`, with its keys and value."""
        return [Entry(**it) for it in json.loads(self._native.entries())]

    def picture(self) -> Picture:
        """The board with the finding on it, and its captions."""
        return Picture(self._native.picture())

    def to_plain(self) -> str:
        """What `--format plain` prints."""
        return self._native.to_plain()

    def __bool__(self) -> bool:
        return self.status in self._true

    def __str__(self) -> str:
        return self._native.to_text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()


class _Reason(_Record):
    rules: list[str]
    """The label of each rule instance."""
    places: list[str | None]
    """Where each is written, as `file:line:column`."""
    clues: list[str]
    """Names such as `clues[r1c2]`."""


class Unique(Result):
    """`unique`, which is true, `several`, with two `solutions`, or `none`."""

    _true = ("unique",)
    caveat: str | None
    """What may be the cause of several."""


class Forced(Result):
    """`done`, which is true, or `none`."""

    candidates: dict[str, Any]
    """Shaped like a solution, with a list of values in place of each value."""


class Why(Result, _Reason):
    """`none`, which is true, with rules and clues that clash; or else `solved`."""

    _true = ("none",)


class Check(Result, _Reason):
    """`valid`, which is true, or `invalid`, with the rules that are broken."""

    _true = ("valid",)
    entries: dict[str, Any]
    """The entries that are to blame."""
    objective: int | None
    best: int | None
    optimal: bool | None


class Redundant(Result):
    """`done`, which is true; or `several` or `none`, if the solution is not unique."""

    each: list[str]
    """The clues that can each go alone."""
    together: list[str]
    """Some that can all go at once."""


class Step(_Reason):
    """One deduction."""

    look: str | None
    """Where to look."""
    technique: str | None
    difficulty: Difficulty | None
    entries: dict[str, Any]
    """What it settles, by name."""
    candidates: dict[str, list[Any]]
    """The entries that only lose candidates, with those that are left."""
    known: dict[str, Any]
    """The entries that it rests on."""
    marks: dict[str, list[Any]]
    """The pencil marks that it rests on."""
    reasons: list[str]
    """As sentences."""
    simplest: bool | None


class Hint(Result, Step):
    """`done`, which is true; or `solved`, `several`, `invalid` or `none`, if there is no step."""


class Hints(Result):
    """`solved`, which is true; or `several`, `invalid` or `none`."""

    _true = ("solved",)
    difficulty: Difficulty | None
    hardest: int | None
    """The most rule instances that a step needs."""

    @cached_property
    def steps(self) -> list[Step]:
        """In order, as far as they go."""
        return [Step(it) for it in self.data.get("steps", [])]


class Grade(Result):
    """`done`, which is true; or `several` or `none`, if the solution is not unique."""

    difficulty: Difficulty | None
    score: float | None
    """From 1 to 5."""
