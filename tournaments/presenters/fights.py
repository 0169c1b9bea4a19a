"""Pairings as they are listed, entered and printed."""

from collections.abc import Iterable

from django.utils.translation import gettext

from tournaments.engine.event import Event, Fight, Round, RoundKey, Team
from tournaments.engine.labels import BYE_NAMES
from tournaments.engine.notes import reasons
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text, searchable
from tournaments.engine.verdicts import Verdict
from tournaments.engine.words import area_name, area_of, points_phrase, table_name
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say

_PLAYED = {"a": "1–0", "b": "0–1", "draw": "½–½", None: ""}
_FORFEITED = {"a": "+ / −", "b": "− / +", "neither": "− / −"}


def result_text(fight: Fight) -> str:
    if fight.forfeit:
        return _FORFEITED[fight.result or "neither"]
    return Verdict.of(fight).score_text or _PLAYED[fight.result]


def area_text(event: Event, table: int) -> str:
    """The area, and the fight's place in its running order."""
    area = area_of(event, table)
    return f"{say(area_name(event, area))} · {(table - 1) // event.rules.areas + 1}" if area else ""


def where_text(event: Event, table: int) -> str:
    return area_text(event, table) or say(table_name(event, table))


def area_links(event: Event) -> list[Context]:
    return [{"number": area, "name": say(area_name(event, area))} for area in range(1, event.rules.areas + 1)]


def _side(team: Team, points: str, won: bool) -> Context:
    aside = " · ".join(filter(None, (points, team.club, gettext("withdrawn") if team.withdrawn else "")))
    return {"id": str(team.id), "name": team.name, "points": points, "aside": aside, "won": won}


def _group(letter: str) -> str:
    return letter and gettext("Group %(letter)s") % {"letter": letter}


def _marks(fight: Fight) -> list[str]:
    note, marks = fight.note, []
    if note and note.points_a != note.points_b:
        marks.append(gettext("Float"))
    if note and note.meetings:
        marks.append(gettext("Rematch"))
    if fight.forfeit:
        marks.append(gettext("Double forfeit") if fight.result == "neither" else gettext("Forfeit"))
    return marks


def fight_line(event: Event, fight: Fight) -> Context:
    note = fight.note
    return {
        "id": f"{fight.a}-{fight.b}",
        "table": str(fight.table),
        "area": area_text(event, fight.table),
        "a": _side(event.team[fight.a], number_text(note.points_a) if note else "", fight.result == "a"),
        "b": _side(event.team[fight.b], number_text(note.points_b) if note else "", fight.result == "b"),
        "result": fight.result or "",
        "text": result_text(fight),
        "group": _group(note.group) if note else "",
        "marks": _marks(fight),
        "why": " ".join(map(say, reasons(event, fight))),
        "has_sheet": bool(fight.bouts),
    }


def bye_lines(event: Event, round_: Round, only: set[int] | None = None) -> list[Context]:
    """The bye for an odd number comes last."""
    worth = say(points_phrase(event.rules.points.for_bye("pairing")))
    odd_number = gettext("An odd number were present. The bye is worth %(points)s.") % {"points": worth}
    return [
        {
            "id": str(bye.team),
            "name": event.team[bye.team].name,
            "kind": gettext(BYE_NAMES[bye.kind]),
            "group": _group(bye.group),
            "why": odd_number if bye.group else "",
        }
        for bye in sorted(round_.byes, key=lambda bye: bye.kind == "pairing")
        if only is None or bye.team in only
    ]


def by_name(event: Event, round_: Round) -> list[tuple[Team, Fight | str]]:
    """Each team's fight, or the name of its bye, in alphabetical order."""
    places: list[tuple[Team, Fight | str]] = [(event.team[t], f) for f in round_.fights for t in (f.a, f.b)]
    places += [(event.team[bye.team], gettext(BYE_NAMES[bye.kind])) for bye in round_.byes]
    return sorted(places, key=lambda place: searchable(place[0].name))


def place_lines(event: Event, places: Iterable[tuple[Team, Fight | str]]) -> list[Context]:
    lines = []
    for team, place in places:
        line = {"id": str(team.id), "name": team.name, "club": team.club, "table": "", "bye": ""}
        if isinstance(place, str):
            lines.append(line | {"bye": place})
        else:
            side, opponent = ("a", place.b) if place.a == team.id else ("b", place.a)
            where = area_text(event, place.table) or str(place.table)
            lines.append(line | {"table": where, "side": side, "opponent": event.team[opponent].name})
    return lines


def game_scores(rules: Rules, key: RoundKey) -> list[str]:
    """The usual scores of a best-of match, from the first side's best to its worst."""
    if rules.scoring != "games" or rules.best_of == 1:
        return []
    needed = rules.best_of // 2 + 1
    wins = [(needed, lost) for lost in range(rules.best_of - needed + 1)]
    level = [(needed - 1, needed - 1)] if key.stage == "rounds" else []
    return [f"{a}–{b}" for a, b in (*wins, *level, *((b, a) for a, b in reversed(wins)))]
