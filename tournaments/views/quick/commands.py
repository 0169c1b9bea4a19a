"""What each button of a running event does to it. A button's value is a verb, and the ids that it is about."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext

from tournaments.engine.actions import attendance, edits, entries, progress, quick
from tournaments.engine.tournament import RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, first_few, gettext_noop
from tournaments.forms.quick import LatecomersForm, pasted_teams
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import whole_number
from tournaments.views.quick.documents import fit_to_carry

# A name that was typed under "Latecomers" must not be passed over by a button that moves the event on.
ADDING_COMMANDS = ("add", "next", "more", "end")


class Outcome(NamedTuple):
    state: TournamentState
    news: str = ""  # for what the page would not show by itself


def carry_out(state: TournamentState, key: RoundKey, posted: Mapping[str, str]) -> Outcome:
    """`key` is the round that was on the screen."""
    latecomers: tuple[Team, ...] = ()
    if posted["do"] in ADDING_COMMANDS:
        state, latecomers = _with_latecomers(state, posted)
    outcome = Outcome(state) if posted["do"] == "add" else _outcome(state, key, posted)
    if latecomers:
        outcome = outcome._replace(news=_welcome(latecomers, outcome.state, len(state.rounds)))
    fit_to_carry(outcome.state)
    return outcome


def _outcome(state: TournamentState, key: RoundKey, posted: Mapping[str, str]) -> Outcome:
    verb, *ids = posted["do"].split(":")
    match [verb, *map(whole_number, ids)]:
        case ["next"]:
            return Outcome(quick.advance(state))
        case ["more"]:
            return Outcome(quick.play_one_more(state))
        case ["end"]:
            return Outcome(quick.end_here(state))
        case ["share"]:
            return Outcome(progress.share_places(state))
        case ["undo"]:
            return Outcome(progress.undo_round(state, key))
        case ["pair", int(a), int(b)]:
            return Outcome(edits.pair_waiting(state, key, a, b))
        case ["withdraw", int(team)]:
            changed = attendance.withdraw_team(state, team, forfeit=False)
            news = gettext("%(name)s is not paired from the next round on. The results so far stand.")
            return Outcome(changed, news % {"name": state.label[team]})
        case ["reinstate", int(team)]:
            changed = attendance.reinstate_team(state, team)
            if len(state.rounds) >= state.planned_rounds:
                return Outcome(changed)
            news = gettext("%(name)s is paired again from the next round on.")
            return Outcome(changed, news % {"name": state.label[team]})
    raise Refusal(gettext_noop("The request could not be read, or was too large. Nothing was changed."))


def _with_latecomers(
    state: TournamentState, posted: Mapping[str, str]
) -> tuple[TournamentState, tuple[Team, ...]]:
    form = LatecomersForm(posted)
    teams = pasted_teams(form.cleaned_data["latecomers"], state.teams) if form.is_valid() else ()
    if teams:
        return entries.add_list(state, teams, form.cleaned_data["missed"] or "zero"), teams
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
    return news % {"names": say(first_few([team.name for team in latecomers]))}
