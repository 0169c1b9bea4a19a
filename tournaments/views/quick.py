"""Pairing without an account. The whole event travels in the form, and the server keeps none of it."""

import time
from dataclasses import replace
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.engine import limits
from tournaments.engine.actions import progress
from tournaments.engine.actions.entries import add_teams
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.dutch import NoLegalRound
from tournaments.engine.event import Event, Fight, RoundKey
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.next_round import next_key
from tournaments.engine.notes import with_notes
from tournaments.engine.rules import PRESETS, automatic_rounds
from tournaments.engine.validation import check_event
from tournaments.engine.verdicts import Verdict, check_verdict
from tournaments.engine.words import round_name
from tournaments.formats.document import read_document, write_document
from tournaments.formats.result_lines import read_result_lines
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.quick import QuickForm
from tournaments.forms.results import verdict_from_code
from tournaments.forms.rules import with_seed
from tournaments.presenters.entry import entry_options
from tournaments.presenters.fights import bye_lines, fight_line
from tournaments.presenters.standings import standings_table
from tournaments.presenters.text import say, status, words
from tournaments.selectors.snapshots import Snapshot
from tournaments.services.tournaments import create_tournament
from tournaments.views.common import attachment, signed_in
from tournaments.views.htmx import go_to
from tournaments.views.throttle import QUICK_MILLISECONDS

_LEAST_COST = 50  # milliseconds, so that even the cheapest request counts


@never_cache
def quick(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "quick/page.html", {"form": QuickForm()})
    if QUICK_MILLISECONDS.is_spent(request):
        return QUICK_MILLISECONDS.refusal(request)
    started = time.thread_time()
    try:
        return _running(request) if request.POST.get("document") else _setting_up(request)
    finally:
        QUICK_MILLISECONDS.count(request, cost=max(_LEAST_COST, int(1000 * (time.thread_time() - started))))


def _check_size(text: str) -> None:
    if len(text) > limits.MAX_QUICK_TEXT:
        raise _too_much()


def _too_much() -> Refusal:
    return Refusal(
        gettext_noop(
            "This page takes %(teams)s players and %(rounds)s rounds at most. Sign in for a larger event."
        ),
        teams=limits.MAX_QUICK_TEAMS,
        rounds=limits.MAX_QUICK_ROUNDS,
    )


def _within_limits(event: Event) -> Event:
    if len(event.teams) > limits.MAX_QUICK_TEAMS or event.planned_rounds > limits.MAX_QUICK_ROUNDS:
        raise _too_much()
    return event


def _setting_up(request: HttpRequest) -> HttpResponse:
    posted = request.POST
    try:
        _check_size(posted.get("names", "") + posted.get("results", ""))
    except Refusal as refusal:
        return render(
            request, "quick/page.html", {"form": QuickForm(), "trouble": refusal.message}, status=422
        )
    if posted.get("do") != "start":
        return render(request, "quick/page.html", {"form": QuickForm(initial=posted.dict())})
    form = QuickForm(posted)
    if form.is_valid():
        with refusals_shown_on(form):
            return _page(request, _first_event(form.cleaned_data))
    return render(request, "quick/page.html", {"form": form}, status=422)


def _first_event(data: dict[str, Any]) -> Event:
    name = f"{gettext('Club night')} {timezone.now():%Y-%m-%d}"
    rules = with_seed(replace(PRESETS[data["preset"]], rounds=data["rounds"]))
    event = _within_limits(add_teams(Event(name, rules), data["names"]))
    if not data["results"].strip():
        return progress.pair_round(event, RoundKey("rounds", 1))
    event = read_result_lines(data["results"], event)
    played = len(event.rounds)
    event = _within_limits(replace(event, fixed_rounds=max(automatic_rounds(len(event.teams)), played + 1)))
    check_event(event)
    event = with_notes(event)
    return event if event.rounds[-1].missing else _next(event, RoundKey("rounds", played))


def _next(event: Event, key: RoundKey) -> Event:
    is_open = find_round(event, key).state == "open"
    step = progress.close_round if is_open else progress.pair_round
    due = key if is_open else RoundKey("rounds", len(event.rounds) + 1)
    try:
        return step(event, due)
    except NoLegalRound:
        # Each of its pairings says that it follows the general rules.
        return step(event, due, general_rules=True)


def _with_ticked(event: Event, key: RoundKey, posted: QueryDict) -> Event:
    def ticked(fight: Fight) -> Fight:
        verdict = verdict_from_code(posted.get(f"result-{fight.table}", ""))
        if verdict is None or (verdict == Verdict(fight.result) and event.rules.scoring != "games"):
            return fight
        check_verdict(verdict, event.rules, key.stage)
        return verdict.put_on(fight)

    round_ = find_round(event, key)
    if round_.state != "open":
        return event
    return event.with_round(key, round_._replace(fights=tuple(map(ticked, round_.fights))))


def _running(request: HttpRequest) -> HttpResponse:
    posted, command = request.POST, request.POST.get("do")
    try:
        _check_size(posted["document"])
        event = _within_limits(read_document(posted["document"].encode()))
        key = event.current or RoundKey("rounds", 1)
        event = _with_ticked(event, key, posted)
    except Refusal as refusal:
        return render(
            request, "quick/page.html", {"form": QuickForm(), "trouble": refusal.message}, status=422
        )
    try:
        if command == "download":
            return attachment(write_document(event), "application/json", event.name, "tournament.json")
        if command == "keep":
            return _keep(request, event)
        if command == "next":
            event = _next(event, key)
        elif command == "more":
            longer = change_rules(event, replace(event.rules, rounds=len(event.rounds) + 1))
            event = _next(_within_limits(longer), key)
        elif command == "undo":
            event = progress.undo_round(event, key)
    except Refusal as refusal:
        return _page(request, event, say(refusal.message))
    return _page(request, event)


def _keep(request: HttpRequest, event: Event) -> HttpResponse:
    if not request.user.is_authenticated:
        return go_to(request, redirect_to_login(request.path).url)
    user = signed_in(request)
    return go_to(request, create_tournament(event, user, user.username).manage_url)


def _as_pasted(event: Event) -> str:
    teams = sorted(event.teams, key=lambda team: team.id)
    if not any(team.club or team.members for team in teams):
        return "\n".join(f"{team.name} {team.rating or ''}".strip() for team in teams)
    rows = [f"{team.name}\t{team.club}\t{team.rating or ''}\t{' / '.join(team.members)}" for team in teams]
    return "\n".join(
        [f"{'Team' if any(team.members for team in teams) else 'Name'}\tClub\tRating\tMembers", *rows]
    )


def _page(request: HttpRequest, event: Event, trouble: str = "") -> HttpResponse:
    key, snapshot = event.current, Snapshot(event)
    if key is None:
        initial = {"names": _as_pasted(event), "preset": event.rules.preset, "rounds": event.rules.rounds}
        return render(request, "quick/page.html", {"form": QuickForm(initial=initial)})
    round_, due = find_round(event, key), next_key(snapshot.table)
    context = {
        "event": event,
        "document": write_document(event).decode().strip(),
        "trouble": trouble,
        "words": words(event),
        "status": status(snapshot, event),
        "name": say(round_name(event, key)),
        "round": round_,
        "missing": len(round_.missing),
        "more_to_come": due is not None,
        "lines": [fight_line(event, fight) for fight in round_.fights],
        "byes": bye_lines(event, round_),
        "options": entry_options(event, key),
        "table": standings_table(event, snapshot.table.rows),
    }
    return render(request, "quick/page.html", context, status=422 if trouble else 200)
