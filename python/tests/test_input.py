"""Rules and givens, in each way that they can come."""

from pathlib import Path

import numpy as np
import puz
import pytest

SUDOKU = puz.Rules.genre("sudoku")
TEXT = "1.3....2.1..4..."
GRID = np.array([[1, 0, 3, 0], [0, 0, 0, 2], [0, 1, 0, 0], [4, 0, 0, 0]])
CLUES = [[int(clue) or None for clue in row] for row in GRID]


@pytest.mark.parametrize(
    "clues",
    [
        CLUES,
        tuple(map(tuple, CLUES)),
        GRID,
        list(GRID),
        [list(row) for row in GRID.astype(np.uint8)],
        np.asfortranarray(GRID),
        np.ma.masked_array(GRID + 9 * (GRID == 0), GRID == 0),
        np.where(GRID, GRID, np.nan),
        np.array(CLUES, dtype=object),
    ],
)
def test_a_grid_is_read_however_it_is_held(clues: list[object]) -> None:
    assert SUDOKU.puzzle(clues=clues).givens["clues"] == CLUES
    assert SUDOKU.puzzle(clues).givens["clues"] == CLUES


def test_a_source_is_text_bytes_a_path_or_a_dict(tmp_path: Path) -> None:
    (tmp_path / "puzzle.txt").write_text(TEXT, encoding="utf-16")
    by_cell = {(row, col): GRID[row, col] for row, col in np.argwhere(GRID)}
    sparse = {"height": 4, "width": np.int8(4), "clues": by_cell}
    for source in (TEXT, TEXT.encode(), tmp_path / "puzzle.txt", {"clues": CLUES}, sparse):
        assert SUDOKU.puzzle(source).givens["clues"] == CLUES


def test_values_keep_their_types() -> None:
    rules = puz.Rules.from_text(
        "given n: int\ngiven name: text\ngiven on[2]: bool\nfind x: n + 1..n + 1"
    )
    puzzle = rules.puzzle(n=np.int64(2**60), name='é "数" 😀', on=np.array([True, False]))
    assert puzzle.givens == {"n": 2**60, "name": 'é "数" 😀', "on": [True, False]}
    assert [solution.x for solution in puzzle.solutions()] == [2**60 + 1]


def test_rules_use_other_files(tmp_path: Path) -> None:
    main, part = 'use "part.puz"\nrule { x > 6 }', "find x: 1..9"
    (tmp_path / "main.puz").write_text(main)
    (tmp_path / "part.puz").write_text(part)
    assert puz.Rules.from_file(tmp_path / "main.puz").puzzle().count() == 3
    assert puz.Rules.from_text(main, files={"part.puz": part}).puzzle().count() == 3


def test_a_batch_raises_at_its_bad_puzzle() -> None:
    batch = puz.Rules.from_text("given n: 1..\nfind x: 1..n").batch("3\n5\n-1\n")
    assert [next(batch).count(), next(batch).count()] == [3, 5]
    with pytest.raises(puz.InputError):
        next(batch)


def test_a_copy_has_other_givens() -> None:
    queens = puz.Rules.genre("queens").puzzle(n=6)
    assert (queens.with_givens(n=5).count(), queens.count()) == (10, 4)
    assert SUDOKU.puzzle("." * 16).with_entry("clues", (0, 1), 3).count() == 288 // 4


def test_what_is_built_in_is_described() -> None:
    assert puz.genres("Light Up")[0].name == "akari"
    assert (SUDOKU.title, SUDOKU.other_names) == ("Sudoku", ["Number Place"])
    assert "clues" in [given.name for given in SUDOKU.givens] and SUDOKU.warnings == []
    assert "digit" in [field["name"] for field in SUDOKU.puzzle().fields()]
    assert "connected" in [word.name for word in puz.words()]
    assert puz.format_rules("find   x:1..9") == "find x: 1..9\n"
