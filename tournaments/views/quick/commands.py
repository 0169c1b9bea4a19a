"""What each button of a running tournament does to it. A button's value is a verb, and the ids that it is about."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext

from tournaments.engine.actions import attendance, edits, entries, progress, quick
from tournaments.engine.tournament import RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, first_few, gettext_noop
from tournaments.forms.buttons import whole_number
from tournaments.forms.quick import LatecomersForm, pasted_teams
from tournaments.presenters.text import say
from tournaments.views.quick.documents import fit_to_carry

# A name that was typed under "Latecomers" must not be passed over by a button that moves the tournament on.
ADDING_COMMANDS = ("add", "next", "more", "end")


class Effect(NamedTuple):
    state: TournamentState
    news: str = ""  # for what the page would not show by itself


def carry_out(state: TournamentState, key: RoundKey, posted: Mapping[str, str]) -> Effect:
    """`key` is the round that was on the screen."""
    command = posted["do"]
    latecomers: tuple[Team, ...] = ()
    if command in ADDING_COMMANDS:
        state, latecomers = _with_latecomers(state, posted)
    effect = _effect_of(command, state, key)
    if latecomers:
        news = _welcome(latecomers, effect.state, rounds_missed=len(state.rounds))
        effect = effect._replace(news=news)
    fit_to_carry(effect.state)
    return effect


def _effect_of(command: str, state: TournamentState, key: RoundKey) -> Effect:
    verb, *ids = command.split(":")
    match [verb, *map(whole_number, ids)]:
        case ["add"]:
            return Effect(state)
        case ["next"]:
            return Effect(quick.advance(state))
        case ["more"]:
            return Effect(quick.play_one_more(state))
        case ["end"]:
            return Effect(quick.end_here(state))
        case ["share"]:
            return Effect(progress.share_places(state))
        case ["undo"]:
            return Effect(progress.undo_round(state, key))
        case ["pair", int(a), int(b)]:
            return Effect(edits.pair_waiting(state, key, a, b))
        case ["withdraw", int(team)]:
            return _withdraw(state, team)
        case ["reinstate", int(team)]:
            return _reinstate(state, team)
    raise Refusal(gettext_noop("The request could not be read, or was too large. Nothing was changed."))


def _withdraw(state: TournamentState, team: int) -> Effect:
    changed = attendance.withdraw_team(state, team, forfeit=False)
    news = gettext("%(name)s is not paired from the next round on. The results so far stand.")
    return Effect(changed, news=news % {"name": state.label[team]})


def _reinstate(state: TournamentState, team: int) -> Effect:
    changed = attendance.reinstate_team(state, team)
    if len(state.rounds) >= state.planned_rounds:
        return Effect(changed)
    news = gettext("%(name)s is paired again from the next round on.")
    return Effect(changed, news=news % {"name": state.label[team]})


def _with_latecomers(
    state: TournamentState, posted: Mapping[str, str]
) -> tuple[TournamentState, tuple[Team, ...]]:
    form = LatecomersForm(posted)
    if form.is_valid():
        teams = pasted_teams(form.cleaned_data["latecomers"], state.teams)
        if teams:
            state = entries.add_list(state, teams, form.cleaned_data["missed"] or "zero")
            return state, teams
    if posted["do"] == "add" or posted.get("latecomers", "").strip():
        raise Refusal(gettext_noop("Type a name under “Latecomers” first."))
    return state, ()


def _welcome(latecomers: tuple[Team, ...], state: TournamentState, rounds_missed: int) -> str:
    if rounds_missed >= state.planned_rounds:
        news = gettext("Added: %(names)s. No further round is planned.")
    elif rounds_missed == len(state.rounds):
        news = gettext("Added, and paired from the next round on: %(names)s.")
    else:
        news = gettext("Added before this round was paired: %(names)s.")
    names = first_few([team.name for team in latecomers])
    return news % {"names": say(names)}
