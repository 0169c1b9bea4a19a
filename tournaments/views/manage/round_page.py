"""The page of a round, where results are entered."""

from collections.abc import Sequence

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Fight, Round, RoundKey
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import area_of
from tournaments.forms.buttons import whole_number
from tournaments.presenters.fights import (
    AreaLink,
    ByeLine,
    area_links,
    bye_lines,
    fight_id,
    link_to_public_pages,
)
from tournaments.presenters.next_steps import next_steps, outside_the_round
from tournaments.presenters.result_rows import result_options, result_row
from tournaments.presenters.standings import standings_lines
from tournaments.presenters.text import say
from tournaments.selectors.reports import reports_by_fight
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import chosen_fights, paged, searched

FIGHTS_PER_PAGE = 50
STANDINGS_BESIDE = 16
_MISSING_LINKED = 4
_DISPUTES_LINKED = 40
_BYES_SHOWN = 100


def home_url(manage: ManageVisit) -> str:
    key = manage.state.current
    return manage.reverse("round", key) if key else manage.reverse("teams")


def row_url(manage: ManageVisit, key: RoundKey, fight: Fight) -> str:
    fights = _own_fights(manage, manage.round(key)).fights
    page = fights.index(fight) // FIGHTS_PER_PAGE + 1
    return f"{manage.reverse('round', key)}?page={page}{_row_anchor(fight)}"


def _row_anchor(fight: Fight) -> str:
    return f"#fight-{fight_id(fight)}"


def _chosen_area(manage: ManageVisit) -> int | None:
    return whole_number(manage.request.GET.get("area"))


def _redirect_keeping_area(manage: ManageVisit, url: str) -> HttpResponse:
    area = _chosen_area(manage)
    return redirect(f"{url}?area={area}" if area else url)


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
    is_running = key is not None and manage.round(key).state == "open"
    if not manage.organises and not is_running:
        return manage.render("manage/waiting.html", {})
    return _redirect_keeping_area(manage, home_url(manage))


@manage_view(Role.SCORER, "GET")
def round_page(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    state = manage.state
    whole = state.find_round(key)
    if whole is None or (not manage.organises and whole.state != "open"):
        return _redirect_keeping_area(manage, manage.reverse("home"))

    round_ = _own_fights(manage, whole)
    page = _page_of_fights(manage, round_)
    reports = reports_by_fight(manage.tournament) if round_.state == "open" else {}
    missing = round_.missing
    disputed = [fight for fight in missing if len(reports.get((fight.a, fight.b), ())) > 1]
    round_url = manage.reverse("round", key)
    rows = [result_row(state, fight, round_url, reports.get((fight.a, fight.b))) for fight in page]
    link_to_public_pages(rows, manage.tournament.slug, key)
    context: dict[str, object] = {
        "tab": "round",
        "key": key,
        "name": say(round_name(state, key)),
        "round": round_,
        "is_current": key == state.current,
        "is_editable": stage_of(key).allows_edits and round_.state != "closed",
        "page": page,
        "lines": rows,
        "byes": _byes(manage, round_, page),
        "options": result_options(state, key),
        "missing": len(missing),
        "done": len(round_.fights) - len(missing),
        "missing_tables": _table_links(manage, key, missing[:_MISSING_LINKED], page),
        "disputes": _table_links(manage, key, disputed[:_DISPUTES_LINKED], page),
        "area": _chosen_area(manage),
        "areas": _areas_to_choose_from(manage),
        "standings": standings_lines(state, manage.snapshot.standings.rows[:STANDINGS_BESIDE]),
    }
    if manage.organises and key == state.current:
        context.update(next_steps(state, manage.snapshot.standings, key, round_))
        context.update(outside_the_round(state, key, round_, searched(manage.request, manage.snapshot)))
    return manage.render("manage/round.html", context)


def _page_of_fights(manage: ManageVisit, round_: Round) -> Page[Fight]:
    fights = chosen_fights(manage.request, manage.snapshot, round_, _chosen_area(manage))
    if manage.request.GET.get("show") == "open":
        fights = [fight for fight in fights if fight.result is None]
    return paged(manage.request, fights, FIGHTS_PER_PAGE)


def _byes(manage: ManageVisit, round_: Round, page: Page[Fight]) -> list[ByeLine]:
    """They follow the last fight, and belong to no area."""
    if _chosen_area(manage) or page.has_next():
        return []
    wanted = searched(manage.request, manage.snapshot)
    return bye_lines(manage.state, round_, wanted)[-_BYES_SHOWN:]


def _areas_to_choose_from(manage: ManageVisit) -> list[AreaLink]:
    links = area_links(manage.state)
    if manage.areas is None:
        return links
    own = [link for link in links if link["number"] in manage.areas]
    return own if len(own) > 1 else []


def _table_links(
    manage: ManageVisit, key: RoundKey, fights: Sequence[Fight], shown: Sequence[Fight]
) -> dict[str, str]:
    """Each table's number, and the address that scrolls to its row."""
    links = {}
    for fight in fights:
        links[str(fight.table)] = _row_anchor(fight) if fight in shown else row_url(manage, key, fight)
    return links
