"""Pairing by the general rules. docs/reference/pairing.md gives them, and numbers their measures.

The bye is settled first. One quick pass then gives every team its first choice, which is the answer in
most rounds. If it is not, an exact matching decides who floats, and each score group is paired by itself.
A small field is checked for leaving the later rounds playable, a large one has its club-mates parted, and
last the sides are given out.

bye.py           who sits out
lineup.py        the teams that fight, and the faults of a fight
draft.py         the quick pass
search.py        the exact search, when the draft is not ideal
core.py          the part of the draft that it searches
costs.py         the measures as one integer, for `pairing.matching.blossom`
pattern.py       the fights inside one score group
pool.py          finding the nearest free opponent
lookahead.py     keeping the later rounds of a small field playable
apart.py         parting club-mates in a large field
sides.py         who must take which side, and who gets it
"""

from tournaments.engine.pairing.field import Field, Pairing
from tournaments.engine.pairing.general.apart import keep_apart
from tournaments.engine.pairing.general.bye import choose_bye
from tournaments.engine.pairing.general.lineup import Lineup
from tournaments.engine.pairing.general.lookahead import Schedule, looks_ahead
from tournaments.engine.pairing.general.search import best_pairs
from tournaments.engine.pairing.general.sides import with_sides


def pair_field(field: Field) -> Pairing:
    lineup = Lineup(field, choose_bye(field))
    pairs = best_pairs(lineup)
    if looks_ahead(field):
        lineup, pairs = Schedule(field).correct(lineup, pairs)
    if lineup.keeps_apart and not lineup.weighs_apart:
        pairs = keep_apart(lineup, pairs)

    fights = lineup.in_table_order(pairs)
    ranked = lineup.ranked
    if field.rules.sides:
        return Pairing(with_sides(ranked, fights), lineup.bye)
    return Pairing([(ranked[higher].id, ranked[lower].id) for higher, lower in fights], lineup.bye)
