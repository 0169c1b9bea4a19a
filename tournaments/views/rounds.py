"""The round page, and moving from round to round."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext

from tournaments.engine.actions import attendance, progress
from tournaments.engine.actions.edits import round_findings, waiting_teams
from tournaments.engine.dutch import NoLegalRound
from tournaments.engine.event import Event, Round, RoundKey
from tournaments.engine.messages import Conflict, Refusal, first_few
from tournaments.engine.next_round import next_key
from tournaments.engine.words import round_name
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import area_links, bye_lines
from tournaments.presenters.standings import standings_lines
from tournaments.presenters.text import key_text, say
from tournaments.services.reports import reports_by_fight
from tournaments.services.tournaments import run_clock
from tournaments.views.common import chosen_fights, paged, searched, whole_number
from tournaments.views.desk import Desk, Role, at_desk

FIGHTS_PER_PAGE = 50
STANDINGS_BESIDE = 16


def _home_url(desk: Desk) -> str:
    key = desk.event.current
    return desk.round_url(key) if key else desk.url("teams/")


@at_desk(Role.SCORER, "GET")
def desk_home(desk: Desk) -> HttpResponse:
    key = desk.event.current
    if desk.organises or (key and desk.round(key).state == "open"):
        return redirect(_home_url(desk))
    return desk.render("desk/waiting.html", {})


@at_desk(Role.SCORER, "GET")
def round_page(desk: Desk, key: RoundKey) -> HttpResponse:
    request, event = desk.request, desk.event
    round_ = event.find_round(key)
    if round_ is None or (not desk.organises and round_.state != "open"):
        return redirect(desk.url())
    area = (desk.link and desk.link.area) or whole_number(request.GET.get("area"))
    fights = chosen_fights(request, desk.snapshot, round_, area)
    if request.GET.get("show") == "open":
        fights = [fight for fight in fights if fight.result is None]
    page = paged(request, fights, FIGHTS_PER_PAGE)
    reports = reports_by_fight(desk.tournament) if round_.state == "open" else {}
    missing = round_.missing
    with_byes = not area and not page.has_next()
    context = {
        "tab": "round",
        "key": key,
        "name": say(round_name(event, key)),
        "round": round_,
        "is_current": key == event.current,
        "page": page,
        "lines": [
            entry_line(event, fight, desk.round_url(key), reports.get((fight.a, fight.b))) for fight in page
        ],
        "byes": bye_lines(event, round_, searched(request, desk.snapshot))[-100:] if with_byes else [],
        "options": entry_options(event, key),
        "missing": len(missing),
        "done": len(round_.fights) - len(missing),
        "missing_tables": [str(fight.table) for fight in missing[:4]],
        "disputes": [str(fight.table) for fight in missing if len(reports.get((fight.a, fight.b), ())) > 1],
        "area": area,
        "areas": [] if desk.link and desk.link.area else area_links(event),
        "standings": standings_lines(event, desk.snapshot.table.rows[:STANDINGS_BESIDE]),
    }
    return desk.render(
        "desk/round.html", context | (_next_steps(desk, key, round_) if desk.organises else {})
    )


def _next_steps(desk: Desk, key: RoundKey, round_: Round) -> dict[str, Any]:
    event, table = desk.event, desk.snapshot.table
    if key != event.current:
        return {}
    if round_.state == "draft":
        warnings = [finding.message for finding in round_findings(event, key) if finding.is_warning]
        try:
            progress.check_draft(event, round_)
        except Refusal as refusal:
            return {"warnings": first_few([*warnings]), "blocker": refusal.message}
        return {"warnings": first_few([*warnings])}
    placed = set(round_.teams)
    late = (
        [team for team in waiting_teams(event, round_) if team not in placed] if key.stage == "rounds" else []
    )
    due = next_key(table)
    return {
        "due": due and {"path": key_text(due), "name": say(round_name(event, due)), "stage": due.stage},
        "ties": [first_few([event.team[team].name for team in group]) for group in table.critical_ties],
        "latecomers": [event.team[team] for team in late[:8]] if round_.state == "open" else [],
    }


def _confirm(desk: Desk, title: str, lines: list[str], button: str, **fields: str) -> HttpResponse:
    fields = {**{name: "1" for name in ("confirm", "general") if name in desk.request.POST}, **fields}
    return desk.render(
        "desk/confirm.html", {"title": title, "lines": lines, "button": button, "fields": fields}
    )


def _advance(desk: Desk, step: Callable[[Event, bool], Event]) -> HttpResponse:
    general_rules = "general" in desk.request.POST
    try:
        desk.change(lambda event: step(event, general_rules))
    except NoLegalRound as refusal:
        offer = gettext(
            "You can take the best round under the general rules instead. Its pairings will be marked as such."
        )
        title = gettext("FIDE’s rules allow no pairing")
        return _confirm(
            desk, title, [say(refusal.message), offer], gettext("Pair by the general rules"), general="1"
        )
    return redirect(_home_url(desk))


def _ask_about_absent(desk: Desk) -> HttpResponse | None:
    absent = progress.not_checked_in(desk.event)
    if not absent or "confirm" in desk.request.POST:
        return None
    lines = [
        say(first_few([team.name for team in absent], 40)),
        gettext("They are marked as withdrawn. Check them in when they arrive, and they are paired again."),
    ]
    title = ngettext("%(count)s has not checked in", "%(count)s have not checked in", len(absent))
    return _confirm(desk, title % {"count": len(absent)}, lines, gettext("Pair without them"), confirm="1")


@at_desk(Role.ORGANISER, "POST")
def pair(desk: Desk, key: RoundKey) -> HttpResponse:
    if desk.event.find_round(key):
        return redirect(_home_url(desk))
    if question := _ask_about_absent(desk):
        return question
    return _advance(
        desk,
        lambda event, general: progress.pair_round(
            attendance.leave_out_absent(event), key, general_rules=general
        ),
    )


@at_desk(Role.ORGANISER, "POST")
def close(desk: Desk, key: RoundKey) -> HttpResponse:
    try:
        return _advance(desk, lambda event, general: progress.close_round(event, key, general_rules=general))
    except Conflict as refusal:
        messages.info(desk.request, say(refusal.message))
        return redirect(desk.url())


@at_desk(Role.ORGANISER, "POST")
def publish(desk: Desk, key: RoundKey) -> HttpResponse:
    if question := _ask_about_absent(desk):
        return question
    # Leaving people out changes the draft, which the organiser should then see before anyone else does.
    leaves_out = bool(progress.not_checked_in(desk.event))
    desk.change(
        attendance.leave_out_absent if leaves_out else lambda event: progress.publish_round(event, key)
    )
    return redirect(_home_url(desk))


@at_desk(Role.ORGANISER, "POST")
def pair_again(desk: Desk, key: RoundKey) -> HttpResponse:
    return _advance(desk, lambda event, general: progress.pair_draft_again(event, key, general_rules=general))


@at_desk(Role.ORGANISER)
def undo(desk: Desk, key: RoundKey) -> HttpResponse:
    name = say(round_name(desk.event, key))
    if desk.request.method == "POST":
        desk.change(lambda event: progress.undo_round(event, key))
        messages.success(desk.request, gettext("%(round)s was undone.") % {"round": name})
        return redirect(_home_url(desk))
    round_ = desk.round(key)
    counts = {"pairings": len(round_.fights), "results": len(round_.fights) - len(round_.missing)}
    lines = [
        gettext(
            "This takes away its pairings (%(pairings)s) and results (%(results)s), and opens the round before it again."
        )
        % counts,
        gettext("You can restore it from the history."),
    ]
    return _confirm(desk, gettext("Undo: %(round)s") % {"round": name}, lines, gettext("Undo this round"))


@at_desk(Role.ORGANISER)
def share_places(desk: Desk) -> HttpResponse:
    if desk.request.method == "POST":
        desk.change(progress.share_places)
        return redirect(_home_url(desk))
    event = desk.event
    lines = [
        say(first_few([event.team[team].name for team in group]))
        for group in desk.snapshot.table.critical_ties
    ]
    lines.append(
        gettext(
            "They share their place with no further play-off. On the line of a top cut, the better seed goes on."
        )
    )
    return _confirm(desk, gettext("Share the places"), lines, gettext("Share the places"))


@at_desk(Role.ORGANISER, "POST")
def clock(desk: Desk) -> HttpResponse:
    command, posted = desk.request.POST.get("command", ""), desk.request.POST
    run_clock(desk.tournament, desk.actor, command, whole_number(posted.get("minutes", "5")) or 0)
    return redirect(_home_url(desk))
