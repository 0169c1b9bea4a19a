"""What an organiser is told while choosing the rules."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from django.utils.translation import gettext, ngettext

from tournaments.engine.rules import Rules, automatic_rounds
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.labels import setting_text
from tournaments.presenters.standings import columns


class RoundsAdvice(TypedDict, total=False):
    advice: str
    warning: str


class Hints(RoundsAdvice):
    teams: Sequence[Team]
    chain: Sequence[Mapping[str, object]]
    points: object  # to be said


def rounds_advice(teams: int, rounds: int | None) -> RoundsAdvice:
    if teams < 2:
        return {}
    needed = automatic_rounds(teams)
    advice = ngettext(
        "%(teams)s entries need %(rounds)s round to find a winner. One or two more separate the lower places better.",
        "%(teams)s entries need %(rounds)s rounds to find a winner. One or two more separate the lower places better.",
        needed,
    ) % {"teams": teams, "rounds": needed}
    round_robin = teams - 1 + teams % 2
    if rounds and rounds > round_robin:
        warning = gettext("This forces rematches: everyone has met everyone after round %(number)s.")
        return {"advice": advice, "warning": warning % {"number": round_robin}}
    return {"advice": advice}


def new_tournament_hints(rules: Rules, teams: Sequence[Team]) -> Hints:
    """What the choices made so far come to."""
    return {
        "teams": teams,
        "chain": columns(TournamentState("", rules)),
        "points": setting_text("points", rules.points),
        **rounds_advice(len(teams), rules.rounds),
    }
