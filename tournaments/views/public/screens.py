"""Big screens and paper."""

import io
from typing import Any

from django.http import Http404, HttpResponse

from tournaments.engine.actions.lookup import has_begun
from tournaments.engine.stages.bracket import bracket_depth
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.readings import counts_bouts
from tournaments.engine.wording.vocabulary import area_name, round_name
from tournaments.presenters import fights, standings
from tournaments.presenters.bracket import bracket
from tournaments.presenters.entry import entry_options
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import address_for_phones, chosen_fights, paged, qr_code, whole_number
from tournaments.views.public.visit import Hall, in_hall

PROJECTED_LINES = 24
PROJECTED_CUT_ROUNDS = 4  # from the last 16: more would not be legible


def _address(hall: Hall) -> str:
    return address_for_phones(hall.request, hall.tournament.get_absolute_url())


@in_hall
def qr(hall: Hall) -> HttpResponse:
    drawing = io.BytesIO()
    qr_code(_address(hall)).save(drawing, kind="svg", omitsize=True, light="white")
    return HttpResponse(drawing.getvalue(), "image/svg+xml")


@in_hall
def projector(hall: Hall) -> HttpResponse:
    """Unless told what to show: the pairings while a round runs, and the standings otherwise."""
    event, key = hall.event, hall.event.current
    running = key is not None and hall.round(key).state == "open"
    fits = event.cut and bracket_depth(event.cut) - len(event.cut) < PROJECTED_CUT_ROUNDS
    chosen = hall.request.GET.get("show", "")
    show = chosen or ("standings" if not running else "bracket" if fits else "pairings")
    context: dict[str, Any] = {"chosen": chosen}
    page: Any = None
    if show == "bracket" and event.cut:
        context["stages"] = bracket(event)[-PROJECTED_CUT_ROUNDS:]
    elif show == "pairings" and key:
        page = paged(hall.request, fights.by_name(event, hall.round(key)), PROJECTED_LINES)
        context["places"] = fights.place_lines(event, page)
    else:
        page = paged(hall.request, hall.snapshot.table.rows, PROJECTED_LINES)
        context["lines"] = standings.standings_lines(event, page)
    following = page.number % page.paginator.num_pages + 1 if page else 1
    return hall.render("public/projector.html", context | {"page": page, "following": str(following)})


@in_hall
def scoreboard(hall: Hall) -> HttpResponse:
    event, key = hall.event, hall.event.current
    area = min(whole_number(hall.request.GET.get("area")) or 1, event.rules.areas)
    context: dict[str, Any] = {
        "area": area,
        "area_name": say(area_name(event, area)) if area else "",
        "areas": fights.area_links(event),
    }
    if key:
        here = chosen_fights(hall.request, hall.snapshot, hall.round(key), area)
        # The fight that is on is the one whose sheet has been started, even out of turn.
        waiting = sorted(
            (fight for fight in here if fight.result is None), key=lambda fight: not has_begun(fight)
        )
        finished = [fight for fight in here if fight.result]
        if here and event.rules.scoring != "games":
            context["sheet"] = sheet_view(event, key.stage, (waiting or finished[-1:])[0])
        context["next"] = fights.fight_line(event, waiting[1]) if len(waiting) > 1 else None
        context["last"] = fights.fight_line(event, finished[-1]) if finished and waiting else None
    return hall.render("public/scoreboard.html", context)


@in_hall
def print_round(hall: Hall, key: RoundKey, layout: str) -> HttpResponse:
    event, round_ = hall.event, hall.round(key)
    context: dict[str, Any] = {"name": say(round_name(event, key)), "options": entry_options(event, key)}
    if layout == "names":
        context["places"] = fights.place_lines(event, fights.by_name(event, round_))
    elif layout == "sheets":
        page = context["page"] = paged(
            hall.request, chosen_fights(hall.request, hall.snapshot, round_, None), 32
        )
        context["sheets"] = [sheet_view(event, key.stage, fight) for fight in page]
    elif layout in ("tables", "slips"):
        context["lines"] = [fights.fight_line(event, fight) for fight in round_.fights]
        context["byes"] = fights.bye_lines(event, round_)
        context["counts_bouts"] = counts_bouts(event.rules)
    else:
        raise Http404
    return hall.render(f"print/{layout}.html", context)


@in_hall
def print_event(hall: Hall, layout: str) -> HttpResponse:
    context: dict[str, Any]
    if layout == "standings":
        context = {"table": standings.standings_table(hall.event, hall.table().rows), "after": hall.after}
    elif layout == "crosstable":
        context = {"lines": standings.crosstable_lines(hall.snapshot.table, hall.snapshot.table.rows)}
    elif layout == "poster":
        context = {"address": _address(hall)}
    else:
        raise Http404
    return hall.render(f"print/{layout}.html", context)
