"""The score sheet of a team fight."""

from contextlib import suppress

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.results import version
from tournaments.engine.scoring.bouts import sheet_of
from tournaments.engine.tournament import Fight, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import area_of
from tournaments.forms.sheets import SheetForm
from tournaments.presenters.sheets import TARGET_NAMES, bout_names, call_choices, sheet_view
from tournaments.presenters.text import say
from tournaments.views.manage import outbox
from tournaments.views.manage.results import fight_at
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.errors import status_of
from tournaments.views.plumbing.htmx import is_htmx


def _form(manage: ManageVisit, key: RoundKey, fight: Fight, posted: QueryDict) -> SheetForm:
    return SheetForm(posted, key, (fight.a, fight.b), even_if_closed=manage.organises)


@manage_view(Role.SCORER)
def sheet(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight = fight_at(manage, key, a, b)
    if manage.posted is None:
        return _sheet_page(manage, key, fight)
    try:
        manage.change(_form(manage, key, fight, manage.posted).apply)
    except Refusal as refusal:
        manage.refresh()
        fight, trouble, status = fight_at(manage, key, a, b), say(refusal.message), status_of(refusal)
        if is_htmx(manage.request):
            return outbox.not_saved(trouble, status, offer=_way_through(manage, key, fight))
        return _sheet_page(manage, key, fight, trouble, status)
    if is_htmx(manage.request):
        return outbox.saved(version(fight_at(manage, key, a, b)))
    return redirect(manage.request.path)


def _way_through(manage: ManageVisit, key: RoundKey, fight: Fight) -> outbox.Offer | None:
    """The refused entry on the sheet as it now stands. A call for a bout that is over may be for the next."""
    seen = version(fight)
    offers = [outbox.Offer(gettext("Enter it all the same"), {"seen": seen})]
    running = sheet_of(manage.state, key.stage, fight).running
    if "call" in manage.posted and running is not None:
        label = gettext("Enter it for: %(bout)s") % {"bout": bout_names(manage.state, key.stage)[running]}
        offers.append(outbox.Offer(label, {"seen": seen, "position": str(running)}))
    # Undo and a correction name a call by its place, which may now hold another.
    if "undo" in manage.posted or "index" in manage.posted:
        return None
    for offer in offers:
        posted = manage.request.POST.copy()
        for name, value in offer.fields.items():
            posted[name] = value
        with suppress(Refusal):
            _form(manage, key, fight, posted).apply(manage.state)
            return offer
    return None


def _sheet_page(
    manage: ManageVisit, key: RoundKey, fight: Fight, trouble: str = "", status: int = 200
) -> HttpResponse:
    state, round_ = manage.state, manage.round(key)
    area = area_of(state, fight.table)
    others = [each for each in round_.missing if each != fight and area_of(state, each.table) == area]
    context = {
        "tab": "round",
        "name": say(round_name(state, key, fight)),
        "round_url": manage.round_url(key),
        "fight_url": manage.round_url(key, f"fights/{fight.a}-{fight.b}/"),
        "sheet": sheet_view(state, key.stage, fight),
        "is_open": round_.state == "open" or (round_.state == "closed" and manage.organises),
        "is_closed": round_.state == "closed",
        "targets": TARGET_NAMES,
        "call_choices": call_choices(state),
        "trouble": trouble,
        "following": f"{others[0].a}-{others[0].b}" if others else "",
    }
    return manage.render("manage/sheet.html", context, status)
