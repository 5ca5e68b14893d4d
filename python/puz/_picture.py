"""Pictures of puzzles, solutions and findings."""

from __future__ import annotations

import json
from os import PathLike
from pathlib import Path
from typing import Any

from . import _native
from ._errors import UsageError


class Picture:
    """Something that is ready to be drawn. It prints as text, and Jupyter shows it as SVG."""

    def __init__(self, native: _native.Picture) -> None:
        self._native = native

    def to_text(self, *, colour: bool = False, width: int = 120) -> str:
        """In box-drawing characters."""
        return self._native.to_text(colour, width)

    def to_svg(self) -> str:
        """An SVG document."""
        return self._native.to_svg()

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._native.to_png()

    def to_pdf(self) -> bytes:
        """The bytes of a PDF file, whose one page is just as large."""
        return self._native.to_pdf()

    def scene(self) -> dict[str, Any]:
        """As data: its `shapes`, and the cells, edges and margins (`spots`) that they belong to."""
        return dict(json.loads(self._native.scene()))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a `.svg`, `.png`, `.pdf` or `.txt` file."""
        match Path(path).suffix.lower():
            case ".svg":
                content = self.to_svg().encode()
            case ".png":
                content = self.to_png()
            case ".pdf":
                content = self.to_pdf()
            case ".txt":
                content = self.to_text().encode()
            case _:
                raise UsageError(f"{Path(path)} does not end in .svg, .png, .pdf or .txt")
        Path(path).write_bytes(content)

    def __str__(self) -> str:
        return self.to_text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if str(self) else None
