"""From what was pasted to an event with a round to play. All of this can run in a worker process."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from tournaments.engine.actions.entries import seed_by_rating
from tournaments.engine.actions.quick import advance, check_limits, too_large, with_list
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.checks.tournament import check_tournament
from tournaments.engine.limits import MAX_QUICK_TEAMS
from tournaments.engine.pairing.reasons import with_reasons
from tournaments.engine.rules import automatic_rounds, rules_for_new_tournament
from tournaments.engine.tournament import TournamentState
from tournaments.formats.decoding import lines_of
from tournaments.formats.result_lines import Question, read_with_questions
from tournaments.forms.quick import pasted_teams
from tournaments.forms.rules import with_seed
from tournaments.presenters.quick import as_pasted
from tournaments.views.quick.documents import carried_event, fit_to_carry


class Start(NamedTuple):
    state: TournamentState | None  # None while a question is open
    questions: list[Question]


def listed_event(fields: Mapping[str, Any]) -> TournamentState:
    """The event before its first round. `fields` are those of a valid QuickForm."""
    rules = with_seed(rules_for_new_tournament(fields["preset"]))
    if fields["earlier"]:
        state = carried_event(fields["earlier"]).after_round(0)
    else:
        state = TournamentState(f"{gettext('Club night')} {timezone.now():%Y-%m-%d}", rules)
    is_list_untouched = _lines(fields["names"]) == _lines(as_pasted(state.teams))

    if state.rules.preset != rules.preset:
        state = seed_by_rating(change_rules(state, replace(rules, team_size=state.rules.team_size)))
    state = change_rules(state, replace(state.rules, rounds=fields["rounds"]))
    if not is_list_untouched:
        teams = pasted_teams(fields["names"])
        if len(teams) > MAX_QUICK_TEAMS:
            raise too_large()
        state = with_list(state, teams)
    check_limits(state)
    return state


def _lines(text: str) -> list[str]:
    return lines_of(text.strip())


def start(fields: Mapping[str, Any], answers: Mapping[str, str]) -> Start:
    state = listed_event(fields)
    if not fields["results"].strip():
        return Start(fit_to_carry(advance(state)), [])

    state, questions = read_with_questions(fields["results"], state, answers)
    planned = max(automatic_rounds(len(state.teams)), len(state.rounds) + 1)
    state = replace(state, fixed_rounds=planned)
    check_limits(state)
    if not all(question.answer for question in questions):
        return Start(None, questions)
    check_tournament(state)
    state = with_reasons(state)
    if not state.rounds[-1].missing:
        state = advance(state)
    return Start(fit_to_carry(state), questions)
