"""The top cut as a bracket, with the rounds still to come."""

from django.utils.translation import gettext

from tournaments.engine.event import Bye, Event, Fight, RoundKey
from tournaments.engine.knockout import bracket_depth, going_on, slots
from tournaments.engine.text import number_text
from tournaments.engine.words import round_name
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say


def bracket(event: Event, swiss_order: list[int]) -> list[Context]:
    depth = bracket_depth(event.cut)

    def entrant(team: int | None, won: bool = False, score: str = "") -> Context:
        if team is None:
            return {"name": ""}
        seed = str(swiss_order.index(team) + 1)
        return {"id": str(team), "name": event.team[team].name, "seed": seed, "won": won, "score": score}

    def box(place: Fight | Bye) -> list[Context]:
        if isinstance(place, Bye):
            return [entrant(place.team, won=True), {"name": gettext("Bye")}]
        scores = map(number_text, place.score) if place.score else ("", "")
        return [
            entrant(team, team == place.winner, score) for team, score in zip(place[:2], scores, strict=True)
        ]

    stages: list[Context] = []
    advancing: list[int | None] = []
    for number in range(1, depth + 1):
        count = 2 ** (depth - number)
        if number <= len(event.cut):
            places = slots(event.cut[number - 1], count)
            boxes, advancing = list(map(box, places)), list(map(going_on, places))
        else:
            boxes = [list(map(entrant, advancing[index : index + 2])) for index in range(0, 2 * count, 2)]
            advancing = [None] * count
        stages.append({"name": say(round_name(event, RoundKey("cut", number))), "boxes": boxes})
    if len(event.cut) == depth and len(event.cut[-1].fights) == 2:
        stages[-1]["third_place"] = box(event.cut[-1].fights[1])
    return stages
