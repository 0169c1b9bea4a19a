"""The page of one fight: every kind of result, and its correction once the round is closed."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import correct_result, record_result
from tournaments.engine.results import version
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import result_sentence
from tournaments.engine.wording.side_effects import side_effects
from tournaments.forms.results import CorrectionForm, ResultForm
from tournaments.presenters.attendance import attendance_card
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.result_rows import result_options, result_row
from tournaments.presenters.standings import standings_changes
from tournaments.presenters.text import say
from tournaments.views.manage.questions import carried_fields
from tournaments.views.manage.round_page import row_url
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.errors import status_of


def fight_at(manage: ManageVisit, key: RoundKey, a: int, b: int) -> Fight:
    """The fight as it now stands, if this visitor may score it."""
    fight = find_fight(find_round(manage.state, key), a, b)
    manage.check_table(fight)
    return fight


def show_refusal(manage: ManageVisit, form: ResultForm, refusal: Refusal) -> int:
    """Put it on the form, and give the status to answer with."""
    form.add_error(None, say(refusal.message))
    manage.refresh()
    return status_of(refusal)


@manage_view(Role.SCORER)
def fight_page(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = fight_at(manage, key, a, b)
    is_closed = manage.round(key).state == "closed"
    if is_closed and not manage.organises:
        raise PermissionDenied(gettext("This round is closed. Ask the organiser to correct it."))
    form_class = CorrectionForm if is_closed else ResultForm
    form = form_class(manage.posted, initial=ResultForm.initial_for(fight))
    if not form.is_valid():
        return render_fight_page(manage, key, fight, form, manage.form_status)

    manage.relies_on()  # The fight's own version guards its result.
    try:
        if not isinstance(form, CorrectionForm):
            _record(manage, key, fight, form)
        elif form.is_confirmed:
            _correct(manage, key, fight, form)
        else:
            return _correction_preview(manage, key, fight, form)
    except Refusal as refusal:
        status = show_refusal(manage, form, refusal)
        return render_fight_page(manage, key, fight_at(manage, key, a, b), form, status)
    return redirect(row_url(manage, key, fight_at(manage, key, a, b)))


def _record(manage: ManageVisit, key: RoundKey, fight: Fight, form: ResultForm) -> None:
    fight_result = form.result_for(fight)
    seen = form.cleaned_data["seen"]
    manage.change(lambda state: record_result(state, key, (fight.a, fight.b), fight_result, seen))


def _corrected(
    state: TournamentState, key: RoundKey, fight: Fight, form: CorrectionForm, *, undo_later: bool
) -> TournamentState:
    seen = form.cleaned_data["seen"]
    return correct_result(state, key, (fight.a, fight.b), form.result_for(fight), seen, undo_later=undo_later)


def _correct(manage: ManageVisit, key: RoundKey, fight: Fight, form: CorrectionForm) -> None:
    if form.undoes_later_rounds:
        manage.relies_on(topics.ROUNDS, topics.RESULTS)
    manage.change(lambda state: _corrected(state, key, fight, form, undo_later=form.undoes_later_rounds))
    messages.success(manage.request, gettext("The result was corrected."))


def _correction_preview(
    manage: ManageVisit, key: RoundKey, fight: Fight, form: CorrectionForm
) -> HttpResponse:
    state = manage.state
    undone = _corrected(state, key, fight, form, undo_later=True)
    keys = [each for each, _ in state.all_rounds()]
    later_keys = keys[keys.index(key) + 1 :]
    context: dict[str, object] = {
        "before": result_sentence(state, fight),
        "after": result_sentence(state, form.result_for(fight).put_on(fight)),
        "if_undone": side_effects(state, undone),
        "later_rounds": [round_name(state, each) for each in later_keys],
        "fields": carried_fields(manage.request.POST),
        "line": fight_line(state, fight),
        "back": manage.reverse("round", key),
    }
    try:
        kept = _corrected(state, key, fight, form, undo_later=False)
        context["changes"] = standings_changes(manage.snapshot.standings, kept)
    except Refusal as refusal:
        context["must_undo"] = refusal.message
    return manage.render("manage/correction.html", context)


def render_fight_page(
    manage: ManageVisit, key: RoundKey, fight: Fight, form: ResultForm, status: int
) -> HttpResponse:
    state = manage.state
    round_ = manage.round(key)
    is_closed = round_.state == "closed"
    form["score_a"].label = state.label[fight.a]
    form["score_b"].label = state.label[fight.b]
    context = {
        "tab": "round",
        "name": say(round_name(state, key, fight)),
        "where": where_text(state, fight.table),
        "line": result_row(state, fight, manage.reverse("round", key)),
        "options": result_options(state, key),
        "form": form,
        # Only a conflict that the user is shown may move the form on to the newer version.
        "seen": form.data.get("seen", "") if status == 422 else version(fight),
        "choices": _result_choices(state, key, fight, may_clear=not is_closed),
        "closed": is_closed,
        "is_draft": round_.state == "draft",
        "attendance": [attendance_card(state, team) for team in (fight.a, fight.b) if manage.organises],
    }
    return manage.render("manage/fight.html", context, status)


def _result_choices(
    state: TournamentState, key: RoundKey, fight: Fight, *, may_clear: bool
) -> dict[str, str]:
    stage = stage_of(key)
    a = {"name": state.label[fight.a]}
    b = {"name": state.label[fight.b]}
    won = gettext("%(name)s won")
    won_by_forfeit = gettext("%(name)s won by forfeit")
    choices = {
        "a": won % a,
        "draw": gettext("Draw") if stage.allows_draws else "",
        "b": won % b,
        "a-forfeit": won_by_forfeit % a,
        "b-forfeit": won_by_forfeit % b,
        "neither": gettext("Double forfeit") if stage.allows_double_forfeits else "",
        "clear": gettext("No result yet") if may_clear else "",
    }
    return {code: label for code, label in choices.items() if label}
