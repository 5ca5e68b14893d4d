"""Each question, on puzzles whose answers are known."""

import itertools
from pathlib import Path
from xml.etree import ElementTree

import puz
import pytest

SUDOKU = puz.Rules.genre("sudoku")
QUEENS = puz.Rules.genre("queens")
PUZZLE = SUDOKU.puzzle("1.3....2.1..4...")
CLASH = SUDOKU.puzzle("11..............")
EMPTY = SUDOKU.puzzle("." * 16)
SOLVED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def test_a_solution_is_a_mapping_with_attributes() -> None:
    solution = PUZZLE.solve()
    assert solution and solution.digit == solution["digit"] == SOLVED
    assert solution == {"digit": SOLVED} and solution.objective is None
    assert solution.to_plain() == "4 4\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"
    with pytest.raises(AttributeError, match="only digit"):
        _ = solution.digits
    assert CLASH.solve() is None


def test_counts_are_the_published_ones() -> None:
    assert EMPTY.count() == 288
    assert QUEENS.puzzle(n=8).count(threads=2) == 92
    assert QUEENS.puzzle(n=8).count(up_to_symmetry=True) == 12
    assert sum(QUEENS.puzzle(n=7).count(shard=(part, 3)) for part in (1, 2, 3)) == 40
    assert CLASH.count() == 0


def test_solutions_come_once_each() -> None:
    assert len(set(QUEENS.puzzle(n=6).solutions())) == 4
    assert len(list(QUEENS.puzzle(n=6).solutions(threads=2))) == 4
    assert len(list(EMPTY.solutions(limit=3))) == 3
    assert list(CLASH.solutions()) == []


def test_solutions_are_found_only_when_asked_for() -> None:
    endless = puz.Rules.from_text("find bits[80]: bool\nrule { count(bits) == 40 }").puzzle()
    some = set(itertools.islice(endless.solutions(), 5))
    assert [sum(solution.bits) for solution in some] == [40] * 5


def test_only_a_unique_solution_is_true() -> None:
    only, several, none = PUZZLE.unique(), EMPTY.unique(), CLASH.unique()
    assert only and only.data == {"status": "unique", "solutions": [{"digit": SOLVED}]}
    assert not several and several.status == "several"
    assert several.solutions[0].differences(several.solutions[1])
    assert not none and none.solution is None
    assert "The solution is unique" in str(only)


def test_forced_gives_the_candidates() -> None:
    rules = puz.Rules.from_text("find a[2]: 1..5\nrule { a[0] == 2 * a[1] }")
    assert rules.puzzle().forced().candidates == {"a": [[2, 4], [1, 2]]}
    assert not CLASH.forced() and CLASH.forced().candidates == {}


def test_why_names_the_clues() -> None:
    why = CLASH.why()
    assert why and why.clues == ["clues[r1c1]", "clues[r1c2]"]
    assert "Row 1 repeats no digit" in why.rules
    assert why.named()[1] == puz.Entry("clues[r1c2]", "clues", [[0, 1]], 1)
    assert not PUZZLE.why()


def test_redundant_clues_can_go() -> None:
    puzzle = full = SUDOKU.puzzle(clues=SOLVED)
    spare = full.redundant()
    assert len(spare.each) == 16
    for clue in spare.named():
        if clue.name in spare.together:
            puzzle = puzzle.with_entry(clue.field, clue.keys[0], None)
    assert puzzle.count() == 1 and puzzle.redundant().each == []
    assert full.givens["clues"] == SOLVED


def test_answers_are_checked(tmp_path: Path) -> None:
    solution = PUZZLE.solve()
    assert solution and PUZZLE.check(solution) and PUZZLE.check(SOLVED)
    (tmp_path / "answer").write_text(solution.to_plain())
    assert PUZZLE.check(tmp_path / "answer")
    wrong = PUZZLE.check({"digit": SOLVED[::-1]})
    assert not wrong and wrong.rules
    assert PUZZLE.check({"digit": {(0, 1): 2}}, partial=True)
    assert not PUZZLE.check({"digit": {(0, 1): 4}}, partial=True)


def test_hints_lead_to_the_solution() -> None:
    hint = PUZZLE.hint({"digit": {"r1c2": 2}})
    entry = hint.named()[0]
    row, col = entry.keys[0]
    assert hint and hint.reasons and hint.entries[entry.name] == SOLVED[row][col]
    nudge = PUZZLE.hint(level="where")
    assert nudge.look and nudge.entries == {} and nudge.technique is None
    walk = PUZZLE.hints()
    assert walk and walk.solutions[0].digit == SOLVED and walk.steps[0].look
    assert PUZZLE.hint({"digit": SOLVED}).status == "solved"
    assert PUZZLE.grade().difficulty == "easy" and EMPTY.grade().difficulty is None


def test_links_are_written_and_read() -> None:
    link = PUZZLE.convert("puzzlink")
    assert link.endswith("sudoku/4/4/1g3j2g1h4i")
    assert puz.Puzzle.from_link(link).givens == PUZZLE.givens
    assert SUDOKU.puzzle(PUZZLE.convert()).givens == PUZZLE.givens


def clues_of(puzzle: puz.Puzzle) -> list[list[bool]]:
    return [[clue is not None for clue in row] for row in puzzle.givens["clues"]]


def test_a_new_puzzle_is_as_wanted() -> None:
    new = SUDOKU.generate(size=4, symmetry="half-turn", clues=range(8, 11), difficulty="easy")
    pattern = clues_of(new)
    assert pattern == [row[::-1] for row in pattern[::-1]] and 8 <= sum(map(sum, pattern)) <= 10
    assert new.count() == 1 and new.difficulty == "easy"
    assert sum(map(sum, clues_of(SUDOKU.generate(size=(4, 4), clues=9, seed=1)))) == 9
    assert [it.digit for it in SUDOKU.generate(answer=SOLVED, seed=1).solutions()] == [SOLVED]


def test_a_seed_gives_its_puzzle_again() -> None:
    made = list(SUDOKU.generate_many(3, size=4, seed=5, threads=2))
    assert len({it.convert() for it in made}) == 3
    assert SUDOKU.generate(size=4, seed=made[2].seed).givens == made[2].givens
    assert list(SUDOKU.generate_many(0)) == []


def test_jupyter_gets_pictures() -> None:
    solution = PUZZLE.solve()
    assert solution
    for shown, digits in ((PUZZLE, 5), (solution, 16), (PUZZLE.unique(), 16)):
        texts = ElementTree.fromstring(shown._repr_svg_() or "").itertext()
        assert sum(text.isdigit() for text in texts) == digits
        assert sum(map(str.isdigit, str(shown))) == digits


def test_pictures_and_books_are_saved(tmp_path: Path) -> None:
    for name, start in (("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.svg", b"<svg")):
        PUZZLE.picture().save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert puz.book([PUZZLE], tmp_path / "book.pdf") == (tmp_path / "book.pdf").read_bytes()
    assert PUZZLE.sketch({"digit": {(0, 1): 2}}).scene()["shapes"]
    with pytest.raises(puz.InputError, match="several solutions"):
        puz.book([EMPTY])
