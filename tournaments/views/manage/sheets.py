"""The score sheet of a team fight."""

from contextlib import suppress

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.results import version
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.tournament import Fight, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import area_of
from tournaments.forms.sheets import SheetForm
from tournaments.presenters.sheets import TARGET_NAMES, bout_names, call_choices, sheet_view
from tournaments.presenters.text import say
from tournaments.views.manage import outbox
from tournaments.views.manage.fight_page import fight_at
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
        fight = fight_at(manage, key, a, b)
        trouble = say(refusal.message)
        status = status_of(refusal)
        if is_htmx(manage.request):
            return outbox.not_saved(trouble, status, offer=_way_through(manage, key, fight))
        return _sheet_page(manage, key, fight, trouble, status)
    if is_htmx(manage.request):
        return outbox.saved(version(fight_at(manage, key, a, b)))
    return redirect(manage.request.path)


def _way_through(manage: ManageVisit, key: RoundKey, fight: Fight) -> outbox.Offer | None:
    """The refused request on the sheet as it now stands, if that takes it."""
    offers = _offers(manage, key, fight)
    # Undo and a correction name a call by its place, which may now hold another.
    if _form(manage, key, fight, manage.request.POST).names_an_earlier_call:
        return None
    for offer in offers:
        posted = manage.request.POST.copy()
        for name, value in offer.fields.items():
            posted[name] = value
        with suppress(Refusal):
            _form(manage, key, fight, posted).apply(manage.state)
            return offer
    return None


def _offers(manage: ManageVisit, key: RoundKey, fight: Fight) -> list[outbox.Offer]:
    seen = version(fight)
    offers = [outbox.Offer(gettext("Enter it all the same"), {"seen": seen})]
    running = sheet_of(manage.state, key.stage, fight).running
    # A call for a bout that is over may be meant for the next.
    if "call" in manage.request.POST and running is not None:
        bout = bout_names(manage.state, key.stage)[running]
        label = gettext("Enter it for: %(bout)s") % {"bout": bout}
        offers.append(outbox.Offer(label, {"seen": seen, "position": str(running)}))
    return offers


def _next_sheet_url(manage: ManageVisit, key: RoundKey, fight: Fight) -> str:
    """Of the first other fight in the same area that has no result."""
    area = area_of(manage.state, fight.table)
    for other in manage.round(key).missing:
        if other != fight and area_of(manage.state, other.table) == area:
            return manage.reverse("sheet", key, other.a, other.b)
    return ""


def _sheet_page(
    manage: ManageVisit, key: RoundKey, fight: Fight, trouble: str = "", status: int = 200
) -> HttpResponse:
    state = manage.state
    round_ = manage.round(key)
    is_closed = round_.state == "closed"
    context = {
        "tab": "round",
        "name": say(round_name(state, key, fight)),
        "round_url": manage.reverse("round", key),
        "fight_url": manage.reverse("fight", key, fight.a, fight.b),
        "next_sheet_url": _next_sheet_url(manage, key, fight),
        "sheet": sheet_view(state, key.stage, fight),
        "is_open": round_.state == "open" or (is_closed and manage.organises),
        "is_closed": is_closed,
        "targets": TARGET_NAMES,
        "call_choices": call_choices(state),
        "trouble": trouble,
    }
    return manage.render("manage/sheet.html", context, status)
