"""Compare the Dutch pairing and the FIDE tie-breaks with gacrux: python -m benchmarks.conformity"""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.engine.pairing.dutch.compare import (
    differing_rounds,
    differing_tie_breaks,
    paired_by_gacrux,
    read,
    sorted_pairing,
)
from tests.engine.pairing.dutch.made_up import paired_by_lot
from tests.engine.pairing.dutch.reference import seeded_tournament


def compare_tournaments(folder: Path, seeds: int) -> int:
    tournaments = rounds = players = wrong_rounds = wrong_values = 0
    for path in filter(None, (seeded_tournament(folder, seed) for seed in range(seeds))):
        tournament = read(path)
        in_pairing = differing_rounds(tournament)
        in_tie_breaks = differing_tie_breaks(path)
        if in_pairing or in_tie_breaks:
            print(f"{path.name}: rounds {in_pairing}, tie-breaks {in_tie_breaks}", flush=True)
        tournaments += 1
        rounds += len(tournament.rounds)
        players += len(tournament.teams)
        wrong_rounds += len(in_pairing)
        wrong_values += len(in_tie_breaks)
    print(f"{tournaments:,} generated tournaments: {wrong_rounds} of {rounds:,} rounds differ")
    print(f"Tie-breaks of their {players:,} players: {wrong_values} values differ", flush=True)
    return wrong_rounds + wrong_values


def compare_positions(folder: Path, seeds: int) -> int:
    wrong = illegal = 0
    for seed in range(seeds):
        tournament = paired_by_lot(seed, most_players=40)
        ours = sorted_pairing(tournament)
        illegal += ours is None
        if ours != paired_by_gacrux(tournament, folder):
            print(f"Position {seed} differs", flush=True)
            wrong += 1
    print(f"{seeds:,} positions paired by lot, {illegal} of them with no legal round: {wrong} differ")
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=2200, help="how many tournaments gacrux is to generate")
    parser.add_argument("--positions", type=int, default=2000, help="how many positions to pair by lot")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the tournaments for the next run")
    options = parser.parse_args()
    with nullcontext(options.keep) if options.keep else TemporaryDirectory() as name:
        folder = Path(name)
        folder.mkdir(parents=True, exist_ok=True)
        differences = compare_tournaments(folder, options.events) + compare_positions(
            folder, options.positions
        )
    sys.exit(1 if differences else 0)


if __name__ == "__main__":
    main()
