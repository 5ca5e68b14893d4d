"""OR-Tools CP-SAT on one thread. Only solving is timed: building a model in Python is left out."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise

from measure import Run
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

LIMIT_SECONDS = 60


def solve(model: CpModel) -> tuple[CpSolver, bool, float]:
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LIMIT_SECONDS
    # The linear relaxation only slows it down on these models.
    solver.parameters.linearization_level = 0
    started = time.process_time()
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        raise TimeoutError(f"CP-SAT took over {LIMIT_SECONDS} s")
    return solver, status != cp_model.INFEASIBLE, 1000 * (time.process_time() - started)


def golomb(marks: int) -> Run:
    model = CpModel()
    mark = [model.new_int_var(0, marks * marks, "") for _ in range(marks)]
    gaps = {}
    for i, j in combinations(range(marks), 2):
        gaps[i, j] = model.new_int_var((j - i) * (j - i + 1) // 2, marks * marks, "")
        model.add(gaps[i, j] == mark[j] - mark[i])
    model.add(mark[0] == 0)
    model.add_all_different(gaps.values())
    model.add(gaps[0, 1] < gaps[marks - 2, marks - 1])
    model.minimize(mark[-1])
    solver, _, cpu_ms = solve(model)
    return Run(str(solver.value(mark[-1])), cpu_ms)


def guess(length: int, signs: Sequence[int]) -> Run:
    model = CpModel()
    prefix = [model.new_int_var(-reach, reach, "") for reach in accumulate([0] + [10] * length)]
    for before, after in pairwise(prefix):
        model.add_linear_constraint(after - before, -10, 10)
    for (start, end), sign in zip(combinations(prefix, 2), signs):
        model.add(end > start if sign > 0 else end < start if sign < 0 else end == start)
    solver, _, cpu_ms = solve(model)
    return Run(
        " ".join(str(solver.value(after - before)) for before, after in pairwise(prefix)), cpu_ms
    )
