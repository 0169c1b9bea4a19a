"""From what was pasted to an event with a round to play. All of this can run in a worker process."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from tournaments.engine.actions.entries import seed_by_rating
from tournaments.engine.actions.quick import advance, check_limits, too_large, with_list
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.checks.tournament import check_event
from tournaments.engine.limits import MAX_QUICK_TEAMS
from tournaments.engine.pairing.reasons import with_notes
from tournaments.engine.rules import automatic_rounds, rules_for_new_event
from tournaments.engine.tournament import Event
from tournaments.formats.decoding import lines_of
from tournaments.formats.result_lines import Question, read_with_questions
from tournaments.forms.quick import pasted_teams
from tournaments.forms.rules import with_seed
from tournaments.presenters.quick import as_pasted
from tournaments.views.quick.documents import carried_event, fit_to_carry


class Start(NamedTuple):
    event: Event | None  # None while a question is open
    questions: list[Question]


def listed_event(fields: Mapping[str, Any]) -> Event:
    """The event before its first round. `fields` are those of a valid QuickForm."""
    rules = with_seed(rules_for_new_event(fields["preset"]))
    if fields["earlier"]:
        event = carried_event(fields["earlier"]).after_round(0)
    else:
        event = Event(f"{gettext('Club night')} {timezone.now():%Y-%m-%d}", rules)
    is_list_untouched = _lines(fields["names"]) == _lines(as_pasted(event.teams))

    if event.rules.preset != rules.preset:
        event = seed_by_rating(change_rules(event, replace(rules, team_size=event.rules.team_size)))
    event = change_rules(event, replace(event.rules, rounds=fields["rounds"]))
    if not is_list_untouched:
        teams = pasted_teams(fields["names"])
        if len(teams) > MAX_QUICK_TEAMS:
            raise too_large()
        event = with_list(event, teams)
    check_limits(event)
    return event


def _lines(text: str) -> list[str]:
    return lines_of(text.strip())


def start(fields: Mapping[str, Any], answers: Mapping[str, str]) -> Start:
    event = listed_event(fields)
    if not fields["results"].strip():
        return Start(fit_to_carry(advance(event)), [])

    event, questions = read_with_questions(fields["results"], event, answers)
    planned = max(automatic_rounds(len(event.teams)), len(event.rounds) + 1)
    event = replace(event, fixed_rounds=planned)
    check_limits(event)
    if not all(question.answer for question in questions):
        return Start(None, questions)
    check_event(event)
    event = with_notes(event)
    if not event.rounds[-1].missing:
        event = advance(event)
    return Start(fit_to_carry(event), questions)
