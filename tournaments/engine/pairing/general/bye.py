"""Who sits out: measures 1, 2 and 4."""

from tournaments.engine.pairing.field import Field
from tournaments.engine.pairing.matching.blossom import cheapest_pairs


def choose_bye(field: Field) -> int | None:
    """A place in `field.entrants`."""
    entrants, size = field.entrants, len(field.entrants)
    if size % 2 == 0:
        return None
    byes = [entrant.byes for entrant in entrants]
    # Dirac's theorem: if each can still meet half of the others, whoever sits out, no rematch is needed.
    if not field.rules.avoid_repeats or size - 1 >= 2 * max([len(each.opponents) for each in entrants]) + 2:
        return size - 1 - byes[::-1].index(min(byes))

    above_any_repeats = sum(len(entrant.opponents) for entrant in entrants) + 1

    def cost(u: int, v: int) -> int:
        if v == size:
            return byes[u] * above_any_repeats * size + (size - 1 - u)
        return entrants[u].opponents.count(entrants[v].id) * size

    return next(u for u, v in cheapest_pairs(size + 1, cost) if v == size)
