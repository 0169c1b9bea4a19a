"""gacrux, run as a program: the generator of events, and the reference for pairings and tie-breaks."""

import random
import subprocess
import sys
from pathlib import Path

from tournaments.engine.pairing.field import Pairing


def gacrux(program, *arguments):
    command = [sys.executable, "-m", f"gacrux.{program}", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def generate(folder, seed, players, rounds, *options):
    """The TRF file of an event that gacrux pairs and plays out. One already in the folder is kept."""
    path = Path(folder) / f"{seed}-{players}p-{rounds}r.trf"
    if not path.exists():
        gacrux("tournamentgenerator", "-g", seed, 1, "-p", players, "-N", rounds, "-o", path, *options)
    return path


def seeded_event(folder, seed, most_players=150):
    """Small fields come up most often, because they are where the criteria collide."""
    draw = random.Random(seed)
    players = round(7 * (most_players / 7) ** draw.random())
    rounds = draw.randint(4, max(4, min(11, players * 2 // 3)))
    rating_step = draw.choice([1, 5, 10])
    absent, half_point_byes, forfeits = (draw.choice([0.01, 0.03, 0.08]) for _ in range(3))
    options = ["-R", 2700, rating_step, 50.0, "-S", absent, half_point_byes, forfeits]
    return generate(folder, seed, players, rounds, *options, *(["-a"] if seed % 3 == 0 else []))


def reference_pairing(path, *options):
    """The next round of a TRF file, or None if gacrux finds no legal one."""
    lines = gacrux("pairingchecker", "-i", path, "-p", "-d", "T", *options).splitlines()
    boards = [tuple(map(int, line.split())) for line in lines[1:] if line]
    if not boards:
        return None
    return Pairing([board for board in boards if board[1]], next((a for a, b in boards if not b), None))
