"""The tie-breaks of card games: rates, kept as exact fractions."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import lcm

from tournaments.engine.ledger import Entry, Ledger, Record
from tournaments.engine.messages import gettext_noop
from tournaments.engine.tiebreaks.base import Measure, TieBreak, Value, Working, per_team

FLOOR = Fraction(33, 100)


@lru_cache(maxsize=4096)
def _rate(won: Value, possible: Value) -> Fraction:
    return max(FLOOR, Fraction(won) / Fraction(possible)) if possible else FLOOR


def _games(entry: Entry) -> tuple[int, int]:
    """Game points won, and game points played for. A bye that is worth a win is a 2–0."""
    if entry.outcome in ("pairing", "full"):
        return 6, 6
    if entry.fight is None or not entry.played:
        return 0, 0
    won, lost = map(int, entry.score)
    drawn = entry.fight.drawn_games
    return 3 * won + drawn, 3 * (won + lost + drawn)


def match_win_rates(ledger: Ledger) -> dict[int, Fraction]:
    win = ledger.event.rules.points.win
    return {
        team: _rate(
            record.points - record.adjustment,
            win * record.count("win", "draw", "loss", "pairing", "full", "half"),
        )
        for team, record in ledger.records.items()
    }


def _game_workings(ledger: Ledger) -> dict[int, Working]:
    workings = {}
    for team, record in ledger.records.items():
        games = [_games(entry) for entry in record.entries]
        possible = sum([at_stake for _, at_stake in games])
        terms = [won if at_stake else None for won, at_stake in games]
        workings[team] = Working(_rate(sum(filter(None, terms)), possible), terms, divisor=possible)
    return workings


def game_win_rates(ledger: Ledger) -> dict[int, Fraction]:
    return {team: Fraction(working.value) for team, working in ledger.derived(_game_workings).items()}


def _opponents_mean(rates_of: Callable[[Ledger], dict[int, Fraction]]) -> Measure:
    def working(ledger: Ledger, record: Record) -> Working:
        rates = ledger.derived(rates_of)
        terms = [None if entry.opponent is None else rates[entry.opponent] for entry in record.entries]
        ratios = [term.as_integer_ratio() for term in terms if term is not None]
        # Adding over one denominator is ten times faster than adding Fractions.
        common = lcm(*[below for _, below in ratios])
        summed = sum([above * common // below for above, below in ratios])
        return Working(Fraction(summed, common * (len(ratios) or 1)), terms, divisor=len(ratios))

    return per_team(working)


TIE_BREAKS = (
    TieBreak(
        "omw",
        gettext_noop("Opponents’ match-win rate"),
        "OMW%",
        gettext_noop(
            "The mean of the opponents’ match points as a share of those they played for. "
            "No share counts as less than 0.33."
        ),
        _opponents_mean(match_win_rates),
        percentage=True,
    ),
    TieBreak(
        "gw",
        gettext_noop("Game-win rate"),
        "GW%",
        gettext_noop(
            "Game points (3 a win, 1 a draw) as a share of those played for, and at least 0.33. "
            "A bye is a 2–0 win."
        ),
        per_team(lambda ledger, record: ledger.derived(_game_workings)[record.team.id]),
        percentage=True,
    ),
    TieBreak(
        "ogw",
        gettext_noop("Opponents’ game-win rate"),
        "OGW%",
        gettext_noop("The mean of the opponents’ game-win rates."),
        _opponents_mean(game_win_rates),
        percentage=True,
    ),
)
