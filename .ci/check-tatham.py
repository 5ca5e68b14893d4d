#!/usr/bin/env python3
"""Check the reading and writing of Simon Tatham's game IDs.

Each ID must be read, have exactly one solution, and be the same puzzle after being written and read
again. The IDs are those of a file of vectors, or fresh ones from Debian's sgt-puzzles, which must
then also accept what `puz` writes.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from pathlib import Path

# For each game, the parameters that its fresh IDs take in turn.
PARAMETERS = {
    "bridges": "7x7 10x10i30e10m2d2 7x5m1 8x8m3 9x9m4d1 8x8m2Ld1 7x7m3L",
    "dominosa": "6 3dt 4db 5dh 10db",
    "filling": "9x7 4x4 6x4 13x9",
    "galaxies": "7x7 4x6 7x7du 10x10dn",
    "keen": "6 3 4de 5dem 6dh 9dn",
    "lightup": "7x7 4x6 7x7b20s4d2 10x10b20s2d1 14x14b20s2d0",
    "loopy": "10x10t0 4x5t0de 7x7t0dn 7x7t0dh",
    "magnets": "6x5 5x5de 4x3de 8x7dtS 7x5dtS",
    "mosaic": "10x10 3x3 5x4 15x15h0",
    "palisade": "5x5n5 4x3n3 6x4n4 8x6n6 10x8n8",
    "pattern": "15x15 5x5 7x4 10x10 20x20",
    "pearl": "8x8 6x6de 7x5de 6x6dt",
    "range": "9x6 4x4 5x7 12x8",
    "rect": "7x7 4x6 11x11e0.5 15x15",
    "signpost": "4x4c 4x3 5x5 6x6c 7x7c",
    "singles": "5x5 4x6de 8x8dk 12x12de",
    "slant": "8x8 3x5de 5x5dh 12x10dh",
    "solo": "3x3 2x2 2x3x 3x2da 3x3xdb 5j 9jdb 7jx 3x3k 2x3xk 5jk 6jxk 3x4db 4x4db 3x3du",
    "tents": "8x8 4x5de 8x8dt 15x15de",
    "towers": "5 3 4de 5dh 6dh",
    "tracks": "8x8 4x4de 6x5dt 10x8de 10x10dh",
    "undead": "4x4 3x4de 4x4dt 5x5dn 7x7de",
    "unequal": "4 3 5dk 5dx 4a 5adk 7adk",
    "unruly": "8x8 6x6de 8x6dn 8x8udn 10x10de",
}


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def fault(puz: str, game: str, game_id: str, programs: Path | None) -> str | None:
    named = f"{game}:{game_id}"
    verdict = run(puz, "unique", named, "--format", "plain", "--time-limit", "30")
    if verdict.returncode != 0 or verdict.stderr:
        return f"not unique: {verdict.stdout[:10]}{verdict.stderr}"
    written = run(puz, "convert", named, "--to", "tatham")
    again = written.stdout.strip()
    if not again.startswith(f"{game}:"):
        return f"not written: {written.stderr}"
    before, after = (run(puz, "convert", text, "--to", "json").stdout for text in (named, again))
    if json.loads(before)["givens"] != json.loads(after).get("givens"):
        return f"changed by writing: {again}"
    if programs:
        checked = run(str(programs / f"sgt-{game}"), "--generate", "1", again.partition(":")[2])
        if checked.returncode != 0:
            return f"refused by the game: {checked.stderr}"
    return None


def fresh(programs: Path, game: str, count: int) -> list[str]:
    program, choices = str(programs / f"sgt-{game}"), PARAMETERS[game].split()
    shares = [(each, len(range(turn, count, len(choices)))) for turn, each in enumerate(choices)]
    printed = [run(program, "--generate", str(n), each).stdout for each, n in shares if n > 0]
    ids = "".join(printed).split()
    if len(ids) != count:
        sys.exit(f"{program} made {len(ids)} IDs, not {count}")
    return ids


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puz")
    parser.add_argument("vectors", nargs="?", type=Path, help='lines of {"game", "id"}')
    parser.add_argument("--fresh", type=int, default=0, metavar="N", help="new IDs for each game")
    parser.add_argument("--programs", type=Path, default=Path("/usr/games"), metavar="FOLDER")
    parser.add_argument("--games", nargs="+", default=list(PARAMETERS), choices=list(PARAMETERS))
    arguments = parser.parse_args()
    if not arguments.vectors and not arguments.fresh:
        parser.error("name a file of vectors, or ask for --fresh IDs")

    lines = arguments.vectors.read_text().splitlines() if arguments.vectors else []
    vectors = [json.loads(line) for line in lines]
    programs = arguments.programs if arguments.fresh else None
    right = wrong = 0
    for game in arguments.games:
        ids = [vector["id"] for vector in vectors if vector["game"] == game]
        for game_id in ids + fresh(arguments.programs, game, arguments.fresh):
            if found := fault(arguments.puz, game, game_id, programs):
                print(f"{game}:{game_id}: {found}", file=sys.stderr)
                wrong += 1
            else:
                right += 1
    print(f"{right} game IDs right, {wrong} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
