"""The organiser's lists of teams: by seed, and for check-in."""

from collections.abc import Iterable
from typing import TypedDict

from tournaments.engine.actions import attendance
from tournaments.engine.tournament import Team, TournamentState
from tournaments.presenters.advice import RoundsAdvice, rounds_advice
from tournaments.presenters.team import about


class TeamLine(TypedDict):
    """Numbers are text, so that no language puts separators in them."""

    id: str
    url: str
    name: str
    about: str
    rating: str
    withdrawn: bool
    seed: str
    up: str
    down: str


class Readiness(RoundsAdvice):
    present: int
    not_checked_in: int
    planned_rounds: int


class CheckIn(TypedDict):
    lines: list[tuple[Team, bool]]  # with whether it is here
    arrived: int
    has_begun: bool


def team_lines(seeded: Iterable[tuple[int, Team]], list_url: str) -> list[TeamLine]:
    """Takes teams with their seeds. A team's address is appended to the list's: reversing each is slow."""
    return [_team_line(seed, team, list_url) for seed, team in seeded]


def _team_line(seed: int, team: Team, list_url: str) -> TeamLine:
    return {
        "id": str(team.id),
        "url": f"{list_url}{team.id}/",
        "name": team.name,
        "about": about(team._replace(rating=None)),  # The rating has a column of its own.
        "rating": str(team.rating or ""),
        "withdrawn": team.withdrawn,
        "seed": str(seed),
        "up": str(seed - 1),
        "down": str(seed + 1),
    }


def readiness(state: TournamentState) -> Readiness:
    """Who would play, and for how many rounds, if round 1 were paired now."""
    starting = state if state.rounds else attendance.leave_out_absent(state)
    return {
        "present": starting.remaining,
        "not_checked_in": state.remaining - starting.remaining,
        "planned_rounds": starting.planned_rounds,
        **rounds_advice(starting.remaining, state.rules.rounds),
    }


def check_in_list(state: TournamentState, shown: Iterable[Team]) -> CheckIn:
    arrived = {team for team in state.team if attendance.is_checked_in(state, team)}
    return {
        "lines": [(team, team.id in arrived) for team in shown],
        "arrived": len(arrived),
        "has_begun": state.published_rounds > 0,
    }
