"""Entering a result on its row, and the page of one fight."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import correct_result, record_result
from tournaments.engine.event import Event, Fight, RoundKey
from tournaments.engine.messages import Refusal
from tournaments.engine.verdicts import verdict_name, version
from tournaments.engine.words import round_name
from tournaments.forms.results import ResultForm
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import where_text
from tournaments.presenters.standings import table_changes
from tournaments.presenters.text import say
from tournaments.services.changes import Action
from tournaments.views.desk import Desk, Role, at_desk
from tournaments.views.errors import status_of
from tournaments.views.htmx import is_htmx
from tournaments.views.rounds import FIGHTS_PER_PAGE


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
    fight_at(desk, key, a, b)
    form, status = ResultForm(desk.request.POST), 422
    if form.is_valid():
        try:
            desk.change(
                lambda event: record_result(event, key, (a, b), form.verdict, form.cleaned_data["seen"])
            )
            status = 200
        except Refusal as refusal:
            status = _refused(desk, form, refusal)
    fight = fight_at(desk, key, a, b)
    if not is_htmx(desk.request):
        if status == 200:
            return _back_to_row(desk, key, fight)
        return _fight_page(desk, key, fight, form, status)

    line = entry_line(desk.event, fight, desk.round_url(key))
    if status != 200:
        line |= {
            "problem": form.problem,
            **{name: form.data.get(name, "") for name in ("score_a", "score_b")},
        }
        if status == 409:
            line["insist"] = {
                "code": form.data["result"],
                "name": say(verdict_name(desk.event, form.verdict.put_on(fight))),
            }
        else:
            # Only a conflict that the user has been shown may move the form on to the newer version.
            line["version"] = form.data.get("seen", "")
    context = {"line": line, "options": entry_options(desk.event, key)}
    return desk.render_part("desk/_entry.html", context, status)


def _back_to_row(desk: Desk, key: RoundKey, fight: Fight) -> HttpResponse:
    page = 1 if desk.link and desk.link.area else desk.round(key).fights.index(fight) // FIGHTS_PER_PAGE + 1
    return redirect(f"{desk.round_url(key)}?page={page}#fight-{fight.a}-{fight.b}")


@at_desk(Role.SCORER)
def fight_page(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight, closed = fight_at(desk, key, a, b), desk.round(key).state == "closed"
    if closed and not desk.organises:
        raise PermissionDenied(gettext("This round is closed. Ask the organiser to correct it."))
    form = ResultForm(desk.posted, initial=ResultForm.initial_for(fight))
    if not form.is_valid():
        return _fight_page(desk, key, fight, form, desk.form_status)

    later = desk.request.POST.get("later") if closed else None
    verdict, seen = form.verdict, form.cleaned_data["seen"]

    def action(event: Event, undo_later: bool = later == "undo") -> Event:
        if closed:
            return correct_result(event, key, (a, b), verdict, seen, undo_later=undo_later)
        return record_result(event, key, (a, b), verdict, seen)

    try:
        if closed and not later:
            action(desk.event, undo_later=True)
            return _correction_preview(desk, key, fight, form, action)
        desk.change(action)
    except Refusal as refusal:
        status = _refused(desk, form, refusal)
        return _fight_page(desk, key, fight_at(desk, key, a, b), form, status)
    if closed:
        messages.success(desk.request, gettext("The result was corrected."))
    return _back_to_row(desk, key, fight_at(desk, key, a, b))


def _correction_preview(
    desk: Desk, key: RoundKey, fight: Fight, form: ResultForm, action: Action
) -> HttpResponse:
    event = desk.event
    keys = [each for each, _ in event.all_rounds()]
    context: dict[str, Any] = {
        "before": verdict_name(event, fight),
        "after": verdict_name(event, form.verdict.put_on(fight)),
        "later_rounds": [round_name(event, each) for each in keys[keys.index(key) + 1 :]],
        "fields": {name: form.data.get(name, "") for name in form.fields},
        "line": entry_line(event, fight, desk.round_url(key)),
        "back": desk.round_url(key),
    }
    try:
        context["changes"] = table_changes(desk.snapshot.table, action(event))
    except Refusal as refusal:
        context["must_undo"] = refusal.message
    return desk.render("desk/correction.html", context)


def _fight_page(desk: Desk, key: RoundKey, fight: Fight, form: ResultForm, status: int) -> HttpResponse:
    event = desk.event
    a, b = event.team[fight.a].name, event.team[fight.b].name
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
    form.fields["score_a"].label, form.fields["score_b"].label = a, b
    context = {
        "tab": "round",
        "name": say(round_name(event, key)),
        "where": where_text(event, fight.table),
        "line": entry_line(event, fight, desk.round_url(key)),
        "options": entry_options(event, key),
        "form": form,
        "seen": form.data.get("seen", "") if status == 422 else version(fight),
        "choices": {code: label for code, label in choices.items() if label},
        "closed": closed,
    }
    return desk.render("desk/fight.html", context, status)
