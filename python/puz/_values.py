"""Python's values, as the JSON that the library reads."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._errors import InputError


class Array(Protocol):
    def tolist(self) -> object: ...


Data: TypeAlias = Mapping[str, object] | Sequence[object] | Array

Source: TypeAlias = str | bytes | PathLike[str] | Data
"""Text in any input format, the bytes or the `Path` of a file, givens by name, or a bare grid."""

Answer: TypeAlias = str | PathLike[str] | Data
"""Any text that `puz check` reads, its `Path`, a `Solution`, `find`s by name, or a bare grid."""

Text: TypeAlias = tuple[str, bytes]
"""With the name that errors call it."""

_SCALARS = frozenset({int, bool, str, type(None)})


def write(value: object) -> str:
    return json.dumps(plain(value))


def plain(value: object) -> Any:  # noqa: ANN401
    if isinstance(value, list | tuple):
        return [it if type(it) in _SCALARS else plain(it) for it in value]
    if isinstance(value, dict | Mapping):
        return {_key(key): plain(it) for key, it in value.items()}
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, float):
        # An array that has NaN for its blanks holds its integers as floats.
        if not math.isnan(value) and not value.is_integer():
            raise InputError(f"{value} is not an integer")
        return None if math.isnan(value) else int(value)
    # NumPy's arrays and scalars, which so need no import. What is masked comes out as `None`.
    if hasattr(value, "tolist"):
        listed = value.tolist()
        if type(listed) is not type(value):
            return plain(listed)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return plain(list(value))
    raise TypeError(
        "a value is an int, a bool, a str, None, or a list, array or dict of them, "
        f"not {type(value).__name__}"
    )


def _key(key: object) -> str:
    match plain(key):
        case str(text):
            return text
        case [int(row), int(col)]:
            return f"r{row + 1}c{col + 1}"
        case [[int(), int()], [int(), int()]] as ends:
            return "-".join(map(_key, sorted(ends)))
        case other:
            return json.dumps(other)


def read_text(source: object) -> Text:
    if isinstance(source, str):
        return "input", source.encode()
    if isinstance(source, bytes):
        return "input", source
    if isinstance(source, PathLike):
        return str(Path(source)), Path(source).read_bytes()
    return "input", write(source).encode()


def split(source: Source | None, givens: Mapping[str, object]) -> tuple[Text | None, str]:
    """The text, and the givens that replace its own."""
    if isinstance(source, Mapping):
        return None, write({**source, **givens})
    return None if source is None else read_text(source), write(givens) if givens else "{}"


def write_answer(answer: Answer | None) -> str | None:
    if answer is None or isinstance(answer, str):
        return answer
    if isinstance(answer, PathLike):
        return Path(answer).read_text(encoding="utf-8-sig")
    return write(answer)
