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
from tournaments.engine.results import Verdict, version
from tournaments.engine.tournament import Event, Fight, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.readings import verdict_name
from tournaments.engine.wording.side_effects import side_effects
from tournaments.engine.wording.vocabulary import round_name
from tournaments.forms.results import BY_SCORE, ResultForm, code_of, mirrored_fields
from tournaments.presenters.attendance import attendance_card
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import where_text
from tournaments.presenters.standings import table_changes
from tournaments.presenters.text import say
from tournaments.services.changes import Action
from tournaments.views.manage import outbox
from tournaments.views.manage.questions import carried_fields
from tournaments.views.manage.round_page import row_url
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.errors import status_of
from tournaments.views.plumbing.htmx import is_htmx


def fight_at(desk: Desk, key: RoundKey, a: int, b: int) -> Fight:
    fight = find_fight(find_round(desk.event, key), a, b)
    desk.check_table(fight)
    return fight


def _refused(desk: Desk, form: ResultForm, refusal: Refusal) -> int:
    form.add_error(None, say(refusal.message))
    desk.refresh()
    return status_of(refusal)


@at_desk(Role.SCORER, "POST")
def save_result(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    if "flipped" in desk.request.POST:
        a, b = b, a
    elif is_htmx(desk.request) and (question := _ask_if_flipped(desk, key, a, b)):
        return question
    fight_at(desk, key, a, b)
    form, status = ResultForm(desk.request.POST), 422

    def action(event: Event) -> Event:
        verdict = form.verdict_for(find_fight(find_round(event, key), a, b))
        return record_result(event, key, (a, b), verdict, form.cleaned_data["seen"])

    if form.is_valid():
        try:
            desk.change(action)
            status = 200
        except Refusal as refusal:
            status = _refused(desk, form, refusal)

    fight = fight_at(desk, key, a, b)
    if not is_htmx(desk.request):
        return (
            _back_to_row(desk, key, fight) if status == 200 else _fight_page(desk, key, fight, form, status)
        )
    if status == 200:
        return outbox.saved(version(fight))
    # Only a conflict that the user is shown may move the row on to the newer version.
    seen = version(fight) if status == 409 else ""
    return outbox.not_saved(
        form.problem, status, seen, _way_through(desk, key, fight, desk.request.POST.dict())
    )


def _ask_if_flipped(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse | None:
    """A result that waited while its two sides were flipped is offered the other way round."""
    flipped = [fight for fight in find_round(desk.event, key).fights_of(a) if (fight.a, fight.b) == (b, a)]
    if not flipped:
        return None
    desk.check_table(flipped[0])
    mirrored = mirrored_fields(desk.request.POST.dict()) | {"flipped": "1"}
    offer = _way_through(desk, key, flipped[0], desk.request.POST.dict() | mirrored)
    text = gettext("The two sides have been flipped meanwhile.")
    return outbox.not_saved(text, 409, offer=offer and offer._replace(fields={**mirrored, **offer.fields}))


def _way_through(desk: Desk, key: RoundKey, fight: Fight, posted: dict[str, Any]) -> outbox.Offer | None:
    """The refused result over the one that now stands. Where it contradicts its score, whichever came last."""
    replacing = {"seen": version(fight)}
    candidates = [replacing, {**replacing, "score_a": "", "score_b": ""}]
    refused = ResultForm(posted)
    if refused.is_valid() and posted["result"] == BY_SCORE:
        readings = (refused.verdict_for(fight), refused.verdict_for(fight._replace(result=None)))
        candidates = [{**replacing, "result": code_of(verdict.put_on(fight))} for verdict in readings]
    for fields in candidates:
        form = ResultForm(posted | fields)
        if not form.is_valid() or (verdict := form.verdict_for(fight)) == Verdict.of(fight):
            continue
        with suppress(Refusal):
            record_result(desk.event, key, (fight.a, fight.b), verdict)
            result = say(verdict_name(desk.event, verdict.put_on(fight)))
            return outbox.Offer(gettext("Replace it with: %(result)s") % {"result": result}, fields)
    return None


def _back_to_row(desk: Desk, key: RoundKey, fight: Fight) -> HttpResponse:
    return redirect(row_url(desk, key, fight))


@at_desk(Role.SCORER)
def fight_page(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight, closed = fight_at(desk, key, a, b), desk.round(key).state == "closed"
    if closed and not desk.organises:
        raise PermissionDenied(gettext("This round is closed. Ask the organiser to correct it."))
    form = ResultForm(desk.posted, initial=ResultForm.initial_for(fight))
    if not form.is_valid():
        return _fight_page(desk, key, fight, form, desk.form_status)

    later = desk.request.POST.get("later") if closed else None
    verdict, seen = form.verdict_for(fight), form.cleaned_data["seen"]
    # The fight's own version guards its result. Undoing later rounds also relies on what they hold.
    desk.relies_on(*((topics.ROUNDS, topics.RESULTS) if later == "undo" else ()))

    def action(event: Event, undo_later: bool = later == "undo") -> Event:
        if closed:
            return correct_result(event, key, (a, b), verdict, seen, undo_later=undo_later)
        return record_result(event, key, (a, b), verdict, seen)

    try:
        if closed and not later:
            undone = action(desk.event, undo_later=True)
            return _correction_preview(desk, key, fight, verdict, action, undone)
        desk.change(action)
    except Refusal as refusal:
        status = _refused(desk, form, refusal)
        return _fight_page(desk, key, fight_at(desk, key, a, b), form, status)
    if closed:
        messages.success(desk.request, gettext("The result was corrected."))
    return _back_to_row(desk, key, fight_at(desk, key, a, b))


def _correction_preview(
    desk: Desk, key: RoundKey, fight: Fight, verdict: Verdict, action: Action, undone: Event
) -> HttpResponse:
    event = desk.event
    keys = [each for each, _ in event.all_rounds()]
    context: dict[str, Any] = {
        "before": verdict_name(event, fight),
        "after": verdict_name(event, verdict.put_on(fight)),
        "if_undone": side_effects(event, undone),
        "later_rounds": [round_name(event, each) for each in keys[keys.index(key) + 1 :]],
        "fields": carried_fields(desk.request.POST),
        "line": entry_line(event, fight, desk.round_url(key)),
        "back": desk.round_url(key),
    }
    try:
        context["changes"] = table_changes(desk.snapshot.table, action(event))
    except Refusal as refusal:
        context["must_undo"] = refusal.message
    return desk.render("manage/correction.html", context)


def _fight_page(desk: Desk, key: RoundKey, fight: Fight, form: ResultForm, status: int) -> HttpResponse:
    event = desk.event
    a, b = event.label[fight.a], event.label[fight.b]
    won, by_forfeit = gettext("%(name)s won"), gettext("%(name)s won by forfeit")
    closed = desk.round(key).state == "closed"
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
        "name": say(round_name(event, key, fight)),
        "where": where_text(event, fight.table),
        "line": entry_line(event, fight, desk.round_url(key)),
        "options": entry_options(event, key),
        "form": form,
        "seen": form.data.get("seen", "") if status == 422 else version(fight),
        "choices": {code: label for code, label in choices.items() if label},
        "closed": closed,
        "is_draft": desk.round(key).state == "draft",
        "attendance": [attendance_card(event, team) for team in (fight.a, fight.b) if desk.organises],
    }
    return desk.render("manage/fight.html", context, status)
