"""As sudoku.rs, through the Python package. With `lists`, it is given lists in place of text."""

import json
import sys
import time

import puz

ROUNDS = 5


def main() -> None:
    rules, takes_lists = puz.Rules.genre("sudoku"), sys.argv[1:] == ["lists"]
    for line in sys.stdin.read().split():
        source = {"clues": rules.puzzle(line).givens["clues"]} if takes_lists else line
        times = []
        for _ in range(ROUNDS):
            started = time.perf_counter_ns()
            solution = rules.puzzle(source).solve()
            digits = solution and solution["digit"]
            times.append(time.perf_counter_ns() - started)
        print(min(times), json.dumps(digits, separators=(",", ":")))


if __name__ == "__main__":
    main()
