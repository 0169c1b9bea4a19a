"""The page of a round, where results are entered."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine.actions import progress
from tournaments.engine.actions.edits import round_findings, waiting_teams
from tournaments.engine.next_round import next_key
from tournaments.engine.tournament import Fight, Round, RoundKey
from tournaments.engine.wording.messages import Refusal, first_few
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import area_of
from tournaments.presenters.attendance import play_choices
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.fights import area_links, bye_lines
from tournaments.presenters.standings import standings_lines
from tournaments.presenters.text import key_text, say
from tournaments.services.reports import reports_by_fight
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import chosen_fights, paged, searched, whole_number

FIGHTS_PER_PAGE = 50
STANDINGS_BESIDE = 16
_TABLES_LINKED = 4
_WAITING_SHOWN = 4
_NAMES_SHOWN = 40


def home_url(manage: ManageVisit) -> str:
    key = manage.state.current
    return manage.round_url(key) if key else manage.url("teams/")


def row_url(manage: ManageVisit, key: RoundKey, fight: Fight) -> str:
    page = _own_fights(manage, manage.round(key)).fights.index(fight) // FIGHTS_PER_PAGE + 1
    return f"{manage.round_url(key)}?page={page}#fight-{fight.a}-{fight.b}"


def _own_fights(manage: ManageVisit, round_: Round) -> Round:
    """The round as far as a scorer's links reach."""
    areas = manage.areas
    if areas is None:
        return round_
    own = [fight for fight in round_.fights if area_of(manage.state, fight.table) in areas]
    return round_._replace(fights=tuple(own), byes=())


@manage_view(Role.SCORER, "GET")
def manage_home(manage: ManageVisit) -> HttpResponse:
    key = manage.state.current
    if not manage.organises and not (key and manage.round(key).state == "open"):
        return manage.render("manage/waiting.html", {})
    area = whole_number(manage.request.GET.get("area"))
    return redirect(home_url(manage) + (f"?area={area}" if area else ""))


@manage_view(Role.SCORER, "GET")
def round_page(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    request, state = manage.request, manage.state
    area = whole_number(request.GET.get("area"))
    whole = state.find_round(key)
    if whole is None or (not manage.organises and whole.state != "open"):
        return redirect(manage.url(f"?area={area}" if area else ""))

    round_ = _own_fights(manage, whole)
    fights = chosen_fights(request, manage.snapshot, round_, area)
    if request.GET.get("show") == "open":
        fights = [fight for fight in fights if fight.result is None]
    page = paged(request, fights, FIGHTS_PER_PAGE)
    reports = reports_by_fight(manage.tournament) if round_.state == "open" else {}
    missing = round_.missing
    disputed = [fight for fight in missing if len(reports.get((fight.a, fight.b), ())) > 1]
    with_byes = not area and not page.has_next()
    areas = [each for each in area_links(state) if manage.areas is None or each["number"] in manage.areas]
    round_url = manage.round_url(key)
    context = {
        "tab": "round",
        "key": key,
        "name": say(round_name(state, key)),
        "round": round_,
        "is_current": key == state.current,
        "page": page,
        "lines": [entry_line(state, fight, round_url, reports.get((fight.a, fight.b))) for fight in page],
        "byes": bye_lines(state, round_, searched(request, manage.snapshot))[-100:] if with_byes else [],
        "options": entry_options(state, key),
        "missing": len(missing),
        "done": len(round_.fights) - len(missing),
        "missing_tables": _table_links(manage, key, missing[:_TABLES_LINKED], page),
        "disputes": _table_links(manage, key, disputed[:_NAMES_SHOWN], page),
        "area": area,
        "areas": areas if manage.areas is None or len(areas) > 1 else [],
        "standings": standings_lines(state, manage.snapshot.standings.rows[:STANDINGS_BESIDE]),
    }
    if manage.organises and key == state.current:
        context |= _next_steps(manage, key, round_) | _outside_the_round(manage, key, round_)
    return manage.render("manage/round.html", context)


def _table_links(
    manage: ManageVisit, key: RoundKey, fights: Sequence[Fight], shown: Sequence[Fight]
) -> dict[str, str]:
    """Each table's number, and the address that scrolls to its row."""
    return {
        str(fight.table): f"#fight-{fight.a}-{fight.b}" if fight in shown else row_url(manage, key, fight)
        for fight in fights
    }


def _next_steps(manage: ManageVisit, key: RoundKey, round_: Round) -> dict[str, Any]:
    state, standings = manage.state, manage.snapshot.standings
    if round_.state == "draft":
        warnings = [finding.message for finding in round_findings(state, key) if finding.is_warning]
        try:
            progress.check_draft(state, round_)
        except Refusal as refusal:
            return {"warnings": first_few([*warnings]), "blocker": refusal.message}
        return {"warnings": first_few([*warnings])}
    due = next_key(standings)
    return {
        "due": due and {"path": key_text(due), "name": say(round_name(state, due)), "stage": due.stage},
        "ties": [first_few([state.label[team] for team in group]) for group in standings.critical_ties],
    }


def _outside_the_round(manage: ManageVisit, key: RoundKey, round_: Round) -> dict[str, Any]:
    """Those who wait for an opponent, with what can be done for each, and links to all others without a row."""
    state, wanted = manage.state, searched(manage.request, manage.snapshot)
    waiting = []
    if key.stage == "rounds" and round_.state != "closed":
        settled = {bye.team for bye in round_.byes if not bye.is_left_over}
        waiting = [team for team in waiting_teams(state, round_) if team not in settled][:_WAITING_SHOWN]
    with_a_row = {*round_.teams, *waiting}
    others = [
        team for team in state.teams if team.id not in with_a_row and (wanted is None or team.id in wanted)
    ]
    others.sort(key=lambda team: not team.withdrawn)
    return {
        "waiting": [
            {"id": str(team), "name": state.label[team], "play_choices": play_choices(state, round_, team)}
            for team in waiting
        ],
        "outside": [
            {"id": str(team.id), "name": state.label[team.id], "withdrawn": team.withdrawn}
            for team in others[:_NAMES_SHOWN]
        ],
        "more_outside": max(0, len(others) - _NAMES_SHOWN),
    }
