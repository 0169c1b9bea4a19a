"""The tie-breaks of card games: rates, kept as exact fractions.

A player's match-win rate is the match points won as a share of those played for, and the game-win rate is
the same for game points. A rate below 0.33 is raised to that, so that a weak opponent does limited harm. The
opponents' rates are the means of these over the opponents met; a bye adds no opponent.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import lcm

from tournaments.engine.standings.records import RoundOutcome, TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import Measure, TieBreak, Value, Working, per_team
from tournaments.engine.wording.messages import gettext_noop

FLOOR = Fraction(33, 100)
_RAISED = gettext_noop("Raised to the lowest rate that counts")


def _share(won: Value, possible: Value) -> Fraction:
    return Fraction(won) / Fraction(possible) if possible else Fraction(0)


@lru_cache(maxsize=4096)
def _rate(won: Value, possible: Value) -> Fraction:
    return max(FLOOR, _share(won, possible))


def _games(outcome: RoundOutcome) -> tuple[int, int]:
    """Game points won, and game points played for. A bye that is worth a win is a 2–0."""
    if outcome.kind in ("pairing", "full"):
        return 6, 6
    if outcome.fight is None or not outcome.played:
        return 0, 0
    won, lost = map(int, outcome.score)
    drawn = outcome.fight.drawn_games
    return 3 * won + drawn, 3 * (won + lost + drawn)


def _match_points(records: TeamRecords, record: TeamRecord) -> tuple[Value, Value]:
    """Match points won, and match points played for."""
    matches = record.count("win", "draw", "loss", "pairing", "full", "half")
    return record.points - record.adjustment, records.tournament.rules.points.win * matches


def match_win_rates(records: TeamRecords) -> dict[int, Fraction]:
    return {team: _rate(*_match_points(records, record)) for team, record in records.by_team.items()}


def _game_workings(records: TeamRecords) -> dict[int, Working]:
    workings = {}
    for team, record in records.by_team.items():
        terms: list[int | None] = []
        all_won = possible = 0
        for outcome in record.outcomes:
            won, at_stake = _games(outcome)
            if at_stake:
                terms.append(won)
                all_won += won
                possible += at_stake
            else:
                terms.append(None)
        workings[team] = Working(_rate(all_won, possible), terms, divisor=possible)
    return workings


def _game_win_rate(records: TeamRecords, record: TeamRecord) -> Working:
    return records.derived(_game_workings)[record.team.id]


def game_win_rates(records: TeamRecords) -> dict[int, Fraction]:
    return {team: Fraction(working.value) for team, working in records.derived(_game_workings).items()}


def _mean(rates: list[Fraction]) -> Fraction:
    """Adding over one denominator is ten times faster than adding Fractions."""
    if not rates:
        return Fraction(0)
    ratios = [rate.as_integer_ratio() for rate in rates]
    common = lcm(*[denominator for _, denominator in ratios])
    summed = sum([numerator * common // denominator for numerator, denominator in ratios])
    return Fraction(summed, common * len(rates))


def _opponents_mean(rates_of: Callable[[TeamRecords], dict[int, Fraction]]) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        rates = records.derived(rates_of)
        terms = [None if outcome.opponent is None else rates[outcome.opponent] for outcome in record.outcomes]
        met = [term for term in terms if term is not None]
        return Working(_mean(met), terms, divisor=len(met))

    return per_team(working)


def _opponents_match_share(records: TeamRecords, outcome: RoundOutcome) -> tuple[Value, str]:
    assert outcome.opponent is not None
    return _share(*_match_points(records, records.by_team[outcome.opponent])), _RAISED


def _opponents_game_share(records: TeamRecords, outcome: RoundOutcome) -> tuple[Value, str]:
    assert outcome.opponent is not None
    games = records.derived(_game_workings)[outcome.opponent]
    all_won = sum(Fraction(won or 0) for won in games.terms)
    return _share(all_won, games.divisor or 0), _RAISED


TIE_BREAKS = (
    TieBreak(
        key="omw",
        name=gettext_noop("Opponents’ match-win rate"),
        short="OMW%",
        description=gettext_noop(
            "The mean of the opponents’ match points as a share of those they played for. "
            "No share counts as less than 0.33."
        ),
        measure=_opponents_mean(match_win_rates),
        percentage=True,
        before_adjustment=_opponents_match_share,
    ),
    TieBreak(
        key="gw",
        name=gettext_noop("Game-win rate"),
        short="GW%",
        description=gettext_noop(
            "Game points (3 a win, 1 a draw) as a share of those played for, and at least 0.33. "
            "A bye is a 2–0 win."
        ),
        measure=per_team(_game_win_rate),
        percentage=True,
        last_step=_RAISED,
    ),
    TieBreak(
        key="ogw",
        name=gettext_noop("Opponents’ game-win rate"),
        short="OGW%",
        description=gettext_noop("The mean of the opponents’ game-win rates."),
        measure=_opponents_mean(game_win_rates),
        percentage=True,
        before_adjustment=_opponents_game_share,
    ),
)
