"""What goes wrong says what, and where."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import puz
import pytest

# Not typed, so that it can be misused.
SUDOKU: Any = puz.Rules.genre("sudoku")


def test_an_error_has_its_report_range_and_help() -> None:
    with pytest.raises(puz.RulesError) as caught:
        puz.Rules.from_text("find size: 1..9\nrule { sise > 2 }\nrule { z }", name="mine.puz")
    error, at = caught.value, caught.value.location
    assert at and (at.file, at.line, at.column, at.end_column) == ("mine.puz", 2, 8, 12)
    assert error.help == "did you mean `size`?"
    assert [problem.labels[0].line for problem in error.problems] == [2, 3]
    assert "rule { sise > 2 }" in str(error) and "\n" not in error.message
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.problems) == (puz.RulesError, str(error), error.problems)


def test_an_error_in_a_file_names_it(tmp_path: Path) -> None:
    path = tmp_path / "bad.txt"
    with pytest.raises(FileNotFoundError):
        SUDOKU.puzzle(path)
    with pytest.raises(FileNotFoundError):
        puz.Rules.from_file(path)
    path.write_text("4 4\n1 . . .\n. 7 . .\n. . . .\n. . . .\n")
    with pytest.raises(puz.InputError) as caught:
        SUDOKU.puzzle(path)
    at = caught.value.location
    assert at and (at.file, at.line, at.column) == (str(path), 3, 3)


@pytest.mark.parametrize(
    ("misuse", "kind", "words"),
    [
        (lambda: puz.Rules.genre("sudoko"), puz.UsageError, "did you mean `sudoku`"),
        (lambda: puz.Puzzle.from_link("no link"), puz.UsageError, "neither a link"),
        (lambda: SUDOKU.puzzle(clue=[[1]]), ValueError, "`clues`"),
        (lambda: SUDOKU.puzzle(clues=[[1.5]]), puz.InputError, "1.5 is not an integer"),
        (lambda: SUDOKU.puzzle(height=2**64), ValueError, "64 bits"),
        (lambda: SUDOKU.puzzle(clues={1, 2}), TypeError, "not set"),
        (lambda: SUDOKU.puzzle(__file__), puz.InputError, "For the file, pass Path"),
        (lambda: SUDOKU.puzzle().solve(timeout=1), TypeError, "'timeout'"),
        (lambda: SUDOKU.puzzle().solve(time_limit=-1), puz.UsageError, "time limit"),
        (lambda: SUDOKU.puzzle().solve(time_limit=float("nan")), puz.UsageError, "time limit"),
        (lambda: SUDOKU.puzzle().convert("pdf"), puz.UsageError, "`puzzlink`"),
        (lambda: SUDOKU.puzzle().picture().save("a.gif"), puz.UsageError, ".png"),
        (lambda: SUDOKU.generate(size="9x9"), puz.UsageError, "a size is"),
        (lambda: SUDOKU.generate(clues=range(9, 3)), puz.UsageError, "range of clues"),
        (lambda: SUDOKU.generate(difficulty="tricky"), puz.UsageError, "fiendish"),
        (lambda: SUDOKU.puzzle().solve(memory_limit=1000), puz.TooLargeError, "memory limit"),
    ],
)
def test_misuse_is_named(misuse: Callable[[], object], kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=words):
        misuse()
