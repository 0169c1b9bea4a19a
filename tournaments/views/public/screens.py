"""Big screens and paper."""

import io
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page
from django.http import Http404, HttpResponse

from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.stages.bracket import bracket_depth
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import counts_bouts
from tournaments.engine.wording.vocabulary import area_name
from tournaments.forms.buttons import whole_number
from tournaments.presenters import fights
from tournaments.presenters.bracket import bracket
from tournaments.presenters.crosstable import crosstable_lines
from tournaments.presenters.result_rows import result_options
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.standings import standings_lines, standings_view
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import address_for_phones, chosen_fights, paged, qr_code
from tournaments.views.public.visit import PublicVisit, public_view

PROJECTED_LINES = 24
PROJECTED_CUT_ROUNDS = 4  # from the last 16: more would not be legible
SHEETS_PER_PAGE = 32


def _address(public: PublicVisit) -> str:
    return address_for_phones(public.request, public.tournament.get_absolute_url())


@public_view
def qr(public: PublicVisit) -> HttpResponse:
    drawing = io.BytesIO()
    qr_code(_address(public)).save(drawing, kind="svg", omitsize=True, light="white")
    return HttpResponse(drawing.getvalue(), "image/svg+xml")


@public_view
def projector(public: PublicVisit) -> HttpResponse:
    state = public.state
    chosen = public.request.GET.get("show", "")
    show = chosen or _worth_projecting(public)
    context: dict[str, object] = {"chosen": chosen}
    page: Page[Any] | None = None
    if show == "bracket" and state.cut:
        context["bracket"] = bracket(state)[-PROJECTED_CUT_ROUNDS:]
    elif show == "pairings" and state.current:
        page = paged(public.request, fights.by_name(state, public.round(state.current)), PROJECTED_LINES)
        context["places"] = fights.place_lines(state, page)
    else:
        page = paged(public.request, public.snapshot.standings.rows, PROJECTED_LINES)
        context["lines"] = standings_lines(state, page)
    context["page"] = page
    # After its last page, the screen starts again.
    context["following"] = str(page.next_page_number()) if page and page.has_next() else "1"
    return public.render("public/projector.html", context)


def _worth_projecting(public: PublicVisit) -> str:
    """The pairings while a round runs, as a bracket once that fits, and the standings otherwise."""
    state = public.state
    if state.current is None or public.round(state.current).state != "open":
        return "standings"
    if state.cut:
        rounds_to_come = bracket_depth(state.cut) - len(state.cut)
        if rounds_to_come < PROJECTED_CUT_ROUNDS:
            return "bracket"
    return "pairings"


@public_view
def scoreboard(public: PublicVisit) -> HttpResponse:
    state = public.state
    asked_for = whole_number(public.request.GET.get("area")) or 1
    area = min(asked_for, state.rules.areas)
    context: dict[str, object] = {
        "area": area,
        "area_name": say(area_name(state, area)) if area else "",
        "areas": fights.area_links(state),
    }
    if state.current:
        here = chosen_fights(public.request, public.snapshot, public.round(state.current), area)
        context |= _running_order(state, state.current, here)
    return public.render("public/scoreboard.html", context)


def _running_order(state: TournamentState, key: RoundKey, here: Sequence[Fight]) -> dict[str, object]:
    """The `sheet` of the fight that is on, or else of the last to finish, and the `previous` and `next`."""
    finished = [fight for fight in here if fight.result]
    waiting = [fight for fight in here if fight.result is None]
    # The fight that is on is the one whose sheet has been started, even out of turn.
    waiting.sort(key=has_begun, reverse=True)

    shown: dict[str, object] = {}
    if here and state.rules.scoring != "games":
        on_the_board = waiting[0] if waiting else finished[-1]
        shown["sheet"] = sheet_view(state, key.stage, on_the_board)
    if finished and waiting:
        shown["previous"] = fights.fight_line(state, finished[-1])
    if len(waiting) > 1:
        shown["next"] = fights.fight_line(state, waiting[1])
    return shown


@public_view
def print_round(public: PublicVisit, key: RoundKey, layout: str) -> HttpResponse:
    state = public.state
    round_ = public.round(key)
    context: dict[str, object] = {
        "key": key,
        "name": say(round_name(state, key)),
        "options": result_options(state, key),
    }
    if layout == "names":
        context["places"] = fights.place_lines(state, fights.by_name(state, round_))
    elif layout == "sheets":
        chosen = chosen_fights(public.request, public.snapshot, round_, area=None)
        page = paged(public.request, chosen, SHEETS_PER_PAGE)
        context["page"] = page
        context["sheets"] = [sheet_view(state, key.stage, fight) for fight in page]
    elif layout in ("tables", "slips"):
        context["lines"] = [fights.fight_line(state, fight) for fight in round_.fights]
        context["byes"] = fights.bye_lines(state, round_)
        context["counts_bouts"] = counts_bouts(state.rules)
    else:
        raise Http404
    return public.render(f"print/{layout}.html", context)


@public_view
def print_tournament(public: PublicVisit, layout: str) -> HttpResponse:
    context: dict[str, object] = {}
    if layout == "standings":
        context["standings"] = standings_view(public.state, public.standings().rows)
        context["after"] = public.after
    elif layout == "crosstable":
        standings = public.snapshot.standings
        context["lines"] = crosstable_lines(standings, standings.rows, public.tournament.slug)
    elif layout == "poster":
        context["address"] = _address(public)
    else:
        raise Http404
    return public.render(f"print/{layout}.html", context)
