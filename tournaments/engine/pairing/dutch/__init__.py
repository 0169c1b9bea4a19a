"""FIDE's Dutch system (C.04.3, from 1 February 2026) with Baku acceleration (C.04.7).

The rules go down the score groups. In each bracket they generate candidate pairings in a set order, and take
the first of the best. There are far too many to generate, so this package starts from all the legal pairings
at once, as a graph, and lets each criterion in turn strike out those that do worse. The set order then picks
one of those that are left. The graph algorithms are in `pairing.matching`, and docs/reference/chess.md
describes pairing as a whole. Numbers in comments are FIDE's articles and criteria.

acceleration.py  virtual points
players.py       scores, floats and topscorers (article 1)
colours.py       colour preference and allocation (1.6, 1.7, article 5)
legal.py         C1 to C5
quality.py       C6 to C21
order.py         which of equally good candidates comes first (articles 3 and 4)
brackets.py      the round, bracket by bracket
"""

from tournaments.engine.pairing.dutch.acceleration import last_of_group_a, virtual_points
from tournaments.engine.pairing.dutch.brackets import pair_dutch
from tournaments.engine.pairing.dutch.legal import NoLegalRound

__all__ = ["NoLegalRound", "last_of_group_a", "pair_dutch", "virtual_points"]
