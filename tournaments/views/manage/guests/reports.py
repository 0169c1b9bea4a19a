"""The page on which a competitor reports their own result."""

from typing import NamedTuple, TypedDict

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Fight, RoundKey, Team, TournamentState
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.buttons import whole_number
from tournaments.forms.results import ReportForm, result_from_code
from tournaments.presenters.fights import fight_id
from tournaments.presenters.result_rows import (
    ResultOptions,
    report_sentences,
    result_in_words,
    result_options,
    result_row,
)
from tournaments.presenters.team import where_now
from tournaments.presenters.text import key_text
from tournaments.selectors.reports import reports_by_fight
from tournaments.services.reports import report_result
from tournaments.views.manage import outbox
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.htmx import is_htmx


class _OwnFight(NamedTuple):
    team: int
    key: RoundKey
    fight: Fight

    @property
    def name(self) -> str:
        """What the form posts, so that a late report cannot land on another round or another person."""
        return f"{key_text(self.key)}/{fight_id(self.fight)}/{self.team}"


class _GameChoice(TypedDict):
    code: str
    label: str
    is_reported: bool


@manage_view(Role.COMPETITOR)
def report(manage: ManageVisit) -> HttpResponse:
    request = manage.request
    team = _reporter(manage)
    own_fights = _own_fights(manage, team)
    form = ReportForm(manage.posted)
    if form.is_valid():
        _store(manage, own_fights, form)
        if not form.errors:
            return outbox.saved() if is_htmx(request) else redirect(request.get_full_path())
    if form.is_bound and is_htmx(request):
        return outbox.not_saved(form.problem, 422)

    context: dict[str, object] = {
        "team": team,
        "name": manage.state.label[team.id],
        "now": where_now(manage.state, team),
        "form": form,
    }
    unfinished = [own for own in own_fights if own.fight.result is None]
    if unfinished:
        context |= _report_card(manage, unfinished[0], form)
    return manage.render("manage/report.html", context, manage.form_status)


def _reporter(manage: ManageVisit) -> Team:
    """A phone may hold several personal links. The request acts by the one that its address names."""
    wanted = whole_number(manage.request.GET.get("team"))
    fitting = [link for link in manage.links if wanted in (None, link.team)]
    if not fitting:
        raise PermissionDenied(gettext("This link no longer works. Ask the organiser for a new one."))
    link = fitting[-1]
    manage.link = link
    if link.team not in manage.state.team:
        raise Http404
    return manage.state.team[link.team]


def _own_fights(manage: ManageVisit, team: Team) -> list[_OwnFight]:
    key = manage.state.current
    if key is None or manage.round(key).state != "open":
        return []
    return [_OwnFight(team.id, key, fight) for fight in manage.round(key).fights_of(team.id)]


def _store(manage: ManageVisit, own_fights: list[_OwnFight], form: ReportForm) -> None:
    """If the report is not taken, the form says why."""
    own = next((each for each in own_fights if each.name == form.cleaned_data["fight"]), None)
    if own is None:
        gone = gettext("This pairing is no longer open. If its result is wrong, tell the organiser.")
        form.add_error(None, gone)
        return
    fight = own.fight
    fight_result = form.result_for(fight._replace(result=None))
    with refusals_shown_on(form):
        report_result(manage.tournament, manage.actor, own.team, own.key, (fight.a, fight.b), fight_result)


def _report_card(manage: ManageVisit, own: _OwnFight, form: ReportForm) -> dict[str, object]:
    state = manage.state
    fight = own.fight
    reports = reports_by_fight(manage.tournament).get((fight.a, fight.b), {})
    reported = reports.get(own.team)

    # The buttons and boxes show what this side has reported, or has just typed in vain.
    as_reported = (reported or FightResult()).put_on(fight)
    row = result_row(state, as_reported, manage.reverse("round", own.key))
    row["score_a"] = form.data.get("score_a", row["score_a"])
    row["score_b"] = form.data.get("score_b", row["score_b"])
    row["reports"] = report_sentences(state, fight, reports)
    row["disputed"] = len(reports) > 1

    options = result_options(state, own.key)
    return {
        "which": own.name,
        "line": row,
        "options": options,
        "choices": _game_choices(state, fight, options, reported),
    }


def _game_choices(
    state: TournamentState, fight: Fight, options: ResultOptions, reported: FightResult | None
) -> list[_GameChoice]:
    """Each score of a card match in words, since "2–1" does not say whose games come first."""
    codes = list(options["games"])
    if codes and options["draws"]:
        codes.append("agreed")
    choices = []
    for code in codes:
        fight_result = result_from_code(code) or FightResult()
        label = result_in_words(state, fight, fight_result)
        choices.append(_GameChoice(code=code, label=label, is_reported=fight_result == reported))
    return choices
