"""Pairing by the general rules. docs/pairing.md gives them, and explains the search."""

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

    fights, ranked = lineup.in_table_order(pairs), lineup.ranked
    if field.rules.sides:
        return Pairing(with_sides(ranked, fights), lineup.bye)
    return Pairing([(ranked[higher].id, ranked[lower].id) for higher, lower in fights], lineup.bye)
