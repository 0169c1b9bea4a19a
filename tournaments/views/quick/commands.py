"""What each button of a running event does to it. A button's value is a verb, and the ids that it is about."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext

from tournaments.engine.actions import attendance, edits, entries, progress, quick
from tournaments.engine.event import Event, RoundKey
from tournaments.engine.messages import Refusal, first_few, gettext_noop
from tournaments.forms.quick import LatecomersForm, pasted_teams
from tournaments.presenters.text import say
from tournaments.views.common import whole_number
from tournaments.views.quick.documents import fit_to_carry


class Outcome(NamedTuple):
    event: Event
    news: str = ""  # for what the page would not show by itself


def carry_out(event: Event, key: RoundKey, posted: Mapping[str, str]) -> Outcome:
    """`key` is the round that was on the screen."""
    outcome = _outcome(event, key, posted)
    fit_to_carry(outcome.event)
    return outcome


def _outcome(event: Event, key: RoundKey, posted: Mapping[str, str]) -> Outcome:
    verb, *ids = posted["do"].split(":")
    match [verb, *map(whole_number, ids)]:
        case ["next"]:
            return Outcome(quick.advance(event))
        case ["more"]:
            return Outcome(quick.play_one_more(event))
        case ["end"]:
            return Outcome(quick.end_here(event))
        case ["share"]:
            return Outcome(progress.share_places(event))
        case ["undo"]:
            return Outcome(progress.undo_round(event, key))
        case ["add"]:
            return _add_latecomers(event, posted)
        case ["pair", int(a), int(b)]:
            return Outcome(edits.pair_waiting(event, key, a, b))
        case ["withdraw", int(team)]:
            changed = attendance.withdraw_team(event, team, forfeit=False)
            news = gettext("%(name)s is not paired from the next round on. The results so far stand.")
            return Outcome(changed, news % {"name": event.label[team]})
        case ["reinstate", int(team)]:
            changed = attendance.reinstate_team(event, team)
            news = gettext("%(name)s is paired again from the next round on.")
            return Outcome(changed, news % {"name": event.label[team]})
    raise Refusal(gettext_noop("The request could not be read, or was too large. Nothing was changed."))


def _add_latecomers(event: Event, posted: Mapping[str, str]) -> Outcome:
    form = LatecomersForm(posted)
    teams = pasted_teams(form.cleaned_data["latecomers"], event.teams) if form.is_valid() else ()
    if not teams:
        raise Refusal(gettext_noop("Type a name under “Latecomers” first."))
    changed = entries.add_list(event, teams, form.cleaned_data["missed"] or "zero")
    names = say(first_few([team.name for team in teams]))
    return Outcome(
        changed, gettext("Added, and paired from the next round on: %(names)s.") % {"names": names}
    )
