"""The score sheet of a team fight."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine.actions.results import Conflict, make_call, set_lineups
from tournaments.engine.bouts import TARGETS
from tournaments.engine.event import RoundKey
from tournaments.engine.messages import Refusal
from tournaments.engine.words import area_of, round_name
from tournaments.presenters.sheets import sheet_view
from tournaments.presenters.text import say
from tournaments.views.common import whole_number
from tournaments.views.desk import Desk, Role, at_desk
from tournaments.views.results import fight_at


@at_desk(Role.SCORER)
def sheet(desk: Desk, key: RoundKey, a: int, b: int) -> HttpResponse:
    fight_at(desk, key, a, b)
    trouble, status = "", 200
    if desk.posted is not None:
        try:
            _save(desk, key, (a, b))
        except Refusal as refusal:
            trouble, status = say(refusal.message), 409 if isinstance(refusal, Conflict) else 422
            desk.refresh()
        else:
            if not desk.request.headers.get("HX-Request"):
                return redirect(desk.request.path)
    event, round_, fight = desk.event, desk.round(key), fight_at(desk, key, a, b)
    area = area_of(event, fight.table)
    others = [each for each in round_.missing if each != fight and area_of(event, each.table) == area]
    context = {
        "tab": "round",
        "name": say(round_name(event, key)),
        "round_url": desk.round_url(key),
        "sheet": sheet_view(event, key.stage, fight),
        "is_open": round_.state == "open",
        "targets": TARGETS,
        "trouble": trouble,
        "following": f"{others[0].a}-{others[0].b}" if others else "",
    }
    return desk.render("desk/sheet.html", context, status)


def _save(desk: Desk, key: RoundKey, pair: tuple[int, int]) -> None:
    posted = desk.request.POST
    if "call" in posted:
        position, _, call = posted["call"].partition("/")
        index, seen = whole_number(position) or 0, posted.get("seen", "")
        desk.change(lambda event: make_call(event, key, pair, index, None if call == "undo" else call, seen))
    else:
        names = list(zip(posted.getlist("a"), posted.getlist("b"), strict=False))
        desk.change(lambda event: set_lineups(event, key, pair, names))
