"""The score sheet of a team fight."""

from contextlib import suppress

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.results import version
from tournaments.engine.scoring.bouts import sheet_of
from tournaments.engine.tournament import Fight, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.vocabulary import area_of, round_name
from tournaments.forms.sheets import SheetForm
from tournaments.presenters.sheets import TARGET_NAMES, bout_names, call_choices, sheet_view
from tournaments.presenters.text import say
from tournaments.views.manage import outbox
from tournaments.views.manage.results import fight_at
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.errors import status_of
from tournaments.views.plumbing.htmx import is_htmx


def _form(desk: Desk, key: RoundKey, fight: Fight, posted: QueryDict) -> SheetForm:
    return SheetForm(posted, key, (fight.a, fight.b), even_if_closed=desk.organises)


@at_desk(Role.SCORER)
def sheet(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = fight_at(desk, key, a, b)
    if desk.posted is None:
        return _sheet_page(desk, key, fight)
    try:
        desk.change(_form(desk, key, fight, desk.posted).apply)
    except Refusal as refusal:
        desk.refresh()
        fight, trouble, status = fight_at(desk, key, a, b), say(refusal.message), status_of(refusal)
        if is_htmx(desk.request):
            return outbox.not_saved(trouble, status, offer=_way_through(desk, key, fight))
        return _sheet_page(desk, key, fight, trouble, status)
    if is_htmx(desk.request):
        return outbox.saved(version(fight_at(desk, key, a, b)))
    return redirect(desk.request.path)


def _way_through(desk: Desk, key: RoundKey, fight: Fight) -> outbox.Offer | None:
    """The refused entry on the sheet as it now stands. A call for a bout that is over may be for the next."""
    seen = version(fight)
    offers = [outbox.Offer(gettext("Enter it all the same"), {"seen": seen})]
    running = sheet_of(desk.event, key.stage, fight).running
    if "call" in desk.posted and running is not None:
        label = gettext("Enter it for: %(bout)s") % {"bout": bout_names(desk.event, key.stage)[running]}
        offers.append(outbox.Offer(label, {"seen": seen, "position": str(running)}))
    # Undo and a correction name a call by its place, which may now hold another.
    if "undo" in desk.posted or "index" in desk.posted:
        return None
    for offer in offers:
        posted = desk.request.POST.copy()
        for name, value in offer.fields.items():
            posted[name] = value
        with suppress(Refusal):
            _form(desk, key, fight, posted).apply(desk.event)
            return offer
    return None


def _sheet_page(
    desk: Desk, key: RoundKey, fight: Fight, trouble: str = "", status: int = 200
) -> HttpResponse:
    event, round_ = desk.event, desk.round(key)
    area = area_of(event, fight.table)
    others = [each for each in round_.missing if each != fight and area_of(event, each.table) == area]
    context = {
        "tab": "round",
        "name": say(round_name(event, key, fight)),
        "round_url": desk.round_url(key),
        "fight_url": desk.round_url(key, f"fights/{fight.a}-{fight.b}/"),
        "sheet": sheet_view(event, key.stage, fight),
        "is_open": round_.state == "open" or (round_.state == "closed" and desk.organises),
        "is_closed": round_.state == "closed",
        "targets": TARGET_NAMES,
        "call_choices": call_choices(event),
        "trouble": trouble,
        "following": f"{others[0].a}-{others[0].b}" if others else "",
    }
    return desk.render("manage/sheet.html", context, status)
