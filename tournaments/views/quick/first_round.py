"""From what was pasted to a tournament with a round to play. All of this can run in a worker process."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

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
from tournaments.forms.quick import SetUp, pasted_teams
from tournaments.forms.rules import with_seed
from tournaments.presenters.quick import as_pasted
from tournaments.views.quick.documents import carried_tournament, fit_to_carry


class Start(NamedTuple):
    state: TournamentState | None  # None while a question is open
    questions: list[Question]


def listed_tournament(set_up: SetUp) -> TournamentState:
    """The tournament before its first round."""
    rules = with_seed(rules_for_new_tournament(set_up.preset))
    if set_up.earlier:
        state = carried_tournament(set_up.earlier).after_round(0)
    else:
        name = f"{gettext('Club night')} {timezone.now():%Y-%m-%d}"
        state = TournamentState(name, rules)
    is_list_untouched = _lines(set_up.names) == _lines(as_pasted(state.teams))

    if state.rules.preset != rules.preset:
        rules = replace(rules, team_size=state.rules.team_size)
        state = seed_by_rating(change_rules(state, rules))
    state = change_rules(state, replace(state.rules, rounds=set_up.rounds))
    if not is_list_untouched:
        teams = pasted_teams(set_up.names)
        if len(teams) > MAX_QUICK_TEAMS:
            raise too_large()
        state = with_list(state, teams)
    check_limits(state)
    return state


def _lines(text: str) -> list[str]:
    return lines_of(text.strip())


def start(set_up: SetUp, answers: Mapping[str, str]) -> Start:
    state = listed_tournament(set_up)
    if not set_up.results.strip():
        return Start(state=fit_to_carry(advance(state)), questions=[])

    state, questions = read_with_questions(set_up.results, state, answers)
    planned = max(automatic_rounds(len(state.teams)), len(state.rounds) + 1)
    state = replace(state, fixed_rounds=planned)
    check_limits(state)
    if not all(question.answer for question in questions):
        return Start(state=None, questions=questions)
    check_tournament(state)
    state = with_reasons(state)
    if not state.rounds[-1].missing:
        state = advance(state)
    return Start(state=fit_to_carry(state), questions=questions)
