"""Entering a result on its row, and the page of one fight."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import correct_result, record_result
from tournaments.engine.results import FightResult, version
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import result_sentence
from tournaments.engine.wording.side_effects import side_effects
from tournaments.forms.results import BY_SCORE, ResultForm, code_of, mirrored_fields
from tournaments.presenters.attendance import attendance_card
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import where_text
from tournaments.presenters.standings import standings_changes
from tournaments.presenters.text import say
from tournaments.services.changes import Action
from tournaments.views.manage import outbox
from tournaments.views.manage.questions import carried_fields
from tournaments.views.manage.round_page import row_url
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.errors import status_of
from tournaments.views.plumbing.htmx import is_htmx


def fight_at(manage: ManageVisit, key: RoundKey, a: int, b: int) -> Fight:
    fight = find_fight(find_round(manage.state, key), a, b)
    manage.check_table(fight)
    return fight


def _refused(manage: ManageVisit, form: ResultForm, refusal: Refusal) -> int:
    form.add_error(None, say(refusal.message))
    manage.refresh()
    return status_of(refusal)


@manage_view(Role.SCORER, "POST")
def save_result(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    if "flipped" in manage.request.POST:
        a, b = b, a
    elif is_htmx(manage.request) and (question := _ask_if_flipped(manage, key, a, b)):
        return question
    fight_at(manage, key, a, b)
    form, status = ResultForm(manage.request.POST), 422

    def action(state: TournamentState) -> TournamentState:
        fight_result = form.result_for(find_fight(find_round(state, key), a, b))
        return record_result(state, key, (a, b), fight_result, form.cleaned_data["seen"])

    if form.is_valid():
        try:
            manage.change(action)
            status = 200
        except Refusal as refusal:
            status = _refused(manage, form, refusal)

    fight = fight_at(manage, key, a, b)
    if not is_htmx(manage.request):
        return (
            _back_to_row(manage, key, fight)
            if status == 200
            else _fight_page(manage, key, fight, form, status)
        )
    if status == 200:
        return outbox.saved(version(fight))
    # Only a conflict that the user is shown may move the row on to the newer version.
    seen = version(fight) if status == 409 else ""
    return outbox.not_saved(
        form.problem, status, seen, _way_through(manage, key, fight, manage.request.POST.dict())
    )


def _ask_if_flipped(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse | None:
    """A result that waited while its two sides were flipped is offered the other way round."""
    flipped = [fight for fight in find_round(manage.state, key).fights_of(a) if (fight.a, fight.b) == (b, a)]
    if not flipped:
        return None
    manage.check_table(flipped[0])
    mirrored = mirrored_fields(manage.request.POST.dict()) | {"flipped": "1"}
    offer = _way_through(manage, key, flipped[0], manage.request.POST.dict() | mirrored)
    text = gettext("The two sides have been flipped meanwhile.")
    return outbox.not_saved(text, 409, offer=offer and offer._replace(fields={**mirrored, **offer.fields}))


def _way_through(
    manage: ManageVisit, key: RoundKey, fight: Fight, posted: dict[str, Any]
) -> outbox.Offer | None:
    """The refused result over the one that now stands. Where it contradicts its score, whichever came last."""
    replacing = {"seen": version(fight)}
    candidates = [replacing, {**replacing, "score_a": "", "score_b": ""}]
    refused = ResultForm(posted)
    if refused.is_valid() and posted["result"] == BY_SCORE:
        readings = (refused.result_for(fight), refused.result_for(fight._replace(result=None)))
        candidates = [
            {**replacing, "result": code_of(fight_result.put_on(fight))} for fight_result in readings
        ]
    for fields in candidates:
        form = ResultForm(posted | fields)
        if not form.is_valid() or (fight_result := form.result_for(fight)) == FightResult.of(fight):
            continue
        with suppress(Refusal):
            record_result(manage.state, key, (fight.a, fight.b), fight_result)
            result = say(result_sentence(manage.state, fight_result.put_on(fight)))
            return outbox.Offer(gettext("Replace it with: %(result)s") % {"result": result}, fields)
    return None


def _back_to_row(manage: ManageVisit, key: RoundKey, fight: Fight) -> HttpResponse:
    return redirect(row_url(manage, key, fight))


@manage_view(Role.SCORER)
def fight_page(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight, closed = fight_at(manage, key, a, b), manage.round(key).state == "closed"
    if closed and not manage.organises:
        raise PermissionDenied(gettext("This round is closed. Ask the organiser to correct it."))
    form = ResultForm(manage.posted, initial=ResultForm.initial_for(fight))
    if not form.is_valid():
        return _fight_page(manage, key, fight, form, manage.form_status)

    later = manage.request.POST.get("later") if closed else None
    fight_result, seen = form.result_for(fight), form.cleaned_data["seen"]
    # The fight's own version guards its result. Undoing later rounds also relies on what they hold.
    manage.relies_on(*((topics.ROUNDS, topics.RESULTS) if later == "undo" else ()))

    def action(state: TournamentState, undo_later: bool = later == "undo") -> TournamentState:
        if closed:
            return correct_result(state, key, (a, b), fight_result, seen, undo_later=undo_later)
        return record_result(state, key, (a, b), fight_result, seen)

    try:
        if closed and not later:
            undone = action(manage.state, undo_later=True)
            return _correction_preview(manage, key, fight, fight_result, action, undone)
        manage.change(action)
    except Refusal as refusal:
        status = _refused(manage, form, refusal)
        return _fight_page(manage, key, fight_at(manage, key, a, b), form, status)
    if closed:
        messages.success(manage.request, gettext("The result was corrected."))
    return _back_to_row(manage, key, fight_at(manage, key, a, b))


def _correction_preview(
    manage: ManageVisit,
    key: RoundKey,
    fight: Fight,
    fight_result: FightResult,
    action: Action,
    undone: TournamentState,
) -> HttpResponse:
    state = manage.state
    keys = [each for each, _ in state.all_rounds()]
    context: dict[str, Any] = {
        "before": result_sentence(state, fight),
        "after": result_sentence(state, fight_result.put_on(fight)),
        "if_undone": side_effects(state, undone),
        "later_rounds": [round_name(state, each) for each in keys[keys.index(key) + 1 :]],
        "fields": carried_fields(manage.request.POST),
        "line": entry_line(state, fight, manage.round_url(key)),
        "back": manage.round_url(key),
    }
    try:
        context["changes"] = standings_changes(manage.snapshot.standings, action(state))
    except Refusal as refusal:
        context["must_undo"] = refusal.message
    return manage.render("manage/correction.html", context)


def _fight_page(
    manage: ManageVisit, key: RoundKey, fight: Fight, form: ResultForm, status: int
) -> HttpResponse:
    state = manage.state
    a, b = state.label[fight.a], state.label[fight.b]
    won, by_forfeit = gettext("%(name)s won"), gettext("%(name)s won by forfeit")
    closed = manage.round(key).state == "closed"
    choices = {
        "a": won % {"name": a},
        "draw": gettext("Draw") if key.stage == "rounds" else "",
        "b": won % {"name": b},
        "a-forfeit": by_forfeit % {"name": a},
        "b-forfeit": by_forfeit % {"name": b},
        "neither": gettext("Double forfeit") if key.stage != "cut" else "",
        "clear": "" if closed else gettext("No result yet"),
    }
    form["score_a"].label, form["score_b"].label = a, b
    context = {
        "tab": "round",
        "name": say(round_name(state, key, fight)),
        "where": where_text(state, fight.table),
        "line": entry_line(state, fight, manage.round_url(key)),
        "options": entry_options(state, key),
        "form": form,
        "seen": form.data.get("seen", "") if status == 422 else version(fight),
        "choices": {code: label for code, label in choices.items() if label},
        "closed": closed,
        "is_draft": manage.round(key).state == "draft",
        "attendance": [attendance_card(state, team) for team in (fight.a, fight.b) if manage.organises],
    }
    return manage.render("manage/fight.html", context, status)
