"""Pairings as they are listed and printed."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple, NotRequired, TypedDict

from django.urls import reverse
from django.utils.translation import gettext

from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.rules import Side
from tournaments.engine.text import number_text, searchable
from tournaments.engine.tournament import Fight, Round, RoundKey, Team, TournamentState
from tournaments.engine.wording.labels import bye_name
from tournaments.engine.wording.names import fight_title
from tournaments.engine.wording.readings import read_result
from tournaments.engine.wording.vocabulary import (
    area_name,
    area_of,
    club_beside_label,
    points_phrase,
    table_name,
)
from tournaments.presenters.text import say


class ResultView(TypedDict, total=False):
    """What `components/result.html` shows. It is empty until there is a result."""

    text: str
    remark: str
    winner: str  # "a" or "b"
    won: str  # the winner's tick in words, for a screen reader


class AreaLink(TypedDict):
    number: int
    name: str


class SideView(TypedDict):
    id: str
    name: str
    points: str  # when the round was paired
    aside: str  # the small print beside the name
    won: bool
    url: NotRequired[str]


class FightLine(TypedDict):
    id: str
    table: str
    area: str
    a: SideView
    b: SideView
    result: str
    shown: ResultView
    text: str
    third_place: str
    group: str
    marks: list[str]
    why: str
    has_sheet: bool
    public_sheet_url: NotRequired[str]


class ByeLine(TypedDict):
    id: str
    name: str
    kind: str
    group: str
    why: str


class TeamSlot(NamedTuple):
    """What a team does in a round: it has a fight, or else a bye of that name."""

    team: Team
    fight: Fight | None = None
    bye: str = ""


class SlotLine(TypedDict):
    id: str
    name: str
    table: str
    bye: str
    side: NotRequired[Side]
    opponent: NotRequired[str]
    third_place: NotRequired[str]


def fight_id(fight: Fight) -> str:
    """As it stands in addresses, forms and element ids."""
    return f"{fight.a}-{fight.b}"


def result_view(state: TournamentState, fight: Fight) -> ResultView:
    if fight.result is None:
        return {}
    reading = read_result(state, fight)
    winner = fight.winner
    return {
        "text": say(reading.between_names),
        "remark": say(reading.remark or ""),
        "winner": fight.result if winner else "",
        "won": gettext("%(name)s won") % {"name": state.label[winner]} if winner else "",
    }


def area_text(state: TournamentState, table: int) -> str:
    """The area, and the fight's place in its running order."""
    area = area_of(state, table)
    if not area:
        return ""
    turn = (table - 1) // state.rules.areas + 1
    return f"{say(area_name(state, area))} · {turn}"


def where_text(state: TournamentState, table: int) -> str:
    return area_text(state, table) or say(table_name(state, table))


def area_links(state: TournamentState) -> list[AreaLink]:
    return [{"number": area, "name": say(area_name(state, area))} for area in range(1, state.rules.areas + 1)]


def _side_view(state: TournamentState, team: int, points: Decimal | None, *, won: bool) -> SideView:
    points_text = "" if points is None else number_text(points)
    withdrawn = gettext("withdrawn") if state.team[team].withdrawn else ""
    asides = (points_text, club_beside_label(state, team), withdrawn)
    return {
        "id": str(team),
        "name": state.label[team],
        "points": points_text,
        "aside": " · ".join(filter(None, asides)),
        "won": won,
    }


def _title(state: TournamentState, fight: Fight) -> str:
    return say(fight_title(state, fight) or "")


def _group_name(letter: str) -> str:
    return gettext("Group %(letter)s") % {"letter": letter} if letter else ""


def _marks(fight: Fight) -> list[str]:
    reason = fight.reason
    marks = []
    if reason and reason.points_a != reason.points_b:
        marks.append(gettext("Float"))
    if reason and reason.meetings:
        marks.append(gettext("Rematch"))
    if fight.forfeit:
        marks.append(gettext("Double forfeit") if fight.result == "neither" else gettext("Forfeit"))
    return marks


def fight_line(state: TournamentState, fight: Fight) -> FightLine:
    reason = fight.reason
    shown = result_view(state, fight)
    return {
        "id": fight_id(fight),
        "table": str(fight.table),
        "area": area_text(state, fight.table),
        "a": _side_view(state, fight.a, reason.points_a if reason else None, won=fight.result == "a"),
        "b": _side_view(state, fight.b, reason.points_b if reason else None, won=fight.result == "b"),
        "result": fight.result or "",
        "shown": shown,
        "text": shown.get("text", ""),
        "third_place": _title(state, fight),
        "group": _group_name(reason.group) if reason else "",
        "marks": _marks(fight),
        "why": " ".join(map(say, reasons(state, fight))),
        "has_sheet": bool(fight.bouts),
    }


def link_to_public_pages(lines: Iterable[FightLine], slug: str, key: RoundKey) -> None:
    """Add the addresses that `components/fight.html` links to. Reversing each would slow a long list."""
    tournament_url = reverse("public:standings", args=[slug])
    round_url = reverse("public:round", args=[slug, key])
    for line in lines:
        line["public_sheet_url"] = f"{round_url}fights/{line['id']}/"
        for side in (line["a"], line["b"]):
            side["url"] = f"{tournament_url}teams/{side['id']}/"


def bye_lines(state: TournamentState, round_: Round, only: set[int] | None = None) -> list[ByeLine]:
    """The bye for an odd number comes last."""
    worth = say(points_phrase(state.rules.points.for_bye("pairing")))
    odd_number = gettext("An odd number were present. The bye is worth %(points)s.") % {"points": worth}
    byes = [bye for bye in round_.byes if only is None or bye.team in only]
    byes.sort(key=lambda bye: bye.kind == "pairing")
    return [
        {
            "id": str(bye.team),
            "name": state.label[bye.team],
            "kind": gettext(bye_name(bye)),
            "group": _group_name(bye.group),
            "why": odd_number if bye.group else "",
        }
        for bye in byes
    ]


def by_name(state: TournamentState, round_: Round) -> list[TeamSlot]:
    """Each team's fight or bye, in alphabetical order."""
    slots = []
    for fight in round_.fights:
        slots.append(TeamSlot(state.team[fight.a], fight))
        slots.append(TeamSlot(state.team[fight.b], fight))
    for bye in round_.byes:
        slots.append(TeamSlot(state.team[bye.team], bye=gettext(bye_name(bye))))
    return sorted(slots, key=lambda slot: searchable(state.label[slot.team.id]))


def place_lines(state: TournamentState, slots: Iterable[TeamSlot]) -> list[SlotLine]:
    return [_slot_line(state, slot) for slot in slots]


def _slot_line(state: TournamentState, slot: TeamSlot) -> SlotLine:
    team = slot.team.id
    fight = slot.fight
    line: SlotLine = {"id": str(team), "name": state.label[team], "table": "", "bye": slot.bye}
    if fight:
        line["table"] = area_text(state, fight.table) or str(fight.table)
        line["side"] = "a" if fight.a == team else "b"
        line["opponent"] = state.label[fight.opponent_of(team)]
        line["third_place"] = _title(state, fight)
    return line
