"""A declarative puzzle solver: write the rules, get solutions, counts and new puzzles.

>>> Rules.genre("queens").puzzle(n=8).count()
92
"""

from ._errors import (
    Error,
    InputError,
    InternalError,
    Label,
    Problem,
    RulesError,
    Stopped,
    TooLargeError,
    UsageError,
)
from ._native import VERSION as __version__
from ._picture import Picture
from ._puzzle import Effort, NewPuzzle, Puzzle, Target, book
from ._results import (
    Check,
    Difficulty,
    Entry,
    Forced,
    Grade,
    Hint,
    Hints,
    Redundant,
    Result,
    Solution,
    Step,
    Unique,
    Why,
)
from ._rules import Genre, Given, Rules, Symmetry, Wanted, Word, format_rules, genres, words

__all__ = [
    "Check", "Difficulty", "Effort", "Entry", "Error", "Forced", "Genre", "Given", "Grade", "Hint",
    "Hints", "InputError", "InternalError", "Label", "NewPuzzle", "Picture", "Problem", "Puzzle",
    "Redundant", "Result", "Rules", "RulesError", "Solution", "Step", "Stopped", "Symmetry",
    "Target", "TooLargeError", "Unique", "UsageError", "Wanted", "Why", "Word", "__version__",
    "book", "format_rules", "genres", "words",
]  # fmt: skip
