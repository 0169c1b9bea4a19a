"""A round's pairings, and the score sheet of one fight."""

from django.http import HttpResponse

from tournaments.engine.actions.lookup import find_fight
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import counts_bouts
from tournaments.forms.buttons import whole_number
from tournaments.presenters import fights
from tournaments.presenters.result_rows import result_options
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import chosen_fights, paged, searched
from tournaments.views.public.visit import PublicVisit, public_view

FIGHTS_PER_PAGE = 64
BYES_SHOWN = 100


@public_view
def pairings(public: PublicVisit, key: RoundKey | None = None) -> HttpResponse:
    """Without a round in its address, the page follows the tournament from round to round."""
    request = public.request
    state = public.state
    key = key or state.current
    if key is None:
        return public.render("public/pairings.html", {"tab": "pairings"})
    round_ = public.round(key)
    area = whole_number(request.GET.get("area"))
    page = paged(request, chosen_fights(request, public.snapshot, round_, area), FIGHTS_PER_PAGE)
    lines = [fights.fight_line(state, fight) for fight in page]
    fights.link_to_public_pages(lines, public.tournament.slug, key)
    byes = []
    if not area and not page.has_next():
        byes = fights.bye_lines(state, round_, searched(request, public.snapshot))
    context = {
        "tab": "pairings",
        "key": key,
        "stage": stage_of(key),
        "options": result_options(state, key),
        "name": say(round_name(state, key)),
        "page": page,
        "lines": lines,
        "byes": byes[-BYES_SHOWN:],  # The bye for an odd number is the last.
        "area": area,
        "areas": fights.area_links(state),
        "counts_bouts": counts_bouts(state.rules),
    }
    return public.render("public/pairings.html", context)


@public_view
def sheet(public: PublicVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = find_fight(public.round(key), a, b)
    context = {
        "tab": "pairings",
        "name": say(round_name(public.state, key, fight)),
        "sheet": sheet_view(public.state, key.stage, fight),
    }
    return public.render("public/sheet.html", context)
