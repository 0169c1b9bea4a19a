"""The top cut as a bracket, with the rounds still to come."""

from django.utils.translation import gettext

from tournaments.engine.stages.bracket import bracket_depth, going_on, seeds_as_drawn, slots
from tournaments.engine.tournament import Bye, Fight, RoundKey, TournamentState
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import read_result
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say


def bracket(state: TournamentState) -> list[Context]:
    depth = bracket_depth(state.cut)
    seeds = seeds_as_drawn(state.cut)

    def entrant(team: int | None, won: bool = False, score: str = "") -> Context:
        if team is None:
            return {"name": ""}
        seed = str(seeds.get(team, ""))
        return {"id": str(team), "name": state.label[team], "seed": seed, "won": won, "score": score}

    def box(place: Fight | Bye) -> Context:
        if isinstance(place, Bye):
            return {"entrants": [entrant(place.team, won=True), {"name": gettext("Bye")}]}
        reading = read_result(state, place)
        score_a, score_b = reading.figures
        return {
            "entrants": [
                entrant(place.a, place.result == "a", score_a),
                entrant(place.b, place.result == "b", score_b),
            ],
            "remark": gettext("Forfeit") if place.forfeit else say(reading.remark or ""),
        }

    stages: list[Context] = []
    advancing: list[int | None] = []
    for number in range(1, depth + 1):
        count = 2 ** (depth - number)
        if number <= len(state.cut):
            places = slots(state.cut[number - 1], count)
            boxes = [box(place) for place in places]
            advancing = [going_on(place) for place in places]
        else:
            pairs = zip(advancing[::2], advancing[1::2], strict=True)
            boxes = [{"entrants": [entrant(upper), entrant(lower)]} for upper, lower in pairs]
            advancing = [None] * count
        stages.append({"name": say(round_name(state, RoundKey("cut", number))), "boxes": boxes})
    if len(state.cut) == depth and len(state.cut[-1].fights) == 2:
        stages[-1]["third_place"] = box(state.cut[-1].fights[1])
    return stages
