"""One team as its organiser sees it."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.actions import entries
from tournaments.engine.pairing.systems import system_of
from tournaments.engine.tournament import Adjustment, Fight, Team, TournamentState
from tournaments.presenters.attendance import AttendanceCard, attendance_card
from tournaments.presenters.standings import signed
from tournaments.presenters.team import absences, where_now
from tournaments.selectors.snapshots import Snapshot


class KeptApart(TypedDict):
    id: int
    name: str


class TeamRecord(TypedDict):
    team: Team
    now: Mapping[str, object] | None
    attendance: AttendanceCard
    absences: Sequence[tuple[int, str]]
    adjustments: list[tuple[Adjustment, str]]  # with its points, signed
    apart: list[KeptApart]
    was_paired: bool
    has_fought: bool  # Only then can a member's name have bouts to keep.
    may_reorder: bool
    is_for_rated_chess: bool


def team_record(snapshot: Snapshot, team: Team) -> TeamRecord:
    state = snapshot.state
    fights = _fights_of(snapshot.public, team.id)
    return {
        "team": team,
        "now": where_now(state, team),
        "attendance": attendance_card(state, team.id),
        "absences": absences(state, team),
        "adjustments": [(each, signed(each.points)) for each in state.adjustments if each.team == team.id],
        "apart": _kept_apart(state, team.id),
        "was_paired": bool(fights),
        "has_fought": bool(team.members) and any(fight.bouts for fight in fights),
        "may_reorder": entries.may_reorder(state),
        "is_for_rated_chess": system_of(state.rules).is_for_rated_chess,
    }


def _fights_of(state: TournamentState, team: int) -> list[Fight]:
    fights: list[Fight] = []
    for _, round_ in state.all_rounds():
        fights += round_.fights_of(team)
    return fights


def _kept_apart(state: TournamentState, team: int) -> list[KeptApart]:
    others: list[int] = []
    for group in state.apart:
        if team in group.teams:
            others += group.teams
    return [{"id": other, "name": state.label[other]} for other in others if other != team]


def team_news(before: TournamentState, after: TournamentState, team: int) -> str:
    """What a change did to the team, in a sentence."""
    name = before.label[team]
    if team not in after.team:
        return gettext("Removed: %(names)s.") % {"names": name}
    was_withdrawn = before.team[team].withdrawn
    is_withdrawn = after.team[team].withdrawn
    if is_withdrawn and not was_withdrawn:
        return gettext("%(name)s withdrew.") % {"name": name}
    if was_withdrawn and not is_withdrawn:
        return gettext("%(name)s was reinstated.") % {"name": name}
    new_absences = after.absences().items() - before.absences().items()
    for (number, absentee), _kind in new_absences:
        if absentee == team:
            return gettext("%(name)s sits out round %(number)s.") % {"name": name, "number": number}
    return gettext("Saved.")
