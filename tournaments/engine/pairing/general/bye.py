"""Who sits out: measures 1, 2 and 4.

Nearly always it is the lowest of the teams that have had the fewest byes. Only when the teams have met
much of the field can that choice force a rematch on the others. Then the bye becomes one more opponent
in a cheapest matching, where an earlier bye costs most, then a rematch, then each place above the last.
"""

from collections.abc import Sequence

from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.matching.blossom import cheapest_pairs


def choose_bye(field: Field) -> int | None:
    """A place in `field.entrants`."""
    entrants = field.entrants
    if len(entrants) % 2 == 0:
        return None
    if field.rules.avoid_repeats and _may_force_a_rematch(entrants):
        return _by_matching(entrants)
    return _lowest_with_fewest_byes(entrants)


def _may_force_a_rematch(entrants: Sequence[Entrant]) -> bool:
    """Dirac's theorem: if each can still meet half of the others, whoever sits out, no rematch is needed."""
    most_met = max([len(entrant.opponents) for entrant in entrants])
    fighting = len(entrants) - 1
    fewest_unmet = fighting - 1 - most_met
    return 2 * fewest_unmet < fighting


def _lowest_with_fewest_byes(entrants: Sequence[Entrant]) -> int:
    byes_from_last = [entrant.byes for entrant in reversed(entrants)]
    places_above_last = byes_from_last.index(min(byes_from_last))
    return len(entrants) - 1 - places_above_last


def _by_matching(entrants: Sequence[Entrant]) -> int:
    size = len(entrants)
    bye = size  # the vertex after the last team
    per_rematch = size
    most_rematches = sum(len(entrant.opponents) for entrant in entrants)
    per_earlier_bye = (most_rematches + 1) * per_rematch

    def cost(one: int, other: int) -> int:
        if other == bye:
            places_above_last = size - 1 - one
            return entrants[one].byes * per_earlier_bye + places_above_last
        return entrants[one].opponents.count(entrants[other].id) * per_rematch

    return next(one for one, other in cheapest_pairs(size + 1, cost) if other == bye)
