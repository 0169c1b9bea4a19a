"""What one team can do about leaving, sitting out and coming back, as the round now stands."""

from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.actions.attendance import forfeits_lost
from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.actions.refreshing import untouched_draft
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Round, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES

_OPPONENTS_OFFERED = 6


class AttendanceCard(TypedDict, total=False):
    """What does not apply to the team is left out."""

    id: str
    name: str
    withdrawn: bool
    is_playing: bool  # it has a fight to finish, or the bye, in the running round
    leave_now: str  # the label of leaving at once, if that differs from leaving after the round
    this_round: str  # its number, if the team can still sit it out
    next_round: str
    opponent: str  # who would be left over
    opponent_choices: dict[str, str]
    absences: dict[str, str]  # those that can be cancelled, by round
    reopen: str  # the label of taking back a forfeit
    play_choices: dict[str, str]  # ways into the running round


def attendance_card(state: TournamentState, team: int) -> AttendanceCard:
    card = AttendanceCard(id=str(team), name=state.label[team], withdrawn=state.team[team].withdrawn)
    _add_sitting_out(card, state, team)
    _add_reopening(card, state, team)
    _add_leaving(card, state, team)
    _add_opponents(card, state, team)
    return card


def _running_swiss_round(state: TournamentState) -> Round | None:
    if state.rounds and state.rounds[-1].state != "closed":
        return state.rounds[-1]
    return None


def _add_sitting_out(card: AttendanceCard, state: TournamentState, team: int) -> None:
    running = _running_swiss_round(state)
    latest = len(state.rounds)
    first_unclosed = latest if running else latest + 1
    absences = {}
    for (number, absent), kind in sorted(state.absences().items()):
        if absent == team and number >= first_unclosed:
            absences[number] = gettext(BYE_NAMES[kind])
    card["absences"] = {str(number): name for number, name in absences.items()}

    if running and latest not in absences and not any(map(has_begun, running.fights_of(team))):
        card["this_round"] = str(latest)
    if latest < state.planned_rounds and latest + 1 not in absences:
        card["next_round"] = str(latest + 1)


def _add_reopening(card: AttendanceCard, state: TournamentState, team: int) -> None:
    lost = forfeits_lost(state, team)
    if lost:
        opponent = state.label[lost[0].opponent_of(team)]
        card["reopen"] = gettext("Take back the forfeit, and play %(name)s") % {"name": opponent}


def _add_leaving(card: AttendanceCard, state: TournamentState, team: int) -> None:
    key = state.current
    round_ = state.find_round(key) if key else None
    if key is None or round_ is None or round_.state != "open":
        return
    counts_for_points = stage_of(key).counts_for_points
    unfinished = [fight for fight in round_.fights_of(team) if fight.result is None]
    if unfinished:
        opponent = state.label[unfinished[0].opponent_of(team)]
        card["leave_now"] = gettext("Withdraw now: %(name)s wins by forfeit") % {"name": opponent}
    elif counts_for_points and round_.bye_holder == team:
        card["leave_now"] = gettext("Withdraw now, and give up the bye")
    else:
        return
    # A play-off or a cut that has not begun may be drawn again at once, after a question.
    card["is_playing"] = counts_for_points or any(map(has_begun, round_.fights))


def _add_opponents(card: AttendanceCard, state: TournamentState, team: int) -> None:
    round_ = _running_swiss_round(state)
    if round_ is None or untouched_draft(state):
        return
    fights = round_.fights_of(team)
    if not fights:
        card["play_choices"] = play_choices(state, round_, team)
        return
    opponent = fights[0].opponent_of(team)
    if not state.team[opponent].withdrawn:
        card["opponent"] = state.label[opponent]
        card["opponent_choices"] = play_choices(state, round_, opponent)


def play_choices(state: TournamentState, round_: Round, team: int) -> dict[str, str]:
    """For a team without a fight: each who could be its opponent, by id, and the bye if nobody has it."""
    choices = {}
    holder = round_.bye_holder
    others = [other for other in waiting_teams(state, round_) if other != team]
    for other in others[:_OPPONENTS_OFFERED]:
        if other == holder:
            label = gettext("Pair with %(name)s, who gives up the bye")
        else:
            label = gettext("Pair with %(name)s")
        choices[str(other)] = label % {"name": state.label[other]}
    if holder is None:
        choices["bye"] = gettext("Give them the bye")
    return choices
