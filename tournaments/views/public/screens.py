"""Big screens and paper."""

import io
from typing import Any

from django.http import Http404, HttpResponse

from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.stages.bracket import bracket_depth
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import counts_bouts
from tournaments.engine.wording.vocabulary import area_name
from tournaments.presenters import fights
from tournaments.presenters import standings as shown_standings
from tournaments.presenters.bracket import bracket
from tournaments.presenters.entry import entry_options
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import address_for_phones, chosen_fights, paged, qr_code, whole_number
from tournaments.views.public.visit import PublicVisit, public_view

PROJECTED_LINES = 24
PROJECTED_CUT_ROUNDS = 4  # from the last 16: more would not be legible


def _address(public: PublicVisit) -> str:
    return address_for_phones(public.request, public.tournament.get_absolute_url())


@public_view
def qr(public: PublicVisit) -> HttpResponse:
    drawing = io.BytesIO()
    qr_code(_address(public)).save(drawing, kind="svg", omitsize=True, light="white")
    return HttpResponse(drawing.getvalue(), "image/svg+xml")


@public_view
def projector(public: PublicVisit) -> HttpResponse:
    """Unless told what to show: the pairings while a round runs, and the standings otherwise."""
    state, key = public.state, public.state.current
    running = key is not None and public.round(key).state == "open"
    fits = state.cut and bracket_depth(state.cut) - len(state.cut) < PROJECTED_CUT_ROUNDS
    chosen = public.request.GET.get("show", "")
    show = chosen or ("standings" if not running else "bracket" if fits else "pairings")
    context: dict[str, Any] = {"chosen": chosen}
    page: Any = None
    if show == "bracket" and state.cut:
        context["stages"] = bracket(state)[-PROJECTED_CUT_ROUNDS:]
    elif show == "pairings" and key:
        page = paged(public.request, fights.by_name(state, public.round(key)), PROJECTED_LINES)
        context["places"] = fights.place_lines(state, page)
    else:
        page = paged(public.request, public.snapshot.standings.rows, PROJECTED_LINES)
        context["lines"] = shown_standings.standings_lines(state, page)
    following = page.number % page.paginator.num_pages + 1 if page else 1
    return public.render("public/projector.html", context | {"page": page, "following": str(following)})


@public_view
def scoreboard(public: PublicVisit) -> HttpResponse:
    state, key = public.state, public.state.current
    area = min(whole_number(public.request.GET.get("area")) or 1, state.rules.areas)
    context: dict[str, Any] = {
        "area": area,
        "area_name": say(area_name(state, area)) if area else "",
        "areas": fights.area_links(state),
    }
    if key:
        here = chosen_fights(public.request, public.snapshot, public.round(key), area)
        # The fight that is on is the one whose sheet has been started, even out of turn.
        waiting = sorted(
            (fight for fight in here if fight.result is None), key=lambda fight: not has_begun(fight)
        )
        finished = [fight for fight in here if fight.result]
        if here and state.rules.scoring != "games":
            context["sheet"] = sheet_view(state, key.stage, (waiting or finished[-1:])[0])
        context["next"] = fights.fight_line(state, waiting[1]) if len(waiting) > 1 else None
        context["last"] = fights.fight_line(state, finished[-1]) if finished and waiting else None
    return public.render("public/scoreboard.html", context)


@public_view
def print_round(public: PublicVisit, key: RoundKey, layout: str) -> HttpResponse:
    state, round_ = public.state, public.round(key)
    context: dict[str, Any] = {"name": say(round_name(state, key)), "options": entry_options(state, key)}
    if layout == "names":
        context["places"] = fights.place_lines(state, fights.by_name(state, round_))
    elif layout == "sheets":
        page = context["page"] = paged(
            public.request, chosen_fights(public.request, public.snapshot, round_, None), 32
        )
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
    context: dict[str, Any]
    if layout == "standings":
        context = {
            "table": shown_standings.standings_view(public.state, public.standings().rows),
            "after": public.after,
        }
    elif layout == "crosstable":
        context = {
            "lines": shown_standings.crosstable_lines(
                public.snapshot.standings, public.snapshot.standings.rows
            )
        }
    elif layout == "poster":
        context = {"address": _address(public)}
    else:
        raise Http404
    return public.render(f"print/{layout}.html", context)
