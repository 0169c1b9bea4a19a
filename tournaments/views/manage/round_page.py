"""The page of a round, where results are entered."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine.actions import progress
from tournaments.engine.actions.edits import round_findings, waiting_teams
from tournaments.engine.stages.next_round import next_key
from tournaments.engine.tournament import Fight, Round, RoundKey
from tournaments.engine.wording.messages import Refusal, first_few
from tournaments.engine.wording.vocabulary import area_of, round_name
from tournaments.presenters.attendance import play_choices
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import area_links, bye_lines
from tournaments.presenters.standings import standings_lines
from tournaments.presenters.text import key_text, say
from tournaments.services.reports import reports_by_fight
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.common import chosen_fights, paged, searched, whole_number

FIGHTS_PER_PAGE = 50
STANDINGS_BESIDE = 16
_TABLES_LINKED = 4
_WAITING_SHOWN = 4
_NAMES_SHOWN = 40


def home_url(desk: Desk) -> str:
    key = desk.event.current
    return desk.round_url(key) if key else desk.url("teams/")


def row_url(desk: Desk, key: RoundKey, fight: Fight) -> str:
    page = _own_fights(desk, desk.round(key)).fights.index(fight) // FIGHTS_PER_PAGE + 1
    return f"{desk.round_url(key)}?page={page}#fight-{fight.a}-{fight.b}"


def _own_fights(desk: Desk, round_: Round) -> Round:
    """The round as far as a scorer's links reach."""
    areas = desk.areas
    if areas is None:
        return round_
    own = [fight for fight in round_.fights if area_of(desk.event, fight.table) in areas]
    return round_._replace(fights=tuple(own), byes=())


@at_desk(Role.SCORER, "GET")
def desk_home(desk: Desk) -> HttpResponse:
    key = desk.event.current
    if not desk.organises and not (key and desk.round(key).state == "open"):
        return desk.render("manage/waiting.html", {})
    area = whole_number(desk.request.GET.get("area"))
    return redirect(home_url(desk) + (f"?area={area}" if area else ""))


@at_desk(Role.SCORER, "GET")
def round_page(desk: Desk, key: RoundKey) -> HttpResponse:
    request, event = desk.request, desk.event
    area = whole_number(request.GET.get("area"))
    whole = event.find_round(key)
    if whole is None or (not desk.organises and whole.state != "open"):
        return redirect(desk.url(f"?area={area}" if area else ""))

    round_ = _own_fights(desk, whole)
    fights = chosen_fights(request, desk.snapshot, round_, area)
    if request.GET.get("show") == "open":
        fights = [fight for fight in fights if fight.result is None]
    page = paged(request, fights, FIGHTS_PER_PAGE)
    reports = reports_by_fight(desk.tournament) if round_.state == "open" else {}
    missing = round_.missing
    disputed = [fight for fight in missing if len(reports.get((fight.a, fight.b), ())) > 1]
    with_byes = not area and not page.has_next()
    areas = [each for each in area_links(event) if desk.areas is None or each["number"] in desk.areas]
    round_url = desk.round_url(key)
    context = {
        "tab": "round",
        "key": key,
        "name": say(round_name(event, key)),
        "round": round_,
        "is_current": key == event.current,
        "page": page,
        "lines": [entry_line(event, fight, round_url, reports.get((fight.a, fight.b))) for fight in page],
        "byes": bye_lines(event, round_, searched(request, desk.snapshot))[-100:] if with_byes else [],
        "options": entry_options(event, key),
        "missing": len(missing),
        "done": len(round_.fights) - len(missing),
        "missing_tables": _table_links(desk, key, missing[:_TABLES_LINKED], page),
        "disputes": _table_links(desk, key, disputed[:_NAMES_SHOWN], page),
        "area": area,
        "areas": areas if desk.areas is None or len(areas) > 1 else [],
        "standings": standings_lines(event, desk.snapshot.table.rows[:STANDINGS_BESIDE]),
    }
    if desk.organises and key == event.current:
        context |= _next_steps(desk, key, round_) | _outside_the_round(desk, key, round_)
    return desk.render("manage/round.html", context)


def _table_links(
    desk: Desk, key: RoundKey, fights: Sequence[Fight], shown: Sequence[Fight]
) -> dict[str, str]:
    """Each table's number, and the address that scrolls to its row."""
    return {
        str(fight.table): f"#fight-{fight.a}-{fight.b}" if fight in shown else row_url(desk, key, fight)
        for fight in fights
    }


def _next_steps(desk: Desk, key: RoundKey, round_: Round) -> dict[str, Any]:
    event, table = desk.event, desk.snapshot.table
    if round_.state == "draft":
        warnings = [finding.message for finding in round_findings(event, key) if finding.is_warning]
        try:
            progress.check_draft(event, round_)
        except Refusal as refusal:
            return {"warnings": first_few([*warnings]), "blocker": refusal.message}
        return {"warnings": first_few([*warnings])}
    due = next_key(table)
    return {
        "due": due and {"path": key_text(due), "name": say(round_name(event, due)), "stage": due.stage},
        "ties": [first_few([event.label[team] for team in group]) for group in table.critical_ties],
    }


def _outside_the_round(desk: Desk, key: RoundKey, round_: Round) -> dict[str, Any]:
    """Those who wait for an opponent, with what can be done for each, and links to all others without a row."""
    event, wanted = desk.event, searched(desk.request, desk.snapshot)
    waiting = []
    if key.stage == "rounds" and round_.state != "closed":
        settled = {bye.team for bye in round_.byes if not bye.is_left_over}
        waiting = [team for team in waiting_teams(event, round_) if team not in settled][:_WAITING_SHOWN]
    with_a_row = {*round_.teams, *waiting}
    others = [
        team for team in event.teams if team.id not in with_a_row and (wanted is None or team.id in wanted)
    ]
    others.sort(key=lambda team: not team.withdrawn)
    return {
        "waiting": [
            {"id": str(team), "name": event.label[team], "play_choices": play_choices(event, round_, team)}
            for team in waiting
        ],
        "outside": [
            {"id": str(team.id), "name": event.label[team.id], "withdrawn": team.withdrawn}
            for team in others[:_NAMES_SHOWN]
        ],
        "more_outside": max(0, len(others) - _NAMES_SHOWN),
    }
