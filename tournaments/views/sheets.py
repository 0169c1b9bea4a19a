"""The score sheet of a team fight."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine.actions.sheets import make_call, set_lineups
from tournaments.engine.event import RoundKey
from tournaments.engine.messages import Refusal
from tournaments.engine.words import area_of, round_name
from tournaments.presenters.sheets import TARGET_NAMES, sheet_view
from tournaments.presenters.text import say
from tournaments.views.common import whole_number
from tournaments.views.desk import Desk, Role, at_desk
from tournaments.views.errors import status_of
from tournaments.views.htmx import is_htmx
from tournaments.views.results import fight_at


@at_desk(Role.SCORER)
def sheet(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight_at(desk, key, a, b)
    trouble, status = "", 200
    if desk.posted is not None:
        try:
            _save(desk, key, (a, b))
        except Refusal as refusal:
            trouble, status = say(refusal.message), status_of(refusal)
            desk.refresh()
        else:
            if not is_htmx(desk.request):
                return redirect(desk.request.path)
    event, round_, fight = desk.event, desk.round(key), fight_at(desk, key, a, b)
    area = area_of(event, fight.table)
    others = [each for each in round_.missing if each != fight and area_of(event, each.table) == area]
    context = {
        "tab": "round",
        "name": say(round_name(event, key)),
        "round_url": desk.round_url(key),
        "sheet": sheet_view(event, key.stage, fight),
        "is_open": round_.state == "open" or (round_.state == "closed" and desk.organises),
        "is_closed": round_.state == "closed",
        "targets": TARGET_NAMES,
        "trouble": trouble,
        "following": f"{others[0].a}-{others[0].b}" if others else "",
    }
    return desk.render("desk/sheet.html", context, status)


def _save(desk: Desk, key: RoundKey, pair: tuple[int, int]) -> None:
    posted = desk.request.POST
    given: dict[str, Any] = {
        "key": key,
        "pair": pair,
        "seen": posted.get("seen", ""),
        "even_if_closed": desk.organises,
    }
    if "call" in posted:
        position, _, call = posted["call"].partition("/")
        desk.change(
            partial(
                make_call,
                position=whole_number(position) or 0,
                call=None if call == "undo" else call,
                **given,
            )
        )
    else:
        desk.change(
            partial(
                set_lineups, names=list(zip(posted.getlist("a"), posted.getlist("b"), strict=False)), **given
            )
        )
