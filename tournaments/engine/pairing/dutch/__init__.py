"""FIDE's Dutch system (C.04.3, from 1 February 2026) with Baku acceleration (C.04.7).

players.py       scores, floats and topscorers (article 1)
colours.py       colour preference and allocation (1.6, 1.7, article 5)
legal.py         C1 to C5
quality.py       C6 to C21
order.py         which of equally good candidates comes first (articles 3 and 4)
brackets.py      the round, bracket by bracket
matching/        the graph algorithms; they know nothing of chess
"""

from tournaments.engine.pairing.dutch.acceleration import last_of_group_a, virtual_points
from tournaments.engine.pairing.dutch.brackets import pair_dutch
from tournaments.engine.pairing.dutch.legal import NoLegalRound

__all__ = ["NoLegalRound", "last_of_group_a", "pair_dutch", "virtual_points"]
