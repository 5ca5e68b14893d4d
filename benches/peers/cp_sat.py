"""OR-Tools CP-SAT on one thread. Only solving is timed: building a model in Python is left out."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise, permutations

from measure import LIMIT_SECONDS, Run
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExprT

Table = list[list[int]]


def solve(model: CpModel, is_relaxed: bool = False) -> tuple[CpSolver, bool, float]:
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LIMIT_SECONDS
    # The linear relaxation only slows it down on most of these models.
    solver.parameters.linearization_level = 2 if is_relaxed else 0
    started = time.process_time()
    status = solver.solve(model)
    if status in (cp_model.UNKNOWN, cp_model.FEASIBLE):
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


def shortest(model: CpModel, ends: Sequence[LinearExprT], horizon: int) -> Run:
    makespan = model.new_int_var(0, horizon, "")
    model.add_max_equality(makespan, ends)
    model.minimize(makespan)
    solver, _, cpu_ms = solve(model)
    return Run(str(solver.value(makespan)), cpu_ms)


def job_shop(machine: Table, length: Table) -> Run:
    model = CpModel()
    horizon = sum(map(sum, length))
    starts = [[model.new_int_var(0, horizon, "") for _ in job] for job in length]
    ends = [[start + n for start, n in zip(*job)] for job in zip(starts, length)]
    for job_starts, job_ends in zip(starts, ends):
        for end, start in zip(job_ends, job_starts[1:]):
            model.add(end <= start)
    for used in machine[0]:
        tasks = [(job, order.index(used)) for job, order in enumerate(machine)]
        model.add_no_overlap(
            model.new_fixed_size_interval_var(starts[job][at], length[job][at], "")
            for job, at in tasks
        )
    return shortest(model, [job[-1] for job in ends], 2 * horizon)


def project(
    capacity: list[int], length: list[int], need: Table, earlier: list[int], later: list[int]
) -> Run:
    model = CpModel()
    horizon = sum(length)
    starts = [model.new_int_var(0, horizon, "") for _ in length]
    ends = [start + n for start, n in zip(starts, length)]
    tasks = [model.new_fixed_size_interval_var(start, n, "") for start, n in zip(starts, length)]
    for before, after in zip(earlier, later):
        model.add(ends[before] <= starts[after])
    for needs, most in zip(need, capacity):
        model.add_cumulative(tasks, needs, most)
    return shortest(model, ends, 2 * horizon)


def round_trip(distance: Table) -> Run:
    model = CpModel()
    arcs = [(a, b, model.new_bool_var("")) for a, b in permutations(range(len(distance)), 2)]
    model.add_circuit(arcs)
    model.minimize(sum(distance[a][b] * is_taken for a, b, is_taken in arcs))
    solver, _, cpu_ms = solve(model, is_relaxed=True)
    return Run(str(round(solver.objective_value)), cpu_ms)


def sliding_tiles(start: Sequence[int], goal: Sequence[int], moves: int, beside: Table) -> Run:
    model = CpModel()
    tile = [[model.new_int_var(0, len(goal) - 1, "") for _ in goal] for _ in range(moves + 1)]
    is_gap = [[model.new_bool_var("") for _ in goal] for _ in tile]
    for place, near in enumerate(beside):
        model.add(tile[0][place] == start[place])
        model.add(tile[moves][place] == goal[place])
        for t in range(moves + 1):
            model.add(tile[t][place] == 0).only_enforce_if(is_gap[t][place])
            model.add(tile[t][place] != 0).only_enforce_if(~is_gap[t][place])
        for t in range(moves):
            model.add_bool_or(is_gap[t + 1][to] for to in near).only_enforce_if(is_gap[t][place])
            stays = [~is_gap[t][place], ~is_gap[t + 1][place]]
            model.add(tile[t + 1][place] == tile[t][place]).only_enforce_if(stays)
    for tiles in tile:
        model.add_all_different(tiles)
    solver, _, cpu_ms = solve(model)
    return Run("\n".join(" ".join(str(solver.value(x)) for x in tiles) for tiles in tile), cpu_ms)


def numberlink(ends: Table) -> Run:
    """The verdict of `puz unique`. The paths are chained into one circuit, so none is a loop."""
    model, side = CpModel(), len(ends)
    labels = [label for line in ends for label in line]
    colour = [model.new_int_var(label or 1, label or max(labels), "") for label in labels]
    couples = [[at for at, n in enumerate(labels) if n == label] for label in set(labels) - {0}]
    steps = [
        (a, b, model.new_bool_var(""))
        for a, b in permutations(range(len(labels)), 2)
        if math.dist(divmod(a, side), divmod(b, side)) == 1
    ]
    for a, b, is_taken in steps:
        model.add(colour[a] == colour[b]).only_enforce_if(is_taken)
    jumps = [(a[1], b[0], True) for a, b in pairwise([*couples, couples[0]])]
    model.add_circuit([*steps, *jumps])
    solver, _, first_ms = solve(model)
    model.add_bool_or(~step[2] for step in steps if solver.value(step[2]))
    _, has_second, second_ms = solve(model)
    return Run("several" if has_second else "unique", first_ms + second_ms)
