"""What the organiser should see to in the current round, beyond its results."""

from typing import TypedDict

from tournaments.engine.actions import progress
from tournaments.engine.actions.edits import round_findings, waiting_teams
from tournaments.engine.next_round import next_key
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.levels import Standings
from tournaments.engine.tournament import Round, RoundKey, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, first_few
from tournaments.engine.wording.names import round_name
from tournaments.presenters.attendance import AttendanceCard, play_choices
from tournaments.presenters.text import say

_WAITING_SHOWN = 4
_OUTSIDE_SHOWN = 40


class DueRound(TypedDict):
    key: RoundKey
    name: str


class NextSteps(TypedDict, total=False):
    """A draft has the first two, and a published round the others."""

    warnings: list[object]
    blocker: Message  # why it cannot be published
    due: DueRound
    ties: list[list[object]]  # the names in each tie that is to be played off


class OutsideTheRound(TypedDict):
    waiting: list[AttendanceCard]
    outside: list[AttendanceCard]
    more_outside: int


def next_steps(state: TournamentState, standings: Standings, key: RoundKey, round_: Round) -> NextSteps:
    if round_.state == "draft":
        return _before_publishing(state, key, round_)
    steps: NextSteps = {"ties": []}
    for tie in standings.critical_ties:
        steps["ties"].append(first_few([state.label[team] for team in tie]))
    due = next_key(standings)
    if due:
        steps["due"] = {"key": due, "name": say(round_name(state, due))}
    return steps


def _before_publishing(state: TournamentState, key: RoundKey, draft: Round) -> NextSteps:
    findings = round_findings(state, key)
    steps: NextSteps = {"warnings": first_few([each.message for each in findings if each.is_warning])}
    try:
        progress.check_draft(state, draft)
    except Refusal as refusal:
        steps["blocker"] = refusal.message
    return steps


def outside_the_round(
    state: TournamentState, key: RoundKey, round_: Round, only: set[int] | None
) -> OutsideTheRound:
    """Those who wait for an opponent, with what can be done for each, and all others without a row."""
    waiting = _waiting_for_an_opponent(state, key, round_)[:_WAITING_SHOWN]
    with_a_row = {*round_.teams, *waiting}
    others = [team for team in state.teams if team.id not in with_a_row]
    if only is not None:
        others = [team for team in others if team.id in only]
    others.sort(key=lambda team: not team.withdrawn)
    return {
        "waiting": [
            {"id": str(team), "name": state.label[team], "play_choices": play_choices(state, round_, team)}
            for team in waiting
        ],
        "outside": [
            {"id": str(team.id), "name": state.label[team.id], "withdrawn": team.withdrawn}
            for team in others[:_OUTSIDE_SHOWN]
        ],
        "more_outside": max(0, len(others) - _OUTSIDE_SHOWN),
    }


def _waiting_for_an_opponent(state: TournamentState, key: RoundKey, round_: Round) -> list[int]:
    if round_.state == "closed" or not stage_of(key).allows_edits:
        return []
    settled = {bye.team for bye in round_.byes if not bye.is_left_over}
    return [team for team in waiting_teams(state, round_) if team not in settled]
