"""FIDE's direct encounter (C.07, article 6)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import Working


def direct_encounter(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    """The rule gives an order and no sum, so a player's value is the number of rivals put behind."""
    behind: dict[TeamRecord, int] = {}
    for place in reversed(_places(list(level), Fraction(records.tournament.rules.points.win))):
        behind |= dict.fromkeys(place, len(behind))
    rivals = {record.team.id for record in level}
    return [
        Working(
            behind[record],
            [
                outcome.points if outcome.opponent in rivals and outcome.played else None
                for outcome in record.outcomes
            ],
        )
        for record in level
    ]


def _places(level: list[TeamRecord], win: Fraction) -> list[list[TeamRecord]]:
    """Best first. The rule starts again inside each part that it has split off."""
    parts = _split(level, win) if len(level) > 1 else [level]
    return parts if len(parts) == 1 else [place for part in parts for place in _places(part, win)]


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
    while len(order) > 1 and all(score[order[0]] > score[other] + win * unmet[other] for other in order[1:]):
        parts.append([order.pop(0)])
    return [*parts, order]


def _points_taken(record: TeamRecord, rivals: set[int]) -> list[Fraction]:
    """6.1: from each rival met at the board; the mean if they met more than once."""
    games: dict[int, list[Fraction]] = {}
    for outcome in record.outcomes:
        if outcome.opponent in rivals and outcome.played:
            games.setdefault(outcome.opponent, []).append(Fraction(outcome.points))
    return [sum(points, Fraction(0)) / len(points) for points in games.values()]
