"""The top cut as a bracket, with the rounds still to come."""

from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.stages.bracket import bracket_depth, going_on, seeds_as_drawn, slots
from tournaments.engine.stages.knockout import TopCut
from tournaments.engine.tournament import Bye, Fight, RoundKey, TournamentState
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import read_result
from tournaments.presenters.text import say


class Entrant(TypedDict):
    id: str
    name: str
    seed: str
    won: bool
    score: str


class Box(TypedDict):
    entrants: list[Entrant]
    remark: str


class BracketRound(TypedDict):
    name: str
    boxes: list[Box]
    third_place: Box | None


def bracket(state: TournamentState) -> list[BracketRound]:
    if not state.cut:
        return []
    depth = bracket_depth(state.cut)
    draw = _Boxes(state)
    rounds: list[BracketRound] = []
    advancing: list[int | None] = []  # from the round before; None where that is not decided
    for number in range(1, depth + 1):
        count = 2 ** (depth - number)
        if number <= len(state.cut):
            places = slots(state.cut[number - 1], count)
            boxes = [draw.paired(place) for place in places]
            advancing = [going_on(place) for place in places]
        else:
            pairs = zip(advancing[::2], advancing[1::2], strict=True)
            boxes = [draw.to_come(upper, lower) for upper, lower in pairs]
            advancing = [None] * count
        name = say(round_name(state, RoundKey(TopCut.key, number)))
        rounds.append({"name": name, "boxes": boxes, "third_place": None})

    last_fights = state.cut[-1].fights
    if len(state.cut) == depth and len(last_fights) == 2:
        _final, for_third_place = last_fights
        rounds[-1]["third_place"] = draw.paired(for_third_place)
    return rounds


class _Boxes:
    def __init__(self, state: TournamentState) -> None:
        self._state = state
        self._seeds = seeds_as_drawn(state.cut)

    def paired(self, place: Fight | Bye) -> Box:
        if isinstance(place, Bye):
            return {"entrants": [self._entrant(place.team, won=True), _nobody(gettext("Bye"))], "remark": ""}
        reading = read_result(self._state, place)
        score_a, score_b = reading.figures
        return {
            "entrants": [
                self._entrant(place.a, won=place.result == "a", score=score_a),
                self._entrant(place.b, won=place.result == "b", score=score_b),
            ],
            "remark": gettext("Forfeit") if place.forfeit else say(reading.remark or ""),
        }

    def to_come(self, upper: int | None, lower: int | None) -> Box:
        return {"entrants": [self._entrant(upper), self._entrant(lower)], "remark": ""}

    def _entrant(self, team: int | None, *, won: bool = False, score: str = "") -> Entrant:
        if team is None:
            return _nobody()
        return {
            "id": str(team),
            "name": self._state.label[team],
            "seed": str(self._seeds.get(team, "")),
            "won": won,
            "score": score,
        }


def _nobody(name: str = "") -> Entrant:
    return {"id": "", "name": name, "seed": "", "won": False, "score": ""}
