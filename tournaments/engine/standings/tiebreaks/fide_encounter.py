"""FIDE's direct encounter (C.07, article 6).

The players who are level are scored on their games against each other. If all have met, those scores order
them. If not, a player is put first only when no result of the missing games could let another catch up, and
then the same is asked of the next. Wherever that splits the players, the rule starts again within each part.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import Working


def direct_encounter(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    """The rule gives an order and no sum, so a player's value is the number of rivals put behind."""
    win = Fraction(records.tournament.rules.points.win)
    behind: dict[TeamRecord, int] = {}
    for place in reversed(_places(list(level), win)):
        behind |= dict.fromkeys(place, len(behind))
    rivals = {record.team.id for record in level}
    return [Working(behind[record], _terms(record, rivals)) for record in level]


def _terms(record: TeamRecord, rivals: set[int]) -> list[Decimal | None]:
    return [
        outcome.points if outcome.opponent in rivals and outcome.played else None
        for outcome in record.outcomes
    ]


def _places(level: list[TeamRecord], win: Fraction) -> list[list[TeamRecord]]:
    """Best first. The rule starts again inside each part that it has split off."""
    if len(level) < 2:
        return [level]
    parts = _split(level, win)
    if len(parts) == 1:
        return parts
    places = []
    for part in parts:
        places += _places(part, win)
    return places


def _split(level: list[TeamRecord], win: Fraction) -> list[list[TeamRecord]]:
    rivals = {record.team.id for record in level}
    taken = {record: _points_taken(record, rivals) for record in level}
    score = {record: sum(taken[record]) for record in level}
    unmet = {record: len(level) - 1 - len(taken[record]) for record in level}
    order = sorted(level, key=score.__getitem__, reverse=True)
    if not any(unmet.values()):  # 6.2
        return [list(equals) for _, equals in groupby(order, key=score.__getitem__)]

    # 6.3: a player goes first only if nobody could draw level by winning every missing game.
    parts = []
    while len(order) > 1:
        leader, *others = order
        if any(score[other] + win * unmet[other] >= score[leader] for other in others):
            break
        parts.append([order.pop(0)])
    return [*parts, order]


def _points_taken(record: TeamRecord, rivals: set[int]) -> list[Fraction]:
    """6.1: from each rival met at the board; the mean if they met more than once."""
    games: dict[int, list[Fraction]] = {}
    for outcome in record.outcomes:
        if outcome.opponent in rivals and outcome.played:
            games.setdefault(outcome.opponent, []).append(Fraction(outcome.points))
    return [sum(points, Fraction(0)) / len(points) for points in games.values()]
