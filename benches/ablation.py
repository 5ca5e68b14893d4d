"""What each optional technique earns: the same work with it, and with its switch off."""

from __future__ import annotations

import json
from dataclasses import astuple, replace
from pathlib import Path

import hard_instances as made
import instances
import planning
from hard import agreeing
from measure import Command, Run, limited, mean_row
from planning import MODELS

SEEDS = range(3)


def switches(puz: Path) -> None:
    def compare(switch: str, work: str, arguments: Command, *texts: str) -> None:
        def run(without: str, text: str) -> Run:
            setting = f"PUZ_WITHOUT={without}"
            found = limited(["env", setting, puz, *arguments, "-", "--format", "json"], text)
            return found if found.is_stopped else replace(found, printed=gist(found.printed))

        runs = (agreeing(work, run("", text), run(switch, text)) for text in texts)
        mean_row(work, f"without `{switch}`", runs)

    def shops(jobs: int, machines: int) -> list[str]:
        return [planning.as_input(astuple(planning.job_shop(jobs, machines, n))) for n in SEEDS]

    noisy = (made.nonogram(made.noise(40, seed)) for seed in SEEDS)
    compare("probing", "Random nonogram 40×40", ["unique", "nonogram"], *noisy)
    compare(
        "cover_lookahead", "Count pentominoes 4×15", ["count", "pentominoes"], ("#" * 15 + "\n") * 4
    )
    few_clues = (made.fillomino(7, 0.45, seed) for seed in SEEDS)
    compare("memoisation", "Count a Fillomino 7×7, 45% given", ["count", "fillomino"], *few_clues)
    links = (made.as_text(made.numberlink(20, 28, seed)) for seed in SEEDS)
    compare("shortcut_proof", "Numberlink 20×20", ["unique", "numberlink"], *links)
    compare("prefix_signs", "Guess 300", ["solve", "guess"], instances.guess(300))
    spelled_out = MODELS / "guess-spelled-out.puz"
    compare(
        "differences", "Guess 300, sums spelled out", ["solve", spelled_out], instances.guess(300)
    )
    compare("differences", "Job shop 10×10", ["solve", MODELS / "job-shop.puz"], *shops(10, 10))
    compare("edge_finding", "Job shop 15×5", ["solve", MODELS / "job-shop.puz"], *shops(15, 5))
    compare("acceleration", "Slowly converging bounds", ["solve", MODELS / "slow-bounds.puz"], "")
    hidatos = (made.as_text(made.hidato(15, 0.1, seed)) for seed in SEEDS)
    compare("tour_heuristics", "Hidato 15×15, 10% given", ["unique", "hidato"], *hidatos)
    tables = (planning.as_input([[20], planning.distances(20, seed)]) for seed in SEEDS)
    compare(
        "tour_costs", "A round trip of 20 cities", ["solve", MODELS / "round-trip.puz"], *tables
    )


def gist(printed: str) -> str:
    """What does not depend on which solution was found."""
    answer = json.loads(printed)
    return " ".join(str(answer.get(key)) for key in ("status", "count", "objective"))
