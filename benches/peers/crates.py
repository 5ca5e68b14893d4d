"""Peers from crates.io. Each is built as a program apart, and none is a dependency of puz."""

from __future__ import annotations

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILT = HERE.parents[1] / "target" / "peers"
MANIFEST = """
package = { name = "sudoku-peer", edition = "2024" }
bin = [{ name = "sudoku-peer", path = "SOURCE" }]
dependencies = { sudoku = "=0.8.0" }
workspace = {}
"""


def installed(program: str, *source: str | Path) -> Path:
    path = BUILT / "bin" / program
    if not path.exists():
        subprocess.run(["cargo", "install", "--quiet", "--root", BUILT, *source], check=True)
    return path


def nonogrid() -> Path:
    """With its SAT solver, which is the faster of its two searches."""
    return installed("nonogrid", "nonogrid@0.7.3", "--features", "sat")


def sudoku() -> Path:
    folder = BUILT / "sudoku"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(MANIFEST.replace("SOURCE", str(HERE / "sudoku.rs")))
    return installed("sudoku-peer", "--path", folder)
