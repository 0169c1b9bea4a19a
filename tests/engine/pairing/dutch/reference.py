"""gacrux, run as a program: the generator of tournaments, and the reference for pairings and tie-breaks."""

import random
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

from tournaments.engine.pairing.field import Pairing


def gacrux(program, *arguments):
    command = [sys.executable, "-m", f"gacrux.{program}", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def generate(folder, seed, players, rounds, *options):
    """The TRF file of a tournament that gacrux plays out, or None if it comes to a round with no legal pairing.

    A file that is already in the folder is kept.
    """
    path = Path(folder) / f"{seed}-{players}p-{rounds}r.trf"
    if not path.exists():
        run = gacrux("tournamentgenerator", "-g", seed, 1, "-p", players, "-N", rounds, "-o", path, *options)
        if "NoLegalPairing" in run.stderr:
            return None
        run.check_returncode()
    return path


def seeded_tournament(folder, seed, most_players=150):
    """Small fields come up most often, because they are where the criteria collide."""
    draw = random.Random(seed)
    players = round(7 * (most_players / 7) ** draw.random())
    rounds = draw.randint(4, max(4, min(11, players * 2 // 3)))
    rating_step = draw.choice([1, 5, 10])
    absent, half_point_byes, forfeits = (draw.choice([0.01, 0.03, 0.08]) for _ in range(3))
    options = ["-R", 2700, rating_step, 50.0, "-S", absent, half_point_byes, forfeits]
    return generate(folder, seed, players, rounds, *options, *(["-a"] if seed % 3 == 0 else []))


def reference_pairing(path, number):
    """That round of a TRF file with its pairs sorted, or None if gacrux finds no legal one."""
    run = gacrux("pairingchecker", "-i", path, "-p", "-n", number, "-d", "T")
    run.check_returncode()
    boards = sorted(tuple(map(int, line.split())) for line in run.stdout.splitlines()[1:] if line)
    if not boards:
        return None
    return Pairing([board for board in boards if board[1]], next((a for a, b in boards if not b), None))


def reference_standings(path, codes, *options):
    """For each start number, its rank and its value under each of the tie-breaks, by the 2026 rules."""
    editions = [f"{code.replace('-', '/')}/V2026" for code in codes]
    run = gacrux("tiebreakchecker", "-i", path, "-s", "-d", "T", *options, "-t", "PTS", *editions)
    run.check_returncode()
    rows = [line.split("\t") for line in run.stdout.splitlines()[1:] if line]
    return {int(number): (int(rank), [Decimal(each) for each in values]) for number, rank, _, *values in rows}
