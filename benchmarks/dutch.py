"""Time the Dutch pairing against gacrux, in CPU seconds: python -m benchmarks.dutch

Both read the same TRF file and pair its next round. gacrux's start-up is measured apart and taken off.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import TypeVar

from tests.engine.pairing.dutch.compare import read, sorted_pairing
from tests.engine.pairing.dutch.made_up import played_out
from tests.engine.pairing.dutch.reference import gacrux, reference_pairing
from tournaments.engine.pairing.dutch import pair_dutch
from tournaments.formats.trf import write_trf

ROUNDS = 9
T = TypeVar("T")


def cpu_seconds() -> float:
    spent = os.times()
    return process_time() + spent.children_user + spent.children_system


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = cpu_seconds()
    return work(*arguments), cpu_seconds() - start


def race(players: int, path: Path) -> None:
    tournament = played_out(players, ROUNDS)
    _, start_up = timed(gacrux, "pairingchecker", "--version")
    for number in (1, 2, 5, ROUNDS):
        path.write_text(write_trf(tournament.after_round(number - 1)), newline="")
        ours, our_time = timed(lambda: sorted_pairing(read(path)))
        theirs, their_time = timed(reference_pairing, path, number)
        if ours != theirs:
            sys.exit(f"Round {number} of {players} players is not paired as by gacrux.")
        their_time -= start_up
        print(f"{players:7,} {number:5} {our_time:8.3f} {their_time:7.2f} {their_time / our_time:6.0f}")


def alone(players: int) -> None:
    tournament = played_out(players, ROUNDS)
    times = []
    for played in range(ROUNDS):
        _, seconds = timed(pair_dutch, tournament.after_round(played))
        times.append(f"{seconds:.2f}")
    print(f"{players:,} players, pairing only, rounds 1 to {ROUNDS}:", *times)


def main() -> None:
    print("Players Round Swissapp  gacrux  Ratio")
    with TemporaryDirectory() as folder:
        for players in (512, 1000):
            race(players, Path(folder) / "tournament.trf")
    for players in (5000, 10_000):
        alone(players)


if __name__ == "__main__":
    main()
