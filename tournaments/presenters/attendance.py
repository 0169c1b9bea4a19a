"""What one team can do about leaving, sitting out and coming back, as the round now stands."""

from dataclasses import dataclass, field

from django.utils.translation import gettext

from tournaments.engine.actions.attendance import forfeits_lost
from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.actions.refreshing import untouched_draft
from tournaments.engine.tournament import Round, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES

_OPPONENTS_OFFERED = 6


@dataclass
class AttendanceCard:
    id: str
    name: str
    withdrawn: bool
    is_playing: bool = False  # it has a fight to finish, or the bye, in the running round
    leave_now: str = ""  # the label of leaving at once, if that differs from leaving after the round
    this_round: str = ""  # its number, if the team can still sit it out
    next_round: str = ""
    opponent: str = ""  # who would be left over
    opponent_choices: dict[str, str] = field(default_factory=dict)
    absences: dict[str, str] = field(default_factory=dict)  # those that can be cancelled, by round
    reopen: str = ""  # the label of taking back a forfeit
    play_choices: dict[str, str] = field(default_factory=dict)  # ways into the running round


def attendance_card(state: TournamentState, team: int) -> AttendanceCard:
    card = AttendanceCard(str(team), state.label[team], state.team[team].withdrawn)
    swiss = state.rounds[-1] if state.rounds and state.rounds[-1].state != "closed" else None
    number = len(state.rounds)
    absences = {at: kind for (at, who), kind in sorted(state.absences().items()) if who == team}
    first_open = number if swiss else number + 1
    card.absences = {str(at): gettext(BYE_NAMES[kind]) for at, kind in absences.items() if at >= first_open}
    if number < state.planned_rounds and number + 1 not in absences:
        card.next_round = str(number + 1)
    if lost := forfeits_lost(state, team):
        opponent = state.label[lost[0].opponent_of(team)]
        card.reopen = gettext("Take back the forfeit, and play %(name)s") % {"name": opponent}
    _add_leaving(card, state, team)
    if swiss is None:
        return card
    if number not in absences and not any(map(has_begun, swiss.fights_of(team))):
        card.this_round = str(number)
    if not untouched_draft(state):
        _add_opponents(card, state, swiss, team)
    return card


def _add_leaving(card: AttendanceCard, state: TournamentState, team: int) -> None:
    key = state.current
    round_ = state.find_round(key) if key else None
    if key is None or round_ is None or round_.state != "open":
        return
    if unfinished := [fight for fight in round_.fights_of(team) if fight.result is None]:
        opponent = state.label[unfinished[0].opponent_of(team)]
        card.leave_now = gettext("Withdraw now: %(name)s wins by forfeit") % {"name": opponent}
    elif key.stage == "rounds" and round_.bye_holder == team:
        card.leave_now = gettext("Withdraw now, and give up the bye")
    # A play-off or a cut that has not begun may be drawn again at once, after a question.
    card.is_playing = bool(card.leave_now) and (key.stage == "rounds" or any(map(has_begun, round_.fights)))


def _add_opponents(card: AttendanceCard, state: TournamentState, round_: Round, team: int) -> None:
    fights = round_.fights_of(team)
    if not fights:
        card.play_choices = play_choices(state, round_, team)
    elif not state.team[opponent := fights[0].opponent_of(team)].withdrawn:
        card.opponent = state.label[opponent]
        card.opponent_choices = play_choices(state, round_, opponent)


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
